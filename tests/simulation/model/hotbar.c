// The hotbar, and its selected slot.
#include "turn.h"

int selected_slot(const Model *model, int holder) {
    int selected = model->holders[holder].selected;
    return selected < layout_in_force(model, holder)->hotbar_slots ? selected : 0;
}

static Reason find_hotbar_slot(const Turn *turn, int64_t index, Slot *slot) {
    const LayoutRule *layout = layout_in_force(turn->model, turn->asker->player);
    return index < layout->hotbar_slots
               ? find_slot(turn->model, turn->asker->player,
                           slice_of(RACK_KEYS[layout->hotbar_rack]), index, slot)
               : REASON_NO_SUCH_SLOT;
}

Reason run_select(Turn *turn) {
    Model *model = turn->model;
    int player = turn->asker->player;
    Slot slot;
    Reason reason = find_hotbar_slot(turn, turn->ask->operation.select.slot, &slot);
    if (!reason && slot.index != selected_slot(model, player)) {
        upheave(model, player);
        REMEMBER(model, model->holders[player].selected);
        model->holders[player].selected = slot.index;
    }
    return reason;
}

Reason run_hotbar_swap(Turn *turn) {
    const WireHotbarSwap *asked = &turn->ask->operation.hotbar_swap;
    Slot named;
    Slot hot;
    Reason reason = find_places(turn, &asked->place, 1, &named);
    if (!reason) {
        reason = find_hotbar_slot(turn, asked->slot, &hot);
    }
    if (reason || lot_in(&named) == lot_in(&hot)) {
        return reason;
    }
    if (lot_in(&named)->count) {
        return lot_in(&hot)->count ? swap_lots(turn->model, &named, &hot, false)
                                   : carry_over(turn->model, &named, &hot, COUNT_MAX, false);
    }
    return lot_in(&hot)->count ? carry_over(turn->model, &hot, &named, COUNT_MAX, false)
                               : REASON_OK;
}
