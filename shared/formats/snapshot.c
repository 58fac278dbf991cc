// The sending end of snapshots.
#include "formats/snapshot.h"

#include "formats/ages.h"
#include "formats/stack_bytes.h"
#include "proto/digest.h"
#include "rules/belt.h"

typedef struct {
    Packer stacks;
    Packer serials;
    Packer traits;
    Packer identities;
    Packer ages;
} Lists;

static void pack_stack(Lists *lists, uint32_t index, Stack stack);

static void lists_free(Lists *lists) {
    buffer_free(&lists->stacks.bytes);
    buffer_free(&lists->serials.bytes);
    buffer_free(&lists->traits.bytes);
    buffer_free(&lists->identities.bytes);
    buffer_free(&lists->ages.bytes);
}

// Frees the lists.
static void put_lists(Buffer *out, const char *key, uint32_t capacity, Lists *lists,
                      bool is_locked) {
    WIRE_PUT(out, CONTAINER, container, slice_of(key), capacity, wire_packed(&lists->stacks),
             wire_packed(&lists->serials), wire_packed(&lists->traits), is_locked,
             .identities = wire_packed(&lists->identities), .ages = wire_packed(&lists->ages));
    lists_free(lists);
}

static void pack_traits(Lists *lists, uint32_t index, Stack stack) {
    Packer tags = {0};
    Buffer contents = {0};
    tags_pack(&tags, stack_tags(stack));
    if (stack_length(stack)) {
        Lists inside = {0};
        for (uint32_t i = 0; i < stack_length(stack); i++) {
            pack_stack(&inside, i, stack_inside(stack, i));
        }
        put_lists(&contents, "contents", stack.item->opens ? stack.item->opens->slots : 0, &inside,
                  false);
    }
    wire_pack(&lists->traits, FIELD_TRAITS,
              &(WireTraits){index, stack.is_turned, (stack.marks & HAND_MARK) != 0,
                            stack.marks & BELT_MARKS, wire_packed(&tags), buffer_slice(&contents)});
    buffer_free(&tags.bytes);
    buffer_free(&contents);
}

static void pack_stack(Lists *lists, uint32_t index, Stack stack) {
    if (stack.count) {
        wire_pack_stack(&lists->stacks, (uint16_t)index, stack.item->id, (uint32_t)stack.count);
    }
    if (stack.serial) {
        wire_pack(&lists->serials, FIELD_SERIALS, &(WireSerial){index, stack.serial});
    }
    Details details = stack_details(stack);
    if (details.tags.count || stack_length(stack) || stack.marks || stack.is_turned) {
        pack_traits(lists, index, stack);
    }
    if (details.data || details.bound_to.size) {
        wire_pack(&lists->identities, FIELD_IDENTITIES,
                  &(WireIdentity){index, data_text(details.data), details.bound_to});
    }
    age_pack(&lists->ages, index, stack);
}

static void put_placeholders(Buffer *out, Stack stack, Map *named) {
    if (stack.count && stack.item->is_placeholder && !map_get(named, slice_of(stack.item->key))) {
        map_put(named, slice_of(stack.item->key), named);
        WIRE_PUT(out, PLACEHOLDER, placeholder, stack.item->id, slice_of(stack.item->key),
                 .bound = stack.item->is_bound);
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        put_placeholders(out, stack_inside(stack, i), named);
    }
}

static void pack_container(Buffer *out, const Container *container, Lists *lists, Map *named) {
    for (uint32_t i = 0; container->held.stacks && i < container->slots.count; i++) {
        const Stack *stack = &container->slots.at[i].stack;
        if (stack->serial || stack->traits || stack->marks || stack->is_turned ||
            (stack->count && stack->item->is_placeholder)) {
            put_placeholders(out, *stack, named);
            pack_stack(lists, i, *stack);
        } else if (stack->count) {
            wire_pack_stack(&lists->stacks, (uint16_t)i, stack->item->id, (uint32_t)stack->count);
        }
    }
}

static void put_inventory(Buffer *out, int64_t handle, const Inventory *inventory,
                          bool is_followed) {
    WIRE_PUT(out, INVENTORY, inventory, .handle = handle,
             .owner = {inventory->kind, slice_of(inventory->name)}, .revision = inventory->revision,
             .layout = slice_of(inventory->layout ? inventory->layout->key : NULL),
             .watched = inventory->is_watched, .followed = is_followed,
             .selected = inventory_selected(inventory), .own_name = slice_of(inventory->own_name));
    Map named = {0};
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        uint8_t room[2048];
        Lists lists = {.stacks.bytes = BUFFER_OVER(room)};
        pack_container(out, container, &lists, &named);
        if (lists.stacks.count || container->capacity) {
            put_lists(out, container->key, container->capacity, &lists, container->is_locked);
        }
    }
    map_clear(&named, NULL);
}

void snapshot_put_inventory(Buffer *out, int64_t handle, const Inventory *inventory) {
    put_inventory(out, handle, inventory, false);
}

void snapshot_put_followed(Buffer *out, int64_t handle, const Inventory *inventory) {
    put_inventory(out, handle, inventory, true);
}

static void put_patch(Buffer *out, const Container *container, const SlotRef *refs, size_t count,
                      Map *named) {
    Lists lists = {0};
    Packer emptied = {0};
    for (const SlotRef *ref = refs; ref < refs + count; ref++) {
        Stack stack = ref->container == container ? txn_read(&CONFIRMED, *ref) : (Stack){0};
        put_placeholders(out, stack, named);
        pack_stack(&lists, ref->index, stack);
        if (ref->container == container && stack.count == 0) {
            wire_pack(&emptied, FIELD_SLOTS, &(WireStack){.slot = ref->index});
        }
    }
    if (emptied.count || lists.stacks.count) {
        WIRE_PUT(out, PATCH, patch, slice_of(container->key), wire_packed(&emptied),
                 wire_packed(&lists.stacks), wire_packed(&lists.serials),
                 wire_packed(&lists.traits), container->checksum,
                 .identities = wire_packed(&lists.identities), .ages = wire_packed(&lists.ages));
    }
    buffer_free(&emptied.bytes);
    lists_free(&lists);
}

void snapshot_put_changes(Buffer *out, WireChanges changes, const Inventory *inventory,
                          const SlotRef *refs, size_t count) {
    WIRE_PUT(out, CHANGES, changes, changes.handle, changes.base, inventory->revision,
             inventory_selected(inventory), .own_name = slice_of(inventory->own_name));
    Map named = {0};
    LIST_EACH (i, inventory->containers) {
        put_patch(out, inventory->containers.at[i], refs, count, &named);
    }
    map_clear(&named, NULL);
}

// Passers-by are not told a player's account.
static void show(SlotRef ref, Stack stack, uint32_t marks) {
    Details details = stack_details(stack);
    if (ref.container->inventory->kind == OWNER_PLAYER) {
        details.bound_to = (Slice){0};
    }
    stack = stack_with(stack, details, NULL, 0);
    stack.marks = marks;
    slot_set(ref, stack);
    stack_release(stack);
}

Inventory *snapshot_visible_part(const Inventory *inventory) {
    bool is_chest = inventory->kind == OWNER_CHEST;
    Inventory *visible =
        is_chest ? inventory_create_like(inventory, inventory->layout)
                 : inventory_create_outfit(slice_of(inventory->name), inventory->layout);
    visible->is_watched = true;
    visible->revision = 0;
    *visible->own_name = '\0';
    for (Walk walk =
             walk_over(&CONFIRMED, inventory, is_chest ? PURPOSES_STORED : PURPOSE_EQUIPMENT);
         walk_next(&walk);) {
        if (walk.ref.index < walk.ref.container->capacity) {
            show((SlotRef){inventory_container(visible, slice_of(walk.ref.container->key)),
                           walk.ref.index},
                 walk.stack, 0);
        }
    }
    SlotRef hand = inventory_hand(&CONFIRMED, inventory);
    if (hand.container && txn_read(&CONFIRMED, hand).count) {
        show(inventory_cursor(visible), txn_read(&CONFIRMED, hand), HAND_MARK);
    }
    return visible;
}

static void put_canonical(Buffer *out, int64_t handle, const Inventory *inventory) {
    buffer_put(out, (uint64_t)handle, 8);
    buffer_put(out, (uint64_t)inventory->revision, 8);
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            buffer_put_sized(out, slice_of(walk.ref.container->key), 1);
            buffer_put(out, walk.ref.index, 2);
            stack_encode(out, walk.stack);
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
    for (size_t i = 0; i < reach->watched_count; i++) {
        put_canonical(&canonical, reach->watched[i].handle, reach->watched[i].inventory);
    }
    for (size_t i = 0; i < reach->followed_count; i++) {
        put_canonical(&canonical, reach->followed[i].handle, reach->followed[i].inventory);
    }
    int64_t hash = digest_short(buffer_slice(&canonical));
    buffer_free(&canonical);
    return hash;
}

bool snapshots_are_equal(const Inventory *a, const Inventory *b) {
    Buffer sent[2] = {{0}};
    snapshot_put_inventory(&sent[0], 0, a);
    snapshot_put_inventory(&sent[1], 0, b);
    bool are_equal = slice_equal(buffer_slice(&sent[0]), buffer_slice(&sent[1]));
    buffer_free(&sent[0]);
    buffer_free(&sent[1]);
    return are_equal;
}
