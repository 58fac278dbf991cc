// First the ledger and the small documents are put back, since lost owners are rebuilt from the
// ledger. Where the ledger itself has lost something, it is last made to agree with the slots.
#include "maintenance/repair.h"

#include "documents/former_items.h"
#include "documents/outlines.h"
#include "maintenance/indexes.h"
#include "maintenance/repairing.h"
#include "maintenance/upgrade.h"

#include <inttypes.h>

static void rebuild_worlds(Repairing *repairing) {
    MAP_EACH (entry, repairing->losses) {
        const Loss *loss = map_value(entry);
        if (slice_is(buffer_slice(&loss->key), WORLD_KEY)) {
            rebuild_world(repairing, loss);
        }
    }
}

static void recall_former_items(const Repairing *repairing) {
    Faults faults = {0};
    MAP_EACH (entry, repairing->worlds) {
        const FoundWorld *found = map_value(entry);
        former_items_recall(&found->world, repairing->engine->catalog, &faults);
    }
    buffer_free(&faults.lines);
}

// A world that is lost has forgotten its catalog, but has left that one's outline.
static bool was_served_with_catalog(const Repairing *repairing, int64_t world) {
    int64_t hash = repairing->engine->catalog->hash;
    if (!repairing->has_lost_world) {
        return repairing_world(repairing, world)->counters.catalog == hash;
    }
    char outline[48];
    snprintf(outline, sizeof outline, OUTLINE_PREFIX "%" PRId64, hash);
    return is_present(repairing, world, slice_of(outline));
}

// Another catalog has other layouts, stack sizes and tags.
static bool check_catalog(Repairing *repairing, const Loss *loss) {
    Edit *edit = &repairing->edit;
    if (!edit->has_failed && !repairing->repair->is_catalog_named &&
        !was_served_with_catalog(repairing, loss->world)) {
        fail(edit->problem, "an inventory must be rebuilt, so give the world's --catalog");
        edit->has_failed = true;
    }
    return !edit->has_failed;
}

static void rebuild_owners(Repairing *repairing) {
    MAP_EACH (entry, repairing->losses) {
        Loss *loss = map_value(entry);
        OwnerName name;
        if (owner_of_key(buffer_slice(&loss->key), &name) && check_catalog(repairing, loss)) {
            rebuild_owner(repairing, loss, name);
        }
    }
    edit_save(&repairing->edit);
}

static void destroy_world(void *found) {
    world_free(&((FoundWorld *)found)->world);
    free(found);
}

static bool run_repair(void *context, Store *store, Problem *problem) {
    Repair *repair = context;
    Repairing repairing = {{store, repair->reporter, problem}, repair};
    Edit *edit = &repairing.edit;
    Stats stats = {0};
    repairing.engine = engine_create((EngineHost){0}, (EngineSettings){.stats = &stats},
                                     ALL_FEATURES, repair->catalog, (Now){0});

    upgrade_store(edit);
    losses_find(&repairing);
    losses_find_copies(&repairing);
    replace_small_documents(&repairing);
    rebuild_worlds(&repairing);
    recall_former_items(&repairing);
    keep_erased(&repairing);
    holdings_find(&repairing);
    rebuild_owners(&repairing);
    index_players(edit);
    index_ledger(edit, repairing.clock_ms);
    worlds_recount_and_save(&repairing);
    reconcile_ledger(&repairing);

    engine_destroy(repairing.engine);
    map_clear(&repairing.losses, loss_destroy);
    map_clear(&repairing.worlds, destroy_world);
    map_clear(&repairing.present, NULL);
    map_clear(&repairing.given_serials, NULL);
    erased_free(&repairing.erased);
    free(repairing.serials.at);
    return edit_finish(edit);
}

Editor repair_editor(Repair *repair) {
    return (Editor){run_repair, repair};
}
