#include "rules/bulk_move.h"

#include "rules/binding.h"

Reason keep_check(const Catalog *catalog, const Keep *keep) {
    Packed names = keep->names;
    for (WireName kept; wire_unpack(&names, FIELD_NAMES, &kept);) {
        if (!catalog_item(catalog, kept.name) && !map_get(&catalog->kinds, kept.name)) {
            return REASON_UNKNOWN_ITEM;
        }
    }
    return REASON_OK;
}

static bool stays(const Keep *keep, Stack stack) {
    const Item *item = stack.item;
    bool is_kept = keep->bound && (item->is_bound || stack_details(stack).bound_to.size);
    Packed names = keep->names;
    for (WireName kept; !is_kept && wire_unpack(&names, FIELD_NAMES, &kept);) {
        char name[NAME_BYTES_MAX + 1];
        slice_copy_text(kept.name, name, sizeof name);
        is_kept = slice_is(kept.name, item->key) || item_is_of(item, name);
    }
    return is_kept;
}

// The stack without what stays of its contents. The caller releases it.
static Stack without_kept_contents(BulkMove *move, Stack stack) {
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(stack);
    for (uint32_t i = 0; i < length; i++) {
        Stack inside = stack_inside(stack, i);
        contents[i] = (Stack){0};
        if (inside.count && stays(move->keep, inside)) {
            LIST_ADD(move->staying, stack_retain(inside));
        } else if (inside.count) {
            contents[i] = without_kept_contents(move, inside);
        }
    }
    return stack_with_contents(stack, contents, length);
}

void bulk_move_lift(BulkMove *move, const Scope *from, const Scope *to, int64_t most) {
    REQUIRE(most > 0 && (move->source == NULL || move->source == from->inventory));
    move->source = from->inventory;
    Walk walk = scope_walk(move->txn, from);
    // Or a player could keep things from a death by queueing a craft of them.
    walk.purposes |=
        from->extent == EXTENT_ALL && (!to || to->inventory != from->inventory) ? PURPOSE_HELD : 0;
    while (walk_next(&walk)) {
        // Such a bag has stayed, or its contents would be gone already.
        bool is_in_a_bag = from->extent == EXTENT_ALL && container_is_window(walk.ref.container);
        if (is_in_a_bag || stays(move->keep, walk.stack) || (to && scope_has(to, walk.ref))) {
            continue;
        }
        Stack lifted = without_kept_contents(
            move, slot_take(move->txn, walk.ref, MIN_OF(most, walk.stack.count)));
        LIST_ADD(move->leaving, lifted);
        move->units += lifted.count;
    }
}

static Reason put_each(BulkMove *move, const Scope *to, Intake *intake) {
    bool changes_owner = to->inventory != move->source;
    LIST_EACH (i, move->leaving) {
        Stack units = move->leaving.at[i];
        if (changes_owner && !binding_allows(to->inventory, units)) {
            return REASON_NOT_ACCEPTED;
        }
        units = changes_owner ? stack_closed(units) : stack_retain(units);
        units.marks = changes_owner ? 0 : units.marks;
        units.came_from = changes_owner ? FROM_OUTSIDE : units.came_from;
        scope_insert(move->txn, to, intake, &units);
        stack_release(units);
        if (units.count) {
            return REASON_NO_ROOM;
        }
    }
    return REASON_OK;
}

Reason bulk_move_put_down(BulkMove *move, const Scope *to) {
    Intake intake = scope_intake(to);
    if (move->leaving.count <= 1) {
        return put_each(move, to, &intake);
    }
    intake_begin_many(move->txn, &intake);
    Reason reason = put_each(move, to, &intake);
    intake_end_many(&intake);
    return reason;
}

static Reason give_back(const BulkMove *move, Stack units) {
    units.came_from = FROM_CARRIED; // it has never left, but was not worn
    inventory_insert(move->txn, move->source, &units);
    if (units.count && move->source->kind == OWNER_PLAYER) {
        inventory_put_past_end(move->txn, move->source, units);
        return REASON_OK;
    }
    return units.count ? REASON_NO_ROOM : REASON_OK;
}

static void release_all(HeldStacks *stacks) {
    LIST_EACH (i, *stacks) {
        stack_release(stacks->at[i]);
    }
    free(stacks->at);
}

Reason bulk_move_finish(BulkMove *move, Reason reason) {
    for (size_t i = 0; i < move->staying.count && !reason; i++) {
        reason = give_back(move, move->staying.at[i]);
    }
    release_all(&move->leaving);
    release_all(&move->staying);
    return reason;
}
