#include "inventory.h"

#include "text.h"

#include <inttypes.h>
#include <string.h>

static void grow(Container *container, size_t length) {
    Slot **slots = &container->slots.at;
    *slots = alloc_room(*slots, length, &container->slots.room, sizeof **slots);
    while (container->slots.count < length) {
        (*slots)[container->slots.count++] = (Slot){0};
    }
}

static Container *add_container(Inventory *inventory, Slice key, Purpose purpose, uint32_t slots) {
    Container *container = NEW(Container);
    *container = (Container){.inventory = inventory, .purpose = purpose, .capacity = slots};
    slice_copy_text(key, container->key, sizeof container->key);
    grow(container, slots);
    LIST_ADD(inventory->containers, container);
    return container;
}

static Inventory *create(OwnerKind kind, Slice name) {
    Inventory *inventory = NEW(Inventory);
    inventory->kind = kind;
    slice_copy_text(name, inventory->name, sizeof inventory->name);
    return inventory;
}

Inventory *inventory_create_player(Slice name, const Layout *layout) {
    Inventory *inventory = create(OWNER_PLAYER, name);
    inventory->layout = layout;
    LIST_EACH (i, layout->containers) {
        const ContainerPlan *plan = &layout->containers.at[i];
        Purpose purpose = plan->shape == SHAPE_NAMED ? PURPOSE_EQUIPMENT : PURPOSE_STORAGE;
        add_container(inventory, slice_of(plan->key), purpose, plan->slots)->plan = plan;
    }
    add_container(inventory, slice_of(CURSOR_CONTAINER), PURPOSE_CURSOR, 1);
    return inventory;
}

Inventory *inventory_create_chest(Slice name, uint32_t slots) {
    Inventory *inventory = create(OWNER_CHEST, name);
    add_container(inventory, slice_of(MAIN_CONTAINER), PURPOSE_STORAGE, slots);
    return inventory;
}

void inventory_destroy(Inventory *inventory) {
    if (inventory == NULL) {
        return;
    }
    LIST_EACH (i, inventory->containers) {
        Container *container = inventory->containers.at[i];
        tally_free(&container->tally);
        free(container->slots.at);
        free(container);
    }
    free(inventory->containers.at);
    free(inventory);
}

static Container *find_container(const Inventory *inventory, Slice key) {
    LIST_EACH (i, inventory->containers) {
        if (slice_is(key, inventory->containers.at[i]->key)) {
            return inventory->containers.at[i];
        }
    }
    return NULL;
}

Container *inventory_container(const Inventory *inventory, Slice key) {
    Container *found = find_container(inventory, key.size ? key : slice_of(MAIN_CONTAINER));
    // A `main` that the layout has lost lingers only until it is drained, so it is never the
    // default.
    return key.size || (found && found->capacity) ? found : inventory->containers.at[0];
}

Container *inventory_keep_container(Inventory *inventory, Slice key) {
    Container *kept = find_container(inventory, key);
    if (kept) {
        return kept;
    }
    kept = add_container(inventory, key, PURPOSE_STORAGE, 0);
    size_t first_lost = inventory->layout ? inventory->layout->containers.count + 1 : 1;
    Container **all = inventory->containers.at;
    for (size_t i = inventory->containers.count - 1;
         i > first_lost && strcmp(all[i - 1]->key, kept->key) > 0; i--) {
        all[i] = all[i - 1];
        all[i - 1] = kept;
    }
    return kept;
}

Spot inventory_cursor(const Inventory *inventory) {
    return (Spot){inventory->containers.at[inventory->layout->containers.count], 0};
}

static int64_t count_in(const Inventory *inventory, const Item *item, bool only_storage) {
    int64_t total = 0;
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        if (!only_storage || container->purpose == PURPOSE_STORAGE) {
            total += tally_get(&container->tally, item);
        }
    }
    return total;
}

int64_t inventory_count(const Inventory *inventory, const Item *item) {
    return count_in(inventory, item, false);
}

int64_t inventory_craftable(const Inventory *inventory, const Recipe *recipe) {
    int64_t times = COUNT_MAX;
    LIST_EACH (i, recipe->inputs) {
        Stack input = recipe->inputs.at[i];
        int64_t enough_for = count_in(inventory, input.item, true) / input.count;
        times = MIN_OF(times, enough_for);
    }
    return times;
}

static uint32_t named_slots(const Container *container) {
    return container && container->plan ? (uint32_t)container->plan->slot_names.count : 0;
}

const char *spot_slot_name(Spot spot) {
    bool is_named = spot.index < named_slots(spot.container);
    return is_named ? spot.container->plan->slot_names.at[spot.index] : NULL;
}

void spot_saved_name(Spot spot, char name[SPOT_NAME_BYTES]) {
    const char *key = spot.container->key;
    if (strchr(key, ':')) {
        snprintf(name, SPOT_NAME_BYTES, "%s", key);
    } else if (spot_slot_name(spot)) {
        snprintf(name, SPOT_NAME_BYTES, "%s:%s", key, spot_slot_name(spot));
    } else {
        snprintf(name, SPOT_NAME_BYTES, "%s:%" PRIu16, key,
                 (uint16_t)(spot.index - named_slots(spot.container)));
    }
}

void spot_set(Spot spot, Stack stack) {
    Container *container = spot.container;
    grow(container, spot.index + 1);
    Stack *held = &container->slots.at[spot.index].stack;
    tally_add(&container->tally, held->item, -(int64_t)held->count);
    tally_add(&container->tally, stack.item, stack.count);
    *held = stack;
}

static Spot spot_of_named_slot(Inventory *inventory, Slice saved_name, Slice key, Slice slot) {
    Spot spot = {find_container(inventory, key), 0};
    for (; spot.index < named_slots(spot.container); spot.index++) {
        if (slice_is(slot, spot_slot_name(spot))) {
            return spot;
        }
    }
    return (Spot){inventory_keep_container(inventory, saved_name), 0};
}

bool inventory_restore(Inventory *inventory, Slice saved_name, Stack stack) {
    const uint8_t *colon = saved_name.size ? memchr(saved_name.data, ':', saved_name.size) : NULL;
    if (colon == NULL || colon == saved_name.data || saved_name.size > NAME_BYTES_MAX ||
        !text_is_printable(saved_name)) {
        return false;
    }
    Slice key = {saved_name.data, (size_t)(colon - saved_name.data)};
    Slice slot = slice_from(saved_name, key.size + 1);
    int64_t number = 0;
    if (!text_to_int(slot, &number)) {
        spot_set(spot_of_named_slot(inventory, saved_name, key, slot), stack);
        return true;
    }
    if (number < 0 || number >= SLOTS_MAX) {
        return false;
    }
    Container *container = inventory_keep_container(inventory, key);
    spot_set((Spot){container, named_slots(container) + (uint32_t)number}, stack);
    return true;
}

static void rebase_container(Container *container, Inventory *into, Catalog *catalog) {
    LIST_EACH (i, container->slots) {
        Stack stack = container->slots.at[i].stack;
        if (stack.count) {
            char name[SPOT_NAME_BYTES];
            spot_saved_name((Spot){container, (uint32_t)i}, name);
            stack.item = catalog_item_or_placeholder(catalog, slice_of(stack.item->key));
            bool restored = inventory_restore(into, slice_of(name), stack);
            REQUIRE(restored);
        }
    }
}

Inventory *inventory_rebase(const Inventory *inventory, Catalog *catalog) {
    Slice name = slice_of(inventory->name);
    Inventory *rebased =
        inventory->kind == OWNER_CHEST
            ? inventory_create_chest(name, inventory->containers.at[0]->capacity)
            : inventory_create_player(name, catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
    rebased->revision = inventory->revision;
    rebased->keeper = inventory->keeper;
    LIST_EACH (i, inventory->containers) {
        rebase_container(inventory->containers.at[i], rebased, catalog);
    }
    return rebased;
}
