// The operations that move stacks between slots.
#include "proto/codec.h"
#include "turn.h"

static Reason find_place_by_chest(const Turn *turn, Place place, int64_t chest, Slot *slot) {
    return holder_reached(turn, chest) == NOBODY ? REASON_NOT_OPEN
                                                 : find_places(turn, &place, 1, slot);
}

Reason swap_lots(Model *model, const Slot *from, const Slot *to, bool turns) {
    note_swap(model, from, to);
    Lot going = lift(model, from, COUNT_MAX);
    Lot coming = lift(model, to, COUNT_MAX);
    going = turns ? turned_over(model, going) : going;
    if (!takes(model, to, &going) || !takes(model, from, &coming)) {
        return REASON_NOT_ACCEPTED;
    }
    if (going.count > cap_of(model, to, &going) || coming.count > cap_of(model, from, &coming)) {
        return REASON_OVER_CAP;
    }
    pour_into(model, &going, to);
    pour_into(model, &coming, from);
    return going.count || coming.count ? REASON_NO_ROOM : REASON_OK;
}

static bool holds_another(const Model *model, const Slot *slot, const Lot *lot) {
    Lot arriving = as_arriving(model, slot, *lot);
    return lot_in(slot)->count && !lots_are_alike(model, lot_in(slot), &arriving);
}

Reason carry_over(Model *model, const Slot *from, const Slot *to, int64_t most, bool turns) {
    Lot whole = as_leaving(from);
    if (!takes(model, to, &whole)) {
        return REASON_NOT_ACCEPTED;
    }
    if (holds_another(model, to, &whole)) {
        return most < whole.count ? REASON_OCCUPIED : swap_lots(model, from, to, turns);
    }
    size_t before = model->edits.count;
    Lot lot = lift(model, from, most);
    lot = turns ? turned_over(model, lot) : lot;
    if (lot_in(to)->count == 0 &&
        (!fits_on_cells(model, to, &lot) || caps_refuse_bag(model, &to->box, &lot))) {
        return REASON_NO_ROOM;
    }
    undo_to(model, before);
    pour_between(model, from, to, most, turns);
    return REASON_OK;
}

Reason run_click(Turn *turn) {
    const WireClick *click = &turn->ask->operation.click;
    Slot cursor = cursor_of(turn);
    Slot slot;
    Reason reason = find_places(turn, &click->place, 1, &slot);
    if (reason || slot.box.duty == FOR_CURSOR) {
        return reason;
    }
    if (lot_in(&cursor)->count == 0) {
        int64_t count = lot_in(&slot)->count;
        pour_between(turn->model, &slot, &cursor, click->right ? (count + 1) / 2 : count, false);
        return REASON_OK;
    }
    Lot held = as_leaving(&cursor);
    bool places_one = click->right && !holds_another(turn->model, &slot, &held);
    return carry_over(turn->model, &cursor, &slot, places_one ? 1 : COUNT_MAX, false);
}

// Returns whether a slot took it.
static bool equip(Model *model, const Slot *from) {
    Boxes boxes;
    list_boxes(model, from->box.holder, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box}; box->duty == FOR_EQUIPMENT && slot.index < box->capacity;
             slot.index++) {
            if (pour_between(model, from, &slot, 1, false)) {
                return true;
            }
        }
    }
    return false;
}

Reason run_shift(Turn *turn) {
    const WireShift *shift = &turn->ask->operation.shift;
    Slot slot;
    Reason reason = find_place_by_chest(turn, shift->place, shift->chest, &slot);
    if (reason) {
        return reason;
    }
    if (shift->place.inventory != OWN_INVENTORY) {
        int64_t most = most_to_withdraw(turn, &slot);
        send_to_holder(turn->model, &slot, most ? most : COUNT_MAX, turn->asker->player, CARRIED);
    } else if (shift->chest || slot.box.duty != FOR_STORAGE) {
        int duties = 0;
        reason = find_duties_to_fill(turn, holder_reached(turn, shift->chest), &duties);
        send_to_holder(turn->model, &slot, COUNT_MAX, holder_reached(turn, shift->chest), duties);
    } else if (!equip(turn->model, &slot) &&
               layout_in_force(turn->model, slot.box.holder)->hotbar_slots) {
        send_to_holder(turn->model, &slot, COUNT_MAX, slot.box.holder,
                       FOR_STORAGE | (slot.index < slot.box.hotbar ? BESIDE_HOTBAR : ONLY_HOTBAR));
    }
    return reason;
}

static void gather_from(const Turn *turn, const Slot *slot, const Lot *sought, bool full) {
    if (lot_in(slot)->item != sought->item) {
        return;
    }
    Slot cursor = cursor_of(turn);
    Lot lot = as_arriving(turn->model, &cursor, as_leaving(slot));
    if (lot.count && lots_are_alike(turn->model, &lot, sought) &&
        (lot.count >= cap_of(turn->model, slot, &lot)) == full) {
        pour_between(turn->model, slot, &cursor, most_to_withdraw(turn, slot), false);
    }
}

static void gather_from_storage(const Turn *turn, int holder, const Lot *sought, bool full) {
    Boxes boxes;
    list_boxes(turn->model, holder, &boxes);
    EACH_BOX(box, boxes) {
        for (Slot slot = {*box};
             (box->duty & (FOR_STORAGE | FOR_TAKING)) && slot.index < box_span(box); slot.index++) {
            gather_from(turn, &slot, sought, full);
        }
    }
}

Reason run_gather(Turn *turn) {
    const WireGather *gather = &turn->ask->operation.gather;
    Slot cursor = cursor_of(turn);
    Slot clicked;
    Reason reason = find_place_by_chest(turn, gather->place, gather->chest, &clicked);
    if (reason) {
        return reason;
    }
    const Lot *there = lot_in(&clicked);
    bool is_singled_out = !is_plain(there) || there->bound_to || has_contents(there);
    bool is_source = clicked.box.duty & (FOR_STORAGE | FOR_TAKING | FOR_BANK);
    if (lot_in(&cursor)->count == 0 && is_source && is_singled_out) {
        pour_between(turn->model, &clicked, &cursor, most_to_withdraw(turn, &clicked), false);
    }
    Lot sought =
        as_arriving(turn->model, &cursor, as_leaving(lot_in(&cursor)->count ? &cursor : &clicked));
    for (int full = 0; full <= 1; full++) {
        if (is_source) {
            gather_from(turn, &clicked, &sought, full);
        }
        gather_from_storage(turn, turn->asker->player, &sought, full);
        if (gather->chest) {
            gather_from_storage(turn, holder_reached(turn, gather->chest), &sought, full);
        }
    }
    return REASON_OK;
}

// Leaves the slots that get a share, and returns how many those are.
static int keep_sharers(const Model *model, Slot *slots, int count, const Lot *held) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool shares = slots[i].box.duty != FOR_CURSOR && !holds_another(model, &slots[i], held);
        for (int earlier = 0; earlier < kept; earlier++) {
            shares &= lot_in(&slots[earlier]) != lot_in(&slots[i]);
        }
        if (shares) {
            slots[kept++] = slots[i];
        }
    }
    return kept;
}

Reason run_drag(Turn *turn) {
    const WireDrag *drag = &turn->ask->operation.drag;
    Place places[DRAG_PLACES_MAX];
    Slot slots[DRAG_PLACES_MAX];
    int count = 0;
    for (Packed list = drag->places; wire_unpack(&list, FIELD_PLACES, &places[count]);) {
        count++;
    }
    Slot cursor = cursor_of(turn);
    Lot dragged = as_leaving(&cursor);
    Reason reason = find_places(turn, places, count, slots);
    if (reason || dragged.count == 0) {
        return reason;
    }
    count = keep_sharers(turn->model, slots, count, &dragged);
    for (int i = 0; i < count; i++) {
        if (!takes(turn->model, &slots[i], &dragged)) {
            return REASON_NOT_ACCEPTED;
        }
        pour_between(turn->model, &cursor, &slots[i], drag->one_each ? 1 : dragged.count / count,
                     false);
    }
    return REASON_OK;
}

static Reason turn_where_it_is(Model *model, const Slot *slot) {
    Lot lot = *lot_in(slot);
    if (rule_of(model, &lot)->width == rule_of(model, &lot)->height) {
        return REASON_OK;
    }
    lot = turned_over(model, lot);
    lift(model, slot, lot.count);
    bool fits = fits_on_cells(model, slot, &lot);
    write_slot(model, slot, lot);
    return fits ? REASON_OK : REASON_NO_ROOM;
}

Reason run_move(Turn *turn) {
    const WireMove *move = &turn->ask->operation.move;
    Slot cells[2];
    Reason reason = find_cells(turn, (Place[]){move->from, move->to}, 2, cells);
    if (reason) {
        return reason;
    }
    Slot from = {cells[0].box, covering_slot(turn->model, &cells[0])};
    Slot to = {cells[1].box, covering_slot(turn->model, &cells[1])};
    int64_t there = lot_in(&from)->count;
    if (!move->up_to && move->count > there) {
        return REASON_NOT_ENOUGH;
    }
    bool is_own_cell = lot_in(&from) == lot_in(&to);
    if (there == 0 || (is_own_cell && move->count < there)) {
        return REASON_OK;
    }
    if (lot_in(&from) == lot_in(&cells[1])) {
        return move->turn ? turn_where_it_is(turn->model, &from) : REASON_OK;
    }
    return carry_over(turn->model, &from, is_own_cell ? &cells[1] : &to, move->count, move->turn);
}

Reason run_turn(Turn *turn) {
    Slot slot;
    Reason reason = find_places(turn, &turn->ask->operation.turn.place, 1, &slot);
    if (reason) {
        return reason;
    }
    return turn_where_it_is(turn->model, &slot);
}
