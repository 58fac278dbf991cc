// Puts a new catalog in use, under the inventories that are in memory and the clients that are on.
// A catalog with any fault changes nothing.
#include "dispatch/engine.h"
#include "documents/former_items.h"
#include "documents/outlines.h"
#include "documents/schedule.h"
#include "replication/joining.h"
#include "replication/publish.h"
#include "transaction/gone_items.h"

static void rebase_owners(Engine *engine, Catalog *catalog) {
    MAP_EACH (entry, *cache_entries(engine)) {
        Owner *owner = owner_of(map_value(entry));
        if (owner && owner->inventory) {
            Inventory *rebased =
                inventory_rebase(owner->inventory, catalog, owner_layout(owner, catalog));
            inventory_destroy(owner->inventory);
            owner->inventory = rebased;
            FEATURES_CALL(engine, inventory_replaced, engine, owner);
        }
    }
}

bool engine_review_catalog(const Engine *engine, Catalog *catalog, Faults *faults) {
    size_t start = faults->lines.size;
    bool fits = former_items_recall(engine->world, catalog, faults);
    if (fits) {
        gone_items_warn(engine->world, 1, engine->settings.world == NULL, catalog, faults);
    }
    Slice lines = slice_from(buffer_slice(&faults->lines), start);
    for (Fault fault; faults_next(&lines, &fault);) {
        engine_log(engine, fault.is_warning ? LOG_WARNING : LOG_ERROR, "%.*s",
                   SLICE_ARGS(fault.text));
    }
    return fits;
}

bool engine_reload(Engine *engine, Faults *faults) {
    Catalog *catalog = engine->host.read_catalog(engine->host.context, faults);
    if (catalog == NULL || !engine_review_catalog(engine, catalog, faults)) {
        engine_log(engine, LOG_ERROR, "the catalog has faults, so the old one stays");
        catalog_destroy(catalog);
        return false;
    }
    engine_log(engine, LOG_INFO, "reloaded the catalog");
    if (catalog->hash == engine->catalog->hash) {
        catalog_destroy(catalog);
        return true;
    }
    publish_all_merged(engine);
    FEATURES_CALL(engine, before_reload, engine);
    rebase_owners(engine, catalog);
    catalog_destroy(engine->catalog);
    engine->catalog = catalog;
    schedule_update_all(engine);
    if (engine->clock.is_running) {
        former_items_remember(engine);
        outlines_adopt_catalog(engine);
    }
    MAP_EACH (entry, *connections_all(engine)) {
        joining_announce_reload(map_value(entry));
    }
    return true;
}
