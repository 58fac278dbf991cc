#include "snapshot.h"

#include "codec.h"
#include "digest.h"

#include <string.h>

static void put_container(Buffer *out, const Container *container, Buffer *stacks) {
    for (uint32_t i = 0; i < container->tally.room; i++) {
        const TallyLine *line = &container->tally.lines[i];
        if (line->total && line->item->is_placeholder) {
            WIRE_PUT(out, PLACEHOLDER, placeholder, line->item->id, slice_of(line->item->key));
        }
    }
    int64_t count = 0;
    stacks->size = 0;
    LIST_EACH (i, container->slots) {
        Stack stack = container->slots.at[i].stack;
        if (stack.count) {
            wire_pack_stack(stacks, (WireStack){(int64_t)i, stack.item->id, stack.count});
            count++;
        }
    }
    if (count || container->capacity) {
        WIRE_PUT(out, CONTAINER, container, .key = slice_of(container->key),
                 .capacity = container->capacity, .stacks = {count, buffer_slice(stacks)});
    }
}

void snapshot_put_inventory(Buffer *out, int64_t handle, const Inventory *inventory) {
    WIRE_PUT(out, INVENTORY, inventory, .handle = handle,
             .owner = {inventory->kind, slice_of(inventory->name)}, .revision = inventory->revision,
             .layout = slice_of(inventory->layout ? inventory->layout->key : NULL));
    Buffer stacks = {0};
    LIST_EACH (i, inventory->containers) {
        put_container(out, inventory->containers.at[i], &stacks);
    }
    buffer_free(&stacks);
}

static bool read_inventory(SnapshotReader *reader, const WireInventory *header) {
    const Layout *layout = catalog_layout(reader->catalog, header->layout);
    if (header->owner.kind == OWNER_PLAYER && layout == NULL) {
        return false;
    }
    Inventory *inventory = header->owner.kind == OWNER_CHEST
                               ? inventory_create_chest(header->owner.name, 0)
                               : inventory_create_player(header->owner.name, layout);
    inventory->revision = header->revision;
    LIST_ADD(reader->inventories, (OpenChest){header->handle, inventory});
    return true;
}

static bool read_placeholder(SnapshotReader *reader, const WirePlaceholder *placeholder) {
    const Item *item = catalog_item_or_placeholder(reader->catalog, placeholder->key);
    map_remove(&reader->placeholders, MAP_KEY(placeholder->item));
    map_put(&reader->placeholders, MAP_KEY(placeholder->item), (void *)item);
    return true;
}

// Whether a save could name the slot, as inventory_rebase needs.
static bool has_saved_name(const Container *container, int64_t slot) {
    size_t named = container->plan ? container->plan->slot_names.count : 0;
    if (strchr(container->key, ':')) {
        return slot == 0;
    }
    return (size_t)slot < named + SLOTS_MAX && strlen(container->key) <= SLOT_KEY_BYTES_MAX;
}

static bool read_container(SnapshotReader *reader, const WireContainer *wire) {
    if (reader->inventories.count == 0) {
        return false;
    }
    Inventory *inventory = reader->inventories.at[reader->inventories.count - 1].inventory;
    Container *container = inventory_keep_container(inventory, wire->key);
    if (inventory->kind == OWNER_CHEST && wire->capacity > container->capacity) {
        container->capacity = (uint32_t)wire->capacity;
        spot_set((Spot){container, container->capacity - 1}, (Stack){0});
    }
    for (Reader stacks = reader_of(wire->stacks.bytes); stacks.rest.size;) {
        WireStack stack = wire_unpack_stack(&stacks);
        const Item *item = stack.item > ITEM_ID_MAX
                               ? map_get(&reader->placeholders, MAP_KEY(stack.item))
                               : catalog_item_by_id(reader->catalog, stack.item);
        if (item == NULL || !has_saved_name(container, stack.slot)) {
            return false;
        }
        spot_set((Spot){container, (uint32_t)stack.slot}, (Stack){item, (uint32_t)stack.count});
    }
    return true;
}

bool snapshot_read(SnapshotReader *reader, const Section *section) {
    switch (section->type) {
    case SECTION_INVENTORY:
        return read_inventory(reader, &section->inventory);
    case SECTION_PLACEHOLDER:
        return read_placeholder(reader, &section->placeholder);
    default:
        return read_container(reader, &section->container);
    }
}

void snapshot_reader_free(SnapshotReader *reader) {
    LIST_EACH (i, reader->inventories) {
        inventory_destroy(reader->inventories.at[i].inventory);
    }
    free(reader->inventories.at);
    map_clear(&reader->placeholders, NULL);
}

static void put_canonical(Buffer *out, int64_t handle, const Inventory *inventory) {
    buffer_put(out, (uint64_t)handle, 8);
    buffer_put(out, (uint64_t)inventory->revision, 8);
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        LIST_EACH (slot, container->slots) {
            Stack stack = container->slots.at[slot].stack;
            if (stack.count) {
                buffer_put_sized(out, slice_of(container->key), 1);
                buffer_put(out, slot, 2);
                buffer_put_sized(out, slice_of(stack.item->key), 1);
                buffer_put(out, stack.count, 4);
            }
        }
    }
    buffer_put(out, 0, 1);
}

int64_t snapshot_hash(const Reach *reach) {
    Buffer canonical = {0};
    if (reach->own) {
        put_canonical(&canonical, OWN_INVENTORY, reach->own);
    }
    for (size_t i = 0; i < reach->chest_count; i++) {
        put_canonical(&canonical, reach->chests[i].handle, reach->chests[i].inventory);
    }
    int64_t hash = digest_short(buffer_slice(&canonical));
    buffer_free(&canonical);
    return hash;
}
