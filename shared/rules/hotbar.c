// The hotbar: real slots at the start of a container, one of which is selected.
#include "rules/action.h"

static Reason check_slot(const PlayerAction *action, int64_t slot) {
    return slot < inventory_hotbar_length(action->reach->own) ? REASON_OK : REASON_NO_SUCH_SLOT;
}

// The selection is no slot, so whoever runs the rules makes the change.
Reason action_select(PlayerAction *action, const WireSelect *select) {
    return check_slot(action, select->slot);
}

Reason action_hotbar_swap(PlayerAction *action, const WireHotbarSwap *asked) {
    Txn *txn = action->txn;
    SlotRef named;
    SlotRef hot = {action->reach->own->hotbar, (uint32_t)asked->slot};
    Reason reason = reach_find_slot(action->reach, txn, asked->place, &named);
    if (reason) {
        return reason;
    }
    reason = check_slot(action, asked->slot);
    if (reason || slot_refs_are_equal(named, hot)) {
        return reason;
    }
    int64_t in_named = txn_read(txn, named).count;
    int64_t in_hot = txn_read(txn, hot).count;
    if (in_named && in_hot) {
        return slots_swap(txn, named, hot, false);
    }
    if (in_named) {
        return slot_move_units(txn, named, hot, in_named, false);
    }
    if (in_hot) {
        return slot_move_units(txn, hot, named, in_hot, false);
    }
    return REASON_OK;
}

void hotbar_shift(Txn *txn, SlotRef from) {
    const Inventory *own = from.container->inventory;
    Intake intake = {1, {own->hotbar}, .hotbar_use = ON_HOTBAR};
    if (slot_is_on_hotbar(from)) {
        intake = (Intake){.hotbar_use = OFF_HOTBAR};
        LIST_EACH (i, own->intake) {
            intake.at[intake.count] = own->intake.at[i];
            intake.count += own->intake.at[i]->purpose == PURPOSE_STORAGE;
        }
    }
    if (own->hotbar) {
        slot_send_to_intake(txn, from, txn_read(txn, from).count, &intake);
    }
}
