// First the ledger and the small documents are put back, since lost owners are rebuilt from the
// ledger. Where the ledger itself has lost something, it is last made to agree with the slots.
#include "events.h"
#include "indexes.h"
#include "keys.h"
#include "names.h"
#include "pages.h"
#include "repairing.h"
#include "text.h"
#include "upgrade.h"

#define FROM_BACKUP "taken from the backup"

static bool has_prefix(Slice key, const char *prefix) {
    return slice_strip(&key, prefix);
}

// Each of these returns what has become of the document.

static const char *take_copy(Repairing *repairing, const Loss *loss) {
    patches_set_all(edit_patches(&repairing->edit, loss->world), buffer_slice(&loss->key),
                    buffer_slice(&loss->copy));
    return FROM_BACKUP;
}

static const char *replace_event(Repairing *repairing, const Loss *loss, int64_t number) {
    if (event_is_sound(buffer_slice(&loss->copy))) {
        return take_copy(repairing, loss);
    }
    event_put_lost(edit_patches(&repairing->edit, loss->world), number);
    return "its consumers are told that it is lost";
}

// A copy that has lapsed is of an earlier use of the key.
static const char *replace_key(Repairing *repairing, const Loss *loss) {
    Slice copy = buffer_slice(&loss->copy);
    if (key_is_sound(copy) && cells_expiry(copy) > repairing->clock_ms) {
        return take_copy(repairing, loss);
    }
    key_put_spent(edit_patches(&repairing->edit, loss->world), buffer_slice(&loss->key),
                  repairing->clock_ms);
    return "its answer is lost, so whatever is sent under it is refused with key_reused";
}

static const char *replace_page(Repairing *repairing, const Loss *loss) {
    if (loss->copy.size && page_is_sound(buffer_slice(&loss->copy))) {
        return take_copy(repairing, loss);
    }
    return "its records are lost, and balances make up for them";
}

// Who exists is listed anew from the players themselves.
static const char *replace_names(Repairing *repairing, const Loss *loss) {
    names_put_generations(edit_patches(&repairing->edit, 0), buffer_slice(&loss->key),
                          buffer_slice(&loss->copy));
    return "made again from the players";
}

static const char *replace(Repairing *repairing, const Loss *loss) {
    Slice name = buffer_slice(&loss->key);
    int64_t number = 0;
    if (slice_strip(&name, EVENT_PREFIX) && text_to_int(name, &number) && number > 0) {
        return replace_event(repairing, loss, number);
    }
    if (has_prefix(name, KEY_PREFIX)) {
        return replace_key(repairing, loss);
    }
    if (has_prefix(name, PAGE_PREFIX)) {
        return replace_page(repairing, loss);
    }
    if (has_prefix(name, NAMES_PREFIX)) {
        return replace_names(repairing, loss);
    }
    if (has_prefix(name, BALANCE_PREFIX)) {
        if (balance_is_sound(buffer_slice(&loss->copy))) {
            take_copy(repairing, loss); // which counts only if its owner is lost too
        }
        return "made again from the owner's slots";
    }
    if (has_prefix(name, SPAN_PREFIX)) {
        return "made again from the ledger";
    }
    return has_prefix(name, SESSION_PREFIX) ? "ended" : "dropped";
}

// Returns whether the ledger has lost something.
static bool replace_all_but_owners(Repairing *repairing) {
    bool is_ledger_damaged = false;
    MAP_EACH (entry, repairing->losses) {
        const Loss *loss = map_value(entry);
        Slice key = buffer_slice(&loss->key);
        if (!owner_of_key(key, &(OwnerName){0}) && !slice_is(key, WORLD_KEY)) {
            loss_report(repairing, loss, replace(repairing, loss));
        }
        is_ledger_damaged |= has_prefix(key, PAGE_PREFIX) || has_prefix(key, BALANCE_PREFIX) ||
                             slice_is(key, WORLD_KEY);
    }
    edit_save(&repairing->edit);
    MAP_EACH (entry, repairing->losses) {
        const Loss *loss = map_value(entry);
        if (slice_is(buffer_slice(&loss->key), WORLD_KEY)) {
            rebuild_world(repairing, loss);
        }
    }
    return is_ledger_damaged;
}

// Another catalog has other layouts, stack sizes and tags.
static bool check_catalog(Repairing *repairing, const Loss *loss) {
    int64_t last_hash = repairing_world(repairing, loss->world)->counters.catalog;
    if (!repairing->repair->is_catalog_named && last_hash != repairing->core->catalog->hash) {
        fail(repairing->edit.problem,
             "an inventory must be rebuilt, so give the world's --catalog");
        repairing->edit.has_failed = true;
    }
    return !repairing->edit.has_failed;
}

static void rebuild_owners(Repairing *repairing, bool trusts_ledger) {
    reconcile_read_holdings(repairing, trusts_ledger);
    losses_fetch_copies(repairing);
    MAP_EACH (entry, repairing->losses) {
        Loss *loss = map_value(entry);
        OwnerName name;
        if (owner_of_key(buffer_slice(&loss->key), &name) && check_catalog(repairing, loss)) {
            rebuild_owner(repairing, loss, name);
        }
    }
    edit_save(&repairing->edit);
}

static void destroy_world(void *surveyed) {
    world_free(&((SurveyedWorld *)surveyed)->world);
    free(surveyed);
}

static bool run_repair(void *context, Store *store, Problem *problem) {
    Repair *repair = context;
    Repairing repairing = {{store, repair->reporter, problem}, repair};
    Edit *edit = &repairing.edit;
    Stats stats = {0};
    repairing.core =
        core_create((CoreHost){0}, (CoreSettings){.stats = &stats}, repair->catalog, (Now){0});

    upgrade_store(edit);
    losses_find(&repairing);
    losses_fetch_copies(&repairing);
    bool is_ledger_damaged = replace_all_but_owners(&repairing);
    rebuild_owners(&repairing, !is_ledger_damaged);
    index_players(edit);
    index_ledger(edit, repairing.clock_ms);
    worlds_recount_and_save(&repairing);
    if (is_ledger_damaged) {
        reconcile_ledger(&repairing);
    }

    core_destroy(repairing.core);
    map_clear(&repairing.losses, loss_destroy);
    map_clear(&repairing.worlds, destroy_world);
    map_clear(&repairing.owners, NULL);
    map_clear(&repairing.given_serials, NULL);
    free(repairing.serials.at);
    return edit_finish(edit);
}

Editor repair_editor(Repair *repair) {
    return (Editor){run_repair, repair};
}
