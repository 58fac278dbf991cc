// Changing a player's layout.
#include "turn.h"

// A stack on its way from one layout to another.
typedef struct {
    Lot lot;
    int rack;     // NOBODY if an order held it
    int position; // in the rack
    bool was_banked;
    bool was_stray; // in a lost named slot, which is a container of its own
} Mover;

typedef LIST(Mover) Movers;

static void lift_everything(Model *model, int player, Movers *movers) {
    Boxes boxes;
    list_boxes_and_held(model, player, &boxes);
    EACH_BOX(box, boxes) {
        int rack = 0;
        while (!box->outer && box->duty != FOR_HOLDING &&
               model->holders[player].racks[rack] != box->rack) {
            rack++;
        }
        for (Slot slot = {*box}; !box->outer && slot.index < box_span(box); slot.index++) {
            if (lot_in(&slot)->count) {
                int position = (int)(lot_in(&slot) - box->rack->lots);
                Lot lot = lift(model, &slot, COUNT_MAX);
                lot.journey.binds_nothing = lot.journey.ignores_cursor = true;
                LIST_ADD(*movers, (Mover){lot, box->duty == FOR_HOLDING ? NOBODY : rack, position,
                                          box->duty == FOR_BANK, box->names && !box->capacity});
            }
        }
    }
}

bool find_position(Model *model, int holder, int rack, int position, Slot *slot) {
    if (!find_box(model, holder, slice_of(RACK_KEYS[rack]), &slot->box) || !slot->box.capacity) {
        return false;
    }
    slot->index = slot->box.names ? 0 : MIN_OF(position, slot->box.capacity);
    while (slot->box.names && slot->index < slot->box.capacity &&
           slot->box.names[slot->index] != position) {
        slot->index++;
    }
    return true;
}

void keep_past_the_end(Model *model, int player, Lot *lot) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    const Box *first = boxes.at;
    while (first->duty != FOR_STORAGE || first->outer) {
        first++;
    }
    Slot slot = {*first, MAX_OF(first->capacity, first->rack->used)};
    while (slot.index > first->capacity && box_lot(first, slot.index - 1)->count == 0) {
        slot.index--;
    }
    put_down(model, lot, &slot, lot->count);
}

static void resettle(Turn *turn, int player, Mover *mover, int step) {
    Model *model = turn->model;
    Slot slot;
    bool has_box = mover->rack != NOBODY &&
                   find_position(model, player, mover->rack, mover->position, &slot) &&
                   (slot.box.duty == FOR_BANK) == mover->was_banked;
    if (step == 1 && has_box && !check_whole(model, &slot, &mover->lot)) {
        pour_into(model, &mover->lot, &slot);
    } else if (step == 2 && has_box && !mover->was_stray) {
        add_to_box(model, &mover->lot, &slot.box);
    } else if (step == 3) {
        add_to_holder(model, &mover->lot, player, CARRIED);
    } else if (step == 4) {
        keep_past_the_end(model, player, &mover->lot);
        turn->outcome.value++;
    }
}

void fit_belt(Model *model, int player) {
    int taken = 0;
    Boxes boxes;
    list_boxes(model, player, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box}; slot.index < box_span(box); slot.index++) {
            Lot lot = *lot_in(&slot);
            for (int place = 0; place < BELT_PLACES; place++) {
                lot.marks &=
                    ~(!belt_takes(model, layout_in_force(model, player), place, &lot) << place);
            }
            lot.marks &= ~taken;
            taken |= lot.marks;
            write_slot(model, &slot, lot);
        }
    }
}

void refit(Model *model, int holder, int layout) {
    upheave(model, holder)->is_rewritten = true;
    if (holder < PLAYERS) {
        clear_queue(model, holder);
    }
    REMEMBER(model, model->holders[holder].selected);
    model->holders[holder].selected = 0;
    if (layout != NOBODY) {
        REMEMBER(model, model->holders[holder].layout);
        model->holders[holder].layout = layout;
    }
}

Reason run_set_layout(Turn *turn) {
    const WireSetLayout *asked = &turn->ask->operation.set_layout;
    Model *model = turn->model;
    int layout = key_index(LAYOUT_KEYS, ALL_LAYOUTS, asked->layout);
    int player = NOBODY;
    Reason reason = layout < LAYOUTS && model->edition->layouts[layout].exists
                        ? find_guarded(turn, OWNER_PLAYER, asked->player, &player)
                        : REASON_UNKNOWN_LAYOUT;
    if (!reason) {
        reason = check_spelling(turn, player);
    }
    if (reason) {
        return reason;
    }
    if (!model->holders[player].exists) {
        refit(model, player, NOBODY);
        give_birth(model, player, layout, NO_NAME);
        return REASON_OK;
    }
    Movers movers = {0};
    lift_everything(model, player, &movers);
    refit(model, player, layout);
    for (int step = 1; step <= 4; step++) {
        LIST_EACH (i, movers) {
            if (movers.at[i].lot.count) {
                resettle(turn, player, &movers.at[i], step);
            }
        }
    }
    free(movers.at);
    fit_belt(model, player);
    return REASON_OK;
}
