// The hotbar: real slots at the start of a container, one of which is selected.
#include "play.h"

static Reason check_slot(const Play *game, int64_t slot) {
    return slot < inventory_hotbar_length(game->reach->own) ? REASON_OK : REASON_NO_SUCH_SLOT;
}

// The selection is no slot, so whoever runs the rules makes the change.
Reason play_select(Play *game, const WireSelect *select) {
    return check_slot(game, select->slot);
}

Reason play_hotbar_swap(Play *game, const WireHotbarSwap *asked) {
    Txn *txn = game->txn;
    Spot named;
    Spot hot = {game->reach->own->hotbar, (uint32_t)asked->slot};
    Reason reason = reach_spot(game->reach, txn, asked->place, &named);
    reason = reason ? reason : check_slot(game, asked->slot);
    if (reason || spots_are_same(named, hot)) {
        return reason;
    }
    int64_t in_named = txn_read(txn, named).count;
    int64_t in_hot = txn_read(txn, hot).count;
    if (in_named) {
        return in_hot ? swap(txn, named, hot, false) : move_units(txn, named, hot, in_named, false);
    }
    return in_hot ? move_units(txn, hot, named, in_hot, false) : REASON_OK;
}

void hotbar_shift(Txn *txn, Spot from) {
    const Inventory *own = from.container->inventory;
    Intake intake = {1, {own->hotbar}, .hotbar_use = ON_HOTBAR};
    if (spot_is_on_hotbar(from)) {
        intake = (Intake){.hotbar_use = OFF_HOTBAR};
        LIST_EACH (i, own->intake) {
            intake.at[intake.count] = own->intake.at[i];
            intake.count += own->intake.at[i]->purpose == PURPOSE_STORAGE;
        }
    }
    if (own->hotbar) {
        send_into(txn, from, txn_read(txn, from).count, &intake);
    }
}
