#include "slots/inventory.h"

#include "slots/held.h"

#include <string.h>

static Container *add_container(Inventory *inventory, Slice key, Purpose purpose, uint32_t slots) {
    Container *container = NEW(Container);
    *container = (Container){.inventory = inventory,
                             .purpose = purpose,
                             .capacity = slots,
                             .is_locked = purpose == PURPOSE_BANK};
    slice_copy_text(key, container->key, sizeof container->key);
    LIST_ADD(inventory->containers, container);
    return container;
}

static Purpose purpose_of(const ContainerPlan *plan) {
    if (plan->holds_bags || plan->shape == SHAPE_NAMED) {
        return PURPOSE_EQUIPMENT;
    }
    if (plan->is_bank) {
        return PURPOSE_BANK;
    }
    return plan->is_take_only ? PURPOSE_OUTPUT : PURPOSE_STORAGE;
}

static Container *add_planned(Inventory *inventory, const ContainerPlan *plan) {
    Container *container =
        add_container(inventory, slice_of(plan->key), purpose_of(plan), plan->slots);
    container->plan = plan;
    inventory->has_banks |= plan->is_bank;
    inventory->hotbar = plan->hotbar ? container : inventory->hotbar;
    return container;
}

static void add_windows(Inventory *inventory, Container *bags) {
    for (SlotRef ref = {bags, 0}; ref.index < bags->capacity; ref.index++) {
        char key[SLOT_NAME_BYTES];
        slot_saved_name(ref, key);
        key[strlen(bags->key)] = '/';
        add_container(inventory, slice_of(key), PURPOSE_STORAGE, 0)->bag_slot = ref;
    }
}

static Inventory *create(OwnerKind kind, Slice name, const Layout *layout) {
    Inventory *inventory = NEW(Inventory);
    inventory->kind = kind;
    inventory->layout = layout;
    slice_copy_text(name, inventory->name, sizeof inventory->name);
    return inventory;
}

static Inventory *finish(Inventory *inventory, const char *cursor) {
    inventory->cursor =
        cursor ? add_container(inventory, slice_of(cursor), PURPOSE_CURSOR, 1) : NULL;
    inventory->first_lost = inventory->containers.count;
    return inventory;
}

// With no key, all storage.
static void add_to_intake(Inventory *inventory, const char *key) {
    LIST_EACH (i, inventory->containers) {
        Container *container = inventory->containers.at[i];
        const Container *listed =
            container_is_window(container) ? container->bag_slot.container : container;
        if (key ? strcmp(listed->key, key) == 0 && !container_holds_bags(container)
                : container->purpose == PURPOSE_STORAGE) {
            LIST_ADD(inventory->intake, container);
        }
    }
}

static Inventory *create_planned(OwnerKind kind, Slice name, const Layout *layout) {
    Inventory *inventory = create(kind, name, layout);
    LIST_EACH (i, layout->containers) {
        Container *container = add_planned(inventory, &layout->containers.at[i]);
        if (container_holds_bags(container)) {
            add_windows(inventory, container);
        }
    }
    LIST_EACH (i, layout->fill_order) {
        add_to_intake(inventory, layout->fill_order.at[i]);
    }
    if (layout->fill_order.count == 0) {
        add_to_intake(inventory, NULL);
    }
    return inventory;
}

Inventory *inventory_create_player(Slice name, const Layout *layout) {
    return finish(create_planned(OWNER_PLAYER, name, layout), CURSOR_CONTAINER);
}

Inventory *inventory_create_chest(Slice name, const Layout *layout, uint32_t slots) {
    if (layout) {
        return finish(create_planned(OWNER_CHEST, name, layout), NULL);
    }
    Inventory *inventory = create(OWNER_CHEST, name, NULL);
    add_container(inventory, slice_of(MAIN_CONTAINER), PURPOSE_STORAGE, slots);
    add_to_intake(inventory, NULL);
    return finish(inventory, NULL);
}

Inventory *inventory_create_outfit(Slice name, const Layout *layout) {
    Inventory *inventory = create(OWNER_PLAYER, name, layout);
    inventory->is_watched = true;
    LIST_EACH (i, layout->containers) {
        if (purpose_of(&layout->containers.at[i]) == PURPOSE_EQUIPMENT) {
            add_planned(inventory, &layout->containers.at[i]);
        }
    }
    return finish(inventory, HAND_CONTAINER);
}

Inventory *inventory_create_like(const Inventory *inventory, const Layout *layout) {
    Slice name = slice_of(inventory->name);
    Inventory *like = NULL;
    if (inventory->kind == OWNER_CHEST) {
        like = inventory_create_chest(
            name, layout, inventory->layout ? 0 : inventory->containers.at[0]->capacity);
    } else if (inventory->is_watched) {
        like = inventory_create_outfit(name, layout);
    } else {
        like = inventory_create_player(name, layout);
    }
    memcpy(like->own_name, inventory->own_name, sizeof like->own_name);
    like->revision = inventory->revision;
    like->is_watched = inventory->is_watched;
    like->is_followed = inventory->is_followed;
    like->handle = inventory->handle;
    like->keeper = inventory->keeper;
    return like;
}

Inventory *inventory_copy(const Inventory *inventory) {
    Inventory *copy = inventory_create_like(inventory, inventory->layout);
    copy->selected = inventory->selected;
    LIST_EACH (i, inventory->containers) {
        const Container *original = inventory->containers.at[i];
        Container *container = inventory_keep_container(copy, slice_of(original->key));
        container->is_locked = original->is_locked;
        LIST_EACH (slot, original->slots) {
            slot_set((SlotRef){container, (uint32_t)slot}, original->slots.at[slot].stack);
        }
    }
    return copy;
}

Inventory *inventory_create_scratch(const ContainerPlan *plan) {
    Inventory *inventory = create(OWNER_PLAYER, (Slice){0}, NULL);
    add_planned(inventory, plan);
    return finish(inventory, NULL);
}

static void container_destroy(Container *container) {
    LIST_EACH (slot, container->slots) {
        stack_release(container->slots.at[slot].stack);
    }
    totals_free(&container->held);
    totals_free(&container->staged);
    free(container->slots.at);
    free(container);
}

void inventory_drop_drained(Inventory *inventory) {
    size_t kept = inventory->first_lost;
    for (size_t i = kept; i < inventory->containers.count; i++) {
        Container *lost = inventory->containers.at[i];
        if (lost->held.stacks) {
            inventory->containers.at[kept++] = lost;
        } else {
            container_destroy(lost);
        }
    }
    inventory->containers.count = kept;
}

void inventory_destroy(Inventory *inventory) {
    if (inventory == NULL) {
        return;
    }
    LIST_EACH (i, inventory->containers) {
        container_destroy(inventory->containers.at[i]);
    }
    free(inventory->containers.at);
    free(inventory->intake.at);
    free(inventory->orders.at);
    free(inventory);
}

static int compare_with_container(const void *key, const void *container) {
    return slice_compare(*(const Slice *)key, slice_of((*(Container *const *)container)->key));
}

// A mailbox has a lost container for each of its letters, which may be a thousand.
static Container *find_container(const Inventory *inventory, Slice key) {
    Container *const *all = inventory->containers.at;
    for (size_t i = 0; i < inventory->first_lost; i++) {
        if (slice_is(key, all[i]->key)) {
            return all[i];
        }
    }
    Container *const *lost =
        (Container *const *)bsearch(&key, (const void *)(all + inventory->first_lost),
                                    inventory->containers.count - inventory->first_lost,
                                    sizeof(Container *), compare_with_container);
    return lost ? *lost : NULL;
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
    held_recognize(kept);
    Container **all = inventory->containers.at;
    for (size_t i = inventory->containers.count - 1;
         i > inventory->first_lost && strcmp(all[i - 1]->key, kept->key) > 0; i--) {
        all[i] = all[i - 1];
        all[i - 1] = kept;
    }
    return kept;
}

SlotRef inventory_cursor(const Inventory *inventory) {
    return (SlotRef){inventory->cursor, 0};
}

int64_t inventory_stacks_max(const Inventory *inventory) {
    return inventory->kind == OWNER_CHEST ? CHEST_STACKS_MAX : PLAYER_STACKS_MAX;
}

int64_t inventory_data_bytes_max(const Inventory *inventory) {
    return inventory->kind == OWNER_CHEST ? CHEST_DATA_BYTES_MAX : PLAYER_DATA_BYTES_MAX;
}

int64_t inventory_capacity(const Inventory *inventory) {
    int64_t slots = 0;
    LIST_EACH (i, inventory->containers) {
        slots += inventory->containers.at[i]->capacity;
    }
    return slots;
}

uint32_t inventory_hotbar_length(const Inventory *inventory) {
    return inventory->hotbar ? inventory->hotbar->plan->hotbar : 0;
}

uint32_t inventory_selected(const Inventory *inventory) {
    return inventory->selected < inventory_hotbar_length(inventory) ? inventory->selected : 0;
}

bool container_is_window(const Container *container) {
    return container->bag_slot.container != NULL;
}

bool container_is_carried(const Container *container) {
    return container->inventory->kind == OWNER_PLAYER && (container->purpose & PURPOSES_CARRIED);
}

bool container_is_in_reach(const Container *container) {
    const ContainerPlan *plan =
        (container_is_window(container) ? container->bag_slot.container : container)->plan;
    return container_is_carried(container) && (plan == NULL || plan->is_in_reach);
}

bool container_holds_bags(const Container *container) {
    return container->plan && container->plan->holds_bags;
}

bool slot_refs_are_equal(SlotRef a, SlotRef b) {
    return a.container == b.container && a.index == b.index;
}

bool slot_is_on_hotbar(SlotRef ref) {
    return ref.container->plan && ref.index < ref.container->plan->hotbar;
}

Slot *slot_storage(SlotRef ref) {
    Container *container = ref.container;
    REQUIRE(!container_is_window(container));
    if (container->slots.room <= ref.index) {
        // Doubling would run past the capacity, which most containers are filled to.
        size_t room = MAX_OF(2 * container->slots.room, ref.index + 1);
        container->slots.room =
            ref.index < container->capacity ? MIN_OF(room, container->capacity) : room;
        container->slots.at = realloc(container->slots.at, container->slots.room * sizeof(Slot));
        REQUIRE(container->slots.at != NULL);
    }
    while (container->slots.count <= ref.index) {
        LIST_ADD(container->slots, (Slot){0});
    }
    return &container->slots.at[ref.index];
}

enum { CHECKSUM_PRIME = 67108859 };

static int64_t checksum_of(uint32_t index, Stack stack) {
    int64_t id = stack.count && !stack.item->is_placeholder ? stack.item->id : 0;
    return (index + 1) * ((id * 65599 + stack.count) % CHECKSUM_PRIME) % CHECKSUM_PRIME;
}

void slot_set(SlotRef ref, Stack stack) {
    Container *container = ref.container;
    Slot *slot = slot_storage(ref);
    Stack before = slot->stack;
    slot->stack = stack_retain(stack);
    container->checksum = (container->checksum + CHECKSUM_PRIME - checksum_of(ref.index, before) +
                           checksum_of(ref.index, stack)) %
                          CHECKSUM_PRIME;
    totals_count(&container->held, container->plan, ref.index, before, -1);
    totals_count(&container->held, container->plan, ref.index, stack, 1);
    stack_release(before);
}
