// Puts a new catalog in use, under the inventories that are in memory and the clients that are on.
// A catalog with any fault changes nothing.
#include "dispatch/engine.h"
#include "documents/outlines.h"
#include "replication/joining.h"
#include "replication/publish.h"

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

bool engine_reload(Engine *engine, Faults *faults) {
    Catalog *catalog = engine->host.read_catalog(engine->host.context, faults);
    if (catalog == NULL) {
        return false;
    }
    if (catalog->hash == engine->catalog->hash) {
        catalog_destroy(catalog);
        return true;
    }
    publish_all_merged(engine);
    FEATURES_CALL(engine, before_reload, engine);
    rebase_owners(engine, catalog);
    catalog_destroy(engine->catalog);
    engine->catalog = catalog;
    if (engine->clock.is_running) {
        outlines_adopt_catalog(engine);
    }
    MAP_EACH (entry, *connections_all(engine)) {
        joining_announce_reload(map_value(entry));
    }
    return true;
}
