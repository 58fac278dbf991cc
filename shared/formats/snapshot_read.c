// The receiving end of snapshots.
#include "base/text.h"
#include "formats/ages.h"
#include "formats/snapshot.h"

#include <string.h>

// A container's slots. It holds their traits.
typedef LIST(Stack) Stacks;

static bool read_stacks(const SnapshotReader *reader, WireContainer wire, int depth,
                        Stacks *stacks);

static void stacks_free(Stacks *stacks) {
    LIST_EACH (i, *stacks) {
        stack_release(stacks->at[i]);
    }
    free(stacks->at);
}

static bool read_contents(const SnapshotReader *reader, Slice bytes, int depth, Stacks *contents) {
    Reader sections = reader_of(bytes);
    Section section;
    return depth < BAG_DEPTH_MAX && wire_get(&sections, &section) == REASON_OK &&
           section.type == SECTION_CONTAINER &&
           read_stacks(reader, section.container, depth + 1, contents);
}

static bool read_traits(const SnapshotReader *reader, const WireTraits *wire, int depth,
                        Stack *stack) {
    TagSet tags;
    Stacks contents = {0};
    bool is_sound =
        stack->traits == NULL && tags_unpack(wire->tags, &tags) == REASON_OK &&
        (wire->contents.size == 0 ||
         (stack->count == 1 && read_contents(reader, wire->contents, depth, &contents)));
    if (is_sound) {
        stack->is_turned = wire->turned;
        stack->marks = (uint32_t)wire->belt | (wire->in_hand ? HAND_MARK : 0);
        *stack =
            stack_with(*stack, (Details){tags_of(&tags)}, contents.at, (uint32_t)contents.count);
    }
    stacks_free(&contents);
    return is_sound;
}

static void read_identity(const WireIdentity *wire, Stack *stack) {
    Stack before = *stack;
    Details details = {stack_tags(before), data_create(wire->data), wire->bound_to};
    *stack = stack_with_details(before, details);
    data_release(details.data);
    stack_release(before);
}

static Stack *filled_slot(const Stacks *stacks, int64_t slot) {
    return (size_t)slot < stacks->count && stacks->at[slot].count ? &stacks->at[slot] : NULL;
}

static bool read_stacks(const SnapshotReader *reader, WireContainer wire, int depth,
                        Stacks *stacks) {
    for (WireStack stack; wire_unpack(&wire.stacks, FIELD_STACKS, &stack);) {
        const Item *item = stack.item > ITEM_ID_MAX
                               ? map_get(&reader->placeholders, MAP_KEY(stack.item))
                               : catalog_item_by_id(reader->catalog, stack.item);
        if (item == NULL || stack.slot > (depth ? BAG_SLOTS_MAX - 1 : SLOT_NUMBER_MAX)) {
            return false;
        }
        while (stacks->count <= (size_t)stack.slot) {
            LIST_ADD(*stacks, (Stack){0});
        }
        stacks->at[stack.slot] = (Stack){.item = item, .count = stack.count};
    }
    for (WireSerial serial; wire_unpack(&wire.serials, FIELD_SERIALS, &serial);) {
        Stack *stack = filled_slot(stacks, serial.slot);
        if (stack == NULL) {
            return false;
        }
        stack->serial = serial.serial;
    }
    for (WireTraits traits; wire_unpack(&wire.traits, FIELD_TRAITS, &traits);) {
        Stack *stack = filled_slot(stacks, traits.slot);
        if (stack == NULL || !read_traits(reader, &traits, depth, stack)) {
            return false;
        }
    }
    for (WireIdentity identity; wire_unpack(&wire.identities, FIELD_IDENTITIES, &identity);) {
        Stack *stack = filled_slot(stacks, identity.slot);
        if (stack == NULL) {
            return false;
        }
        read_identity(&identity, stack);
    }
    for (WireAge age; wire_unpack(&wire.ages, FIELD_AGES, &age);) {
        Stack *stack = filled_slot(stacks, age.slot);
        if (stack == NULL || !age_unpack(&age, stack)) {
            return false;
        }
    }
    return true;
}

static bool read_inventory(SnapshotReader *reader, const WireInventory *header) {
    const Layout *layout = catalog_layout(reader->catalog, header->layout);
    Inventory *inventory = NULL;
    if (header->owner.kind == OWNER_CHEST) {
        inventory = inventory_create_chest(
            header->owner.name, catalog_chest_layout(reader->catalog, header->layout), 0);
    } else if (layout && header->watched) {
        inventory = inventory_create_outfit(header->owner.name, layout);
    } else if (layout) {
        inventory = inventory_create_player(header->owner.name, layout);
    } else {
        return false;
    }
    slice_copy_text(header->own_name, inventory->own_name, sizeof inventory->own_name);
    inventory->revision = header->revision;
    inventory->is_watched = header->watched;
    inventory->is_followed = header->followed;
    inventory->selected = (uint32_t)header->selected;
    inventory->handle = header->handle;
    LIST_ADD(reader->inventories, (OpenChest){header->handle, inventory});
    return true;
}

static bool read_placeholder(SnapshotReader *reader, const WirePlaceholder *placeholder) {
    const Item *item = catalog_item_or_placeholder(reader->catalog, placeholder->key);
    catalog_bind_placeholder(reader->catalog, placeholder->key, placeholder->bound);
    map_remove(&reader->placeholders, MAP_KEY(placeholder->item));
    map_put(&reader->placeholders, MAP_KEY(placeholder->item), (void *)item);
    return true;
}

// Whether a save could name that many slots of it, as inventory_rebase needs.
static bool has_saved_names(const char *key, size_t slots) {
    const char *colon = strchr(key, ':');
    if (strchr(key, '/') || colon == NULL) {
        return !strchr(key, '/') && strlen(key) <= SLOT_KEY_BYTES_MAX;
    }
    return colon != key && slots <= 1 && !text_to_int(slice_of(colon + 1), &(int64_t){0});
}

static bool read_container(SnapshotReader *reader, const WireContainer *wire) {
    if (reader->inventories.count == 0) {
        return false;
    }
    Inventory *inventory = reader->inventories.at[reader->inventories.count - 1].inventory;
    Container *container = inventory_keep_container(inventory, wire->key);
    container->capacity = inventory->layout ? container->capacity : (uint32_t)wire->capacity;
    container->is_locked = wire->locked;
    Stacks stacks = {0};
    bool is_sound =
        read_stacks(reader, *wire, 0, &stacks) && has_saved_names(container->key, stacks.count);
    for (uint32_t i = 0; is_sound && i < stacks.count; i++) {
        slot_set((SlotRef){container, i}, stacks.at[i]);
    }
    stacks_free(&stacks);
    return is_sound;
}

void snapshot_read_changes(SnapshotReader *reader, const WireChanges *changes,
                           const Inventory *base) {
    Inventory *inventory = inventory_copy(base);
    reader->has_drifted |= base->revision != changes->base;
    slice_copy_text(changes->own_name, inventory->own_name, sizeof inventory->own_name);
    inventory->revision = changes->revision;
    inventory->selected = (uint32_t)changes->selected;
    LIST_ADD(reader->inventories, (OpenChest){changes->handle, inventory});
}

static bool read_patch(SnapshotReader *reader, WirePatch patch) {
    if (reader->inventories.count == 0) {
        return false;
    }
    Container *container = inventory_keep_container(
        reader->inventories.at[reader->inventories.count - 1].inventory, patch.key);
    Stacks stacks = {0};
    WireContainer filled = {.stacks = patch.stacks,
                            patch.serials,
                            patch.traits,
                            .identities = patch.identities,
                            .ages = patch.ages};
    bool is_sound =
        read_stacks(reader, filled, 0, &stacks) && has_saved_names(container->key, stacks.count);
    for (WireStack emptied; is_sound && wire_unpack(&patch.emptied, FIELD_SLOTS, &emptied);) {
        if ((size_t)emptied.slot < container->slots.count) {
            slot_set((SlotRef){container, (uint32_t)emptied.slot}, (Stack){0});
        }
    }
    for (uint32_t i = 0; is_sound && i < stacks.count; i++) {
        if (stacks.at[i].count) {
            slot_set((SlotRef){container, i}, stacks.at[i]);
        }
    }
    reader->has_drifted |= container->checksum != patch.checksum;
    stacks_free(&stacks);
    return is_sound;
}

Order snapshot_order_of(const WireOrder *wire) {
    Order order = {wire->number, "", wire->times, wire->begins_ms, wire->ends_ms, wire->waiting};
    slice_copy_text(wire->recipe, order.recipe, sizeof order.recipe);
    return order;
}

static bool read_order(SnapshotReader *reader, const WireOrder *wire) {
    if (reader->inventories.count == 0) {
        return false;
    }
    LIST_ADD(reader->inventories.at[reader->inventories.count - 1].inventory->orders,
             snapshot_order_of(wire));
    return true;
}

bool snapshot_read(SnapshotReader *reader, const Section *section) {
    switch (section->type) {
    case SECTION_INVENTORY:
        return read_inventory(reader, &section->inventory);
    case SECTION_PATCH:
        return read_patch(reader, section->patch);
    case SECTION_ORDER:
        return read_order(reader, &section->order);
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
