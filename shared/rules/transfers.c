// The operations that send a stack away: shift, take all, deposit, discard and drop.
#include "rules/action.h"
#include "rules/binding.h"

static bool wear(Txn *txn, SlotRef from, const Inventory *inventory) {
    LIST_EACH (i, inventory->containers) {
        SlotRef ref = {inventory->containers.at[i], 0};
        for (; ref.container->purpose == PURPOSE_EQUIPMENT && ref.index < ref.container->capacity;
             ref.index++) {
            if (txn_read(txn, ref).count == 0 && slot_pour(txn, from, ref, 1, false)) {
                return true;
            }
        }
    }
    return false;
}

Reason action_shift(PlayerAction *action, const WireShift *shift) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, shift->place, &ref);
    const Inventory *own = action->reach->own;
    const Inventory *chest = reach_inventory(action->reach, shift->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    if (reason) {
        return reason;
    }
    int64_t count = txn_read(action->txn, ref).count;
    if (ref.container->inventory != own) {
        slot_send_to_inventory(action->txn, ref, count, own);
    } else if (chest != own || ref.container->purpose != PURPOSE_STORAGE) {
        slot_send_to_inventory(action->txn, ref, count, chest);
    } else if (count && !wear(action->txn, ref, own)) {
        hotbar_shift(action->txn, ref);
    }
    return REASON_OK;
}

Reason action_take_all(PlayerAction *action, const WireTakeAll *take_all) {
    const Inventory *chest = reach_inventory(action->reach, take_all->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    inventory_send_all(action->txn, chest, action->reach->own);
    return REASON_OK;
}

Reason action_deposit(PlayerAction *action, const WireDeposit *asked) {
    const Inventory *chest = reach_inventory(action->reach, asked->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    inventory_deposit(action->txn, action->reach->own, chest, asked->only_known);
    return REASON_OK;
}

Reason action_discard(PlayerAction *action, const WireDiscard *discard) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, discard->place, &ref);
    if (reason) {
        return reason;
    }
    Stack stack = txn_read(action->txn, ref);
    if (stack.count && !stack.item->can_discard) {
        return REASON_CANNOT_DISCARD;
    }
    Slice bound_to = stack_details(stack).bound_to;
    if (bound_to.size && ref.container->inventory->kind == OWNER_CHEST &&
        !binding_is_at_home(action->reach->own, bound_to)) {
        return REASON_NOT_ACCEPTED;
    }
    if (discard->count > stack.count && !discard->up_to) {
        return REASON_NOT_ENOUGH;
    }
    return slot_destroy_units(action->txn, ref, MIN_OF(discard->count, stack.count));
}

Reason action_drop(PlayerAction *action, const WireDrop *drop) {
    SlotRef ref;
    Reason reason = action_find_carried(action, drop->place, &ref);
    if (reason) {
        return reason;
    }
    Stack stack = txn_read(action->txn, ref);
    if (!stack_can_be_dropped(stack)) {
        return REASON_CANNOT_DISCARD;
    }
    if (stack_is_bound(stack)) {
        return REASON_NOT_ACCEPTED;
    }
    if (drop->count > stack.count && !drop->up_to) {
        return REASON_NOT_ENOUGH;
    }
    int64_t count = MIN_OF(drop->count, stack.count);
    if (action->ground == NULL) {
        slot_take(action->txn, ref, MIN_OF(count, PILE_SLOTS * stack.item->max_stack));
        return REASON_OK;
    }
    count = slot_send_to_inventory(action->txn, ref, count, action->ground);
    action->event = txn_read(action->txn, (SlotRef){action->ground->containers.at[0], 0});
    action->event.count = count;
    return count ? REASON_OK : REASON_NO_ROOM;
}
