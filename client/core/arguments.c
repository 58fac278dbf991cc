#include "core/arguments.h"

int64_t argument_chest(int64_t handle, Reason *fault) {
    if (handle < 0) {
        *fault = REASON_NOT_OPEN;
    }
    return handle;
}

Place argument_slot(CofferSlot slot, Reason *fault) {
    argument_chest(slot.inventory, fault);
    return private_place(slot);
}

int64_t argument_item(const CofferClient *client, const char *key, Reason *fault) {
    const Catalog *catalog = composing_catalog(client);
    const Item *item = catalog ? catalog_item(catalog, slice_of(key)) : NULL;
    if (item == NULL) {
        *fault = REASON_UNKNOWN_ITEM;
        return 0;
    }
    return item->id;
}

int64_t argument_recipe(const CofferClient *client, const char *key, Reason *fault) {
    const Catalog *catalog = composing_catalog(client);
    const Recipe *recipe = catalog ? catalog_recipe(catalog, slice_of(key)) : NULL;
    if (recipe == NULL) {
        *fault = REASON_UNKNOWN_RECIPE;
        return 0;
    }
    return recipe->index;
}

Packed argument_tags(const CofferClient *client) {
    return wire_packed(&client->requests.next.tags);
}

Slice argument_data(const CofferClient *client) {
    return buffer_slice(&client->requests.next.data);
}

Keep argument_keep(const CofferClient *client) {
    return (Keep){client->requests.next.keeps_bound, wire_packed(&client->requests.next.kept)};
}
