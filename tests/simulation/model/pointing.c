// The belt and the hand, which point at carried stacks.
#include "turn.h"

static bool find_marked(Model *model, int player, int mark, Slot *slot) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    EACH_BOX(box, boxes) {
        for (int i = 0, span = box->duty & CARRIED ? box_span(box) : 0; i < span; i++) {
            if (box_lot(box, i)->marks & mark) {
                *slot = (Slot){*box, i};
                return true;
            }
        }
    }
    return false;
}

const Lot *pointed_at(Model *model, int player, int place) {
    const LayoutRule *layout = layout_in_force(model, player);
    if (place == BELT_PLACES && layout->hotbar_slots) {
        const Lot *held =
            &model->holders[player].racks[layout->hotbar_rack]->lots[selected_slot(model, player)];
        return held->count ? held : NULL;
    }
    Slot slot;
    bool exists = place == BELT_PLACES || place < layout->belt_slots;
    return exists && find_marked(model, player, mark_of(place), &slot) ? lot_in(&slot) : NULL;
}

static void set_marks(Model *model, const Slot *slot, int marks) {
    Lot lot = *lot_in(slot);
    lot.marks = marks;
    write_slot(model, slot, lot);
}

static void clear_mark(Model *model, int player, int mark) {
    for (Slot slot; find_marked(model, player, mark, &slot);) {
        set_marks(model, &slot, lot_in(&slot)->marks & ~mark);
    }
}

bool belt_takes(const Model *model, const LayoutRule *layout, int place, const Lot *lot) {
    return place < layout->belt_slots &&
           (!layout->belt_accepts[place] ||
            (layout->belt_accepts[place] & rule_of(model, lot)->kinds));
}

void note_belt(Model *model, int player) {
    for (int place = 0; place < BELT_PLACES; place++) {
        const Lot *lot = pointed_at(model, player, place);
        model->belt_items[player][place] = lot ? lot->item : NO_ITEM;
    }
}

// With NO_ITEM, any will do.
static void fill_place(Model *model, int player, int place, int item) {
    Slot slot;
    if (find_marked(model, player, 1 << place, &slot)) {
        return;
    }
    Boxes boxes;
    list_boxes(model, player, &boxes);
    EACH_BOX(box, boxes) {
        for (slot = (Slot){*box};
             box->duty == FOR_STORAGE && is_in_reach(box) && slot.index < box_span(box);
             slot.index++) {
            const Lot *lot = lot_in(&slot);
            if (lot->count && (item == NO_ITEM || lot->item == item) && !(lot->marks & ON_BELT) &&
                belt_takes(model, layout_in_force(model, player), place, lot)) {
                set_marks(model, &slot, lot->marks | 1 << place);
                return;
            }
        }
    }
}

void mend_belt(Model *model, int player) {
    const LayoutRule *layout = layout_in_force(model, player);
    const Upheaval *upheaval = upheaval_of(model, player);
    bool refills = !upheaval || !upheaval->is_rewritten;
    for (int place = 0; refills && place < layout->belt_slots; place++) {
        int item = model->belt_items[player][place];
        if (model->edition->items[item].kinds & layout->refills) {
            fill_place(model, player, place, item);
        }
    }
    for (int place = 0; layout->auto_fills && place < layout->belt_slots; place++) {
        fill_place(model, player, place, NO_ITEM);
    }
}

static bool has_place(const Turn *turn, int64_t place) {
    return place < layout_in_force(turn->model, turn->asker->player)->belt_slots;
}

// A belt slot that the player clears has not lost its stack, so nothing refills it.
static void forgo_refills(const Turn *turn) {
    for (int place = 0; place < BELT_PLACES; place++) {
        turn->model->belt_items[turn->asker->player][place] = NO_ITEM;
    }
}

Reason run_belt(Turn *turn) {
    const WireBelt *belt = &turn->ask->operation.belt;
    Model *model = turn->model;
    int player = turn->asker->player;
    Slot slot;
    Reason reason = find_places(turn, &belt->place, 1, &slot);
    if (reason) {
        return reason;
    }
    if (!has_place(turn, belt->slot)) {
        return REASON_NO_SUCH_SLOT;
    }
    if (slot.box.holder != player || slot.box.duty == FOR_BANK) {
        return REASON_OUT_OF_REACH;
    }
    if (lot_in(&slot)->count == 0) {
        return REASON_NOT_ENOUGH;
    }
    if (!belt_takes(model, layout_in_force(model, player), (int)belt->slot, lot_in(&slot))) {
        return REASON_NOT_ACCEPTED;
    }
    clear_mark(model, player, 1 << belt->slot);
    set_marks(model, &slot, (lot_in(&slot)->marks & IN_HAND) | 1 << belt->slot);
    forgo_refills(turn);
    return REASON_OK;
}

Reason run_unbelt(Turn *turn) {
    int64_t place = turn->ask->operation.unbelt.slot;
    if (!has_place(turn, place)) {
        return REASON_NO_SUCH_SLOT;
    }
    clear_mark(turn->model, turn->asker->player, 1 << place);
    forgo_refills(turn);
    return REASON_OK;
}

Reason run_press(Turn *turn) {
    int64_t place = turn->ask->operation.press.slot;
    Slot slot;
    if (!has_place(turn, place)) {
        return REASON_NO_SUCH_SLOT;
    }
    if (!find_marked(turn->model, turn->asker->player, 1 << place, &slot)) {
        return REASON_NOT_ENOUGH;
    }
    if (!is_in_reach(&slot.box)) {
        return REASON_OUT_OF_REACH;
    }
    if (rule_of(turn->model, lot_in(&slot))->worn_on == NOT_WORN) {
        return use_slot(turn, &slot, turn->ask->operation.press.aim);
    }
    int marks = lot_in(&slot)->marks;
    clear_mark(turn->model, turn->asker->player, IN_HAND);
    set_marks(turn->model, &slot, marks ^ IN_HAND);
    if (!(marks & IN_HAND)) {
        bind_on_drawing(turn->model, &slot);
    }
    return REASON_OK;
}
