#include "transaction/gone_items.h"

#include "transaction/ledger.h"

#include <inttypes.h>

typedef struct {
    const Catalog *catalog;
    Map held; // by key
} Counting;

static void count_if_gone(void *context, Flow flow) {
    Counting *counting = context;
    Slice key = catalog_present_key(counting->catalog, flow.item);
    if (catalog_item(counting->catalog, key) == NULL) {
        *map_counter(&counting->held, key) += (uint64_t)flow.made - (uint64_t)flow.destroyed;
    }
}

void gone_items_warn(const World *worlds, size_t count, bool are_all, const Catalog *catalog,
                     Faults *faults) {
    Counting counting = {catalog};
    for (size_t i = 0; i < count; i++) {
        flows_visit(&worlds[i], count_if_gone, &counting);
    }
    MAP_EACH (entry, counting.held) {
        int64_t held = *(const int64_t *)map_value(entry);
        if (held > 0) {
            faults_add_warning(faults,
                               "\"%.*s\" is not in the catalog, but %" PRId64 " %s held%s. If it "
                               "has a new key, list the old one under \"was\"",
                               SLICE_ARGS(map_key(entry)), held, held == 1 ? "is" : "are",
                               are_all ? "" : ", by this world's count");
        }
    }
    map_clear(&counting.held, free);
}
