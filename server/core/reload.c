// Puts a new catalog in use, under the inventories that are in memory and the clients that are on.
#include "joining.h"
#include "publish.h"
#include "recent.h"
#include "state.h"
#include "trade.h"
#include "watching.h"

static void rebase_owners(Core *core, Catalog *catalog) {
    MAP_EACH (entry, core->cache.by_key) {
        Owner *owner = owner_of(map_value(entry));
        if (owner && owner->inventory) {
            Inventory *rebased =
                inventory_rebase(owner->inventory, catalog, owner_layout(owner, catalog));
            inventory_destroy(owner->inventory);
            owner->inventory = rebased;
            recent_forget(owner);
        }
    }
}

bool core_reload(Core *core, Faults *faults) {
    Catalog *catalog = core->host.read_catalog(core->host.context, faults);
    if (catalog == NULL || catalog->hash == core->catalog->hash) {
        bool is_sound = catalog != NULL;
        catalog_destroy(catalog);
        return is_sound;
    }
    publish_all_merged(core);
    rebase_owners(core, catalog);
    MAP_EACH (entry, core->connections) {
        watches_forget_glimpses(map_value(entry));
        trade_end(map_value(entry), REASON_STALE_CATALOG);
    }
    catalog_destroy(core->catalog);
    core->catalog = catalog;
    if (core->clock.is_running) {
        outlines_adopt_catalog(core);
    }
    MAP_EACH (entry, core->connections) {
        Connection *connection = map_value(entry);
        if (connection->stage == STAGE_WELCOMED || connection->stage == STAGE_JOINED) {
            joining_announce(connection);
        }
    }
    return true;
}
