// The operations that spend a stack on an effect: use and combine.
#include "rules/action.h"

Reason action_find_carried(const PlayerAction *action, Place place, SlotRef *ref) {
    Reason reason = reach_find_slot(action->reach, action->txn, place, ref);
    if (reason) {
        return reason;
    }
    if (!container_is_carried(ref->container)) {
        return REASON_OUT_OF_REACH;
    }
    return txn_read(action->txn, *ref).count ? REASON_OK : REASON_NOT_ENOUGH;
}

Reason action_use_slot(PlayerAction *action, SlotRef ref) {
    Stack stack = txn_read(action->txn, ref);
    if (!container_is_in_reach(ref.container)) {
        return REASON_OUT_OF_REACH;
    }
    if (stack.count == 0) {
        return REASON_NOT_ENOUGH;
    }
    if (!stack.item->can_use) {
        return REASON_CANNOT_USE;
    }
    action->event = stack;
    action->event.count = 1;
    action->used = ref;
    return stack.item->is_kept_on_use ? REASON_OK : slot_destroy_units(action->txn, ref, 1);
}

Reason action_use(PlayerAction *action, const WireUse *use) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, use->place, &ref);
    if (reason) {
        return reason;
    }
    return action_use_slot(action, ref);
}

static Reason raise_tag(PlayerAction *action, const Combine *combine, SlotRef applied, SlotRef to) {
    Slice tag = slice_of(combine->raises);
    Stack target = txn_read(action->txn, to);
    int64_t before = tags_get(stack_tags(target), tag);
    int64_t cap = item_max_tag(target.item, tag);
    int64_t units = txn_read(action->txn, applied).count;
    action->value = MIN_OF(units, MIN_OF(combine->up_to, cap) - before);
    if (action->value <= 0) {
        return REASON_NO_ROOM;
    }
    Reason reason = slot_retag(action->txn, to, tag, before + action->value);
    if (reason) {
        return reason;
    }
    return slot_destroy_units(action->txn, applied, action->value);
}

static Reason spend_both(PlayerAction *action, const Combine *combine, SlotRef applied,
                         SlotRef to) {
    Txn *txn = action->txn;
    if (slot_refs_are_equal(applied, to) && txn_read(txn, to).count < 2) {
        return REASON_NOT_ENOUGH;
    }
    action->value = !combine->keeps_applied;
    // Both are looked at first, since one may be the only thing inside the other.
    if (stack_length(txn_read(txn, to)) ||
        (action->value && stack_length(txn_read(txn, applied)))) {
        return REASON_NOT_EMPTY;
    }
    slot_take(txn, to, 1);
    slot_take(txn, applied, action->value);
    return REASON_OK;
}

// A tag that the target has lost stays lost, or the combine would mend it.
static bool inherit_tags(Stack target, const Item *heir, TagSet *tags) {
    tags_copy(heir->tags, tags);
    for (size_t i = 0; i < target.item->tags.count; i++) {
        tags_set(tags, slice_of(target.item->tags.at[i].name), 0);
    }
    Tags own = stack_tags(target);
    for (size_t i = 0; i < own.count; i++) {
        Slice name = slice_of(own.at[i].name);
        int64_t cap = item_max_tag(heir, name);
        if (!tags_set(tags, name, MIN_OF(own.at[i].value, cap))) {
            return false;
        }
    }
    return true;
}

// `vacated` is a slot to try first, or has no container. Releases the units.
static Reason place_made(PlayerAction *action, SlotRef vacated, Stack units) {
    if (vacated.container && txn_read(action->txn, vacated).count == 0) {
        slot_put(action->txn, vacated, &units);
    }
    inventory_insert(action->txn, action->reach->own, &units);
    stack_release(units);
    return units.count ? REASON_NO_ROOM : REASON_OK;
}

static Reason make_heir(PlayerAction *action, const Combine *combine, Stack target,
                        const Item *item, SlotRef vacated) {
    Details details = {item->tags, .bound_to = stack_details(target).bound_to};
    TagSet tags;
    if (!combine->is_fresh) {
        if (!inherit_tags(target, item, &tags)) {
            return REASON_LIMIT_REACHED;
        }
        details.tags = tags_of(&tags);
        details.data = stack_details(target).data;
    }
    return place_made(action, vacated, stack_with_details((Stack){item, 1}, details));
}

static Reason make(PlayerAction *action, const Combine *combine, SlotRef applied, SlotRef to) {
    action->made = &combine->makes;
    Stack target = txn_read(action->txn, to);
    bool awaits_heir = target.item->max_stack == 1;
    Reason reason = spend_both(action, combine, applied, to);
    for (size_t i = 0; i < combine->makes.count && !reason; i++) {
        Amount made = combine->makes.at[i];
        SlotRef vacated = i == 0 ? to : (SlotRef){0};
        if (awaits_heir && made.item->max_stack == 1) {
            awaits_heir = false;
            made.count--;
            reason = make_heir(action, combine, target, made.item, vacated);
        }
        if (!reason) {
            reason = place_made(action, vacated, stack_create(made.item, made.count));
        }
    }
    return reason;
}

Reason action_combine(PlayerAction *action, const WireCombine *combine) {
    SlotRef refs[2];
    Reason reason =
        reach_cells(action->reach, action->txn, (Place[]){combine->applied, combine->to}, 2, refs);
    if (reason) {
        return reason;
    }
    if (!container_is_carried(refs[0].container) || !container_is_carried(refs[1].container)) {
        return REASON_OUT_OF_REACH;
    }
    const Item *items[2];
    for (size_t i = 0; i < 2; i++) {
        refs[i] = grid_corner_of(action->txn, refs[i]);
        items[i] = txn_read(action->txn, refs[i]).item;
    }
    for (size_t first = 0; items[0] && items[1] && first < 2; first++) {
        const Combine *found = catalog_combine(action->catalog, items[first], items[!first]);
        if (found) {
            if (found->raises) {
                return raise_tag(action, found, refs[first], refs[!first]);
            }
            return make(action, found, refs[first], refs[!first]);
        }
    }
    return items[0] && items[1] ? REASON_CANNOT_COMBINE : REASON_NOT_ENOUGH;
}
