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

// Whether the permits have that verb for none of the first `count` of those containers.
static bool is_denied_in_all(const Permits *permits, const Containers *containers, size_t count,
                             unsigned verb) {
    for (size_t i = 0; permits && i < count; i++) {
        if (permits_allow(permits, containers->at[i], verb)) {
            return false;
        }
    }
    return permits != NULL;
}

// If none of it may be taken, all is tried, so that the request is refused and does not seem lost.
static void shift_out(const PlayerAction *action, SlotRef ref, const Permits *permits) {
    Stack stack = txn_read(action->txn, ref);
    int64_t most = permits_most_to_take(permits, ref.container, stack);
    slot_send_to_inventory(action->txn, ref, most ? most : stack.count, action->reach->own);
}

static Reason shift_in(Txn *txn, SlotRef ref, const Inventory *chest, const Permits *permits) {
    if (is_denied_in_all(permits, &chest->intake, chest->intake.count, MAY_DEPOSIT)) {
        return REASON_NOT_ALLOWED;
    }
    Inventory narrowed = permits_narrow(permits, chest);
    slot_send_to_inventory(txn, ref, txn_read(txn, ref).count, &narrowed);
    narrowed_free(&narrowed);
    return REASON_OK;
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
    const Permits *permits = reach_permits(action->reach, shift->chest);
    if (ref.container->inventory != own) {
        shift_out(action, ref, reach_permits(action->reach, shift->place.inventory));
    } else if (permits) {
        return shift_in(action->txn, ref, chest, permits);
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
    const Permits *permits = reach_permits(action->reach, take_all->chest);
    if (is_denied_in_all(permits, &chest->containers, chest->first_lost, MAY_WITHDRAW)) {
        return REASON_NOT_ALLOWED;
    }
    inventory_take_permitted(action->txn, chest, permits, action->reach->own);
    return REASON_OK;
}

Reason action_deposit(PlayerAction *action, const WireDeposit *asked) {
    const Inventory *chest = reach_inventory(action->reach, asked->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    const Permits *permits = reach_permits(action->reach, asked->chest);
    if (is_denied_in_all(permits, &chest->intake, chest->intake.count, MAY_DEPOSIT)) {
        return REASON_NOT_ALLOWED;
    }
    Inventory narrowed = permits_narrow(permits, chest);
    inventory_deposit(action->txn, action->reach->own, &narrowed, asked->only_known);
    narrowed_free(&narrowed);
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
