// A player's operations on a whole inventory.
#include "turn.h"

Reason run_open(Turn *turn) {
    int chest = holder_named(OWNER_CHEST, turn->ask->operation.open.chest);
    if (!model_has_right(turn->model, turn->asker->player, chest)) {
        return REASON_NOT_ALLOWED;
    }
    turn->outcome.value = turn->ask->answered;
    int others_open = 0;
    for (int i = 0; i < turn->asker->sight_count; i++) {
        const Sight *sight = &turn->asker->sights[i];
        if (!sight->is_watched && sight->holder == chest) {
            turn->outcome.value = sight->handle;
        } else {
            others_open += !sight->is_watched && sight->handle != OWN_INVENTORY;
        }
    }
    return others_open == OPEN_CHESTS_MAX ? REASON_LIMIT_REACHED : REASON_OK;
}

Reason run_close(Turn *turn) {
    return holder_reached(turn, turn->ask->operation.close.chest) == NOBODY ? REASON_NOT_OPEN
                                                                            : REASON_OK;
}

Reason run_take_all(Turn *turn) {
    int chest = holder_reached(turn, turn->ask->operation.take_all.chest);
    if (chest == NOBODY) {
        return REASON_NOT_OPEN;
    }
    Reason reason = check_may_take_all(turn, chest);
    Boxes boxes;
    list_boxes(turn->model, chest, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box}; slot.index < box->rack->used; slot.index++) {
            send_to_holder(turn->model, &slot, most_to_withdraw(turn, &slot), turn->asker->player,
                           CARRIED);
        }
    }
    return reason;
}

Reason run_deposit(Turn *turn) {
    const WireDeposit *deposit = &turn->ask->operation.deposit;
    Model *model = turn->model;
    int chest = holder_reached(turn, deposit->chest);
    if (chest == NOBODY) {
        return REASON_NOT_OPEN;
    }
    int duties = 0;
    Reason reason = find_duties_to_fill(turn, chest, &duties);
    if (reason) {
        return reason;
    }
    bool is_known[ITEMS] = {false};
    Boxes boxes;
    list_boxes(model, chest, &boxes);
    EACH_BOX(box, boxes) {
        Leave leave = model_leave(model, turn->asker->player, chest, rack_of(model, box));
        for (int i = 0; leave.verbs && i < box_span(box); i++) {
            is_known[box_lot(box, i)->item] = true;
        }
    }
    list_boxes(model, turn->asker->player, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box, box->hotbar};
             box->duty == FOR_STORAGE && slot.index < box_span(box); slot.index++) {
            if (!deposit->only_known || is_known[lot_in(&slot)->item]) {
                send_to_holder(model, &slot, COUNT_MAX, chest, duties);
            }
        }
    }
    return REASON_OK;
}
