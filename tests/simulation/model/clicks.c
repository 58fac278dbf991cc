// The operations that name slots.
#include "alloc.h"
#include "codec.h"
#include "turn.h"

static Reason find_places(const Turn *turn, const Place *places, int count, Slot *slots) {
    for (int i = 0; i < count; i++) {
        if (holder_reached(turn, places[i].inventory) == NOBODY) {
            return REASON_NOT_OPEN;
        }
    }
    Reason reason = REASON_OK;
    for (int i = 0; i < count && !reason; i++) {
        reason = find_slot(turn->model, holder_reached(turn, places[i].inventory),
                           places[i].container, places[i].slot, &slots[i]);
    }
    return reason;
}

static Reason find_place_by_chest(const Turn *turn, Place place, int64_t chest, Slot *slot) {
    return holder_reached(turn, chest) == NOBODY ? REASON_NOT_OPEN
                                                 : find_places(turn, &place, 1, slot);
}

static Reason swap(const Model *model, const Slot *one, const Slot *other) {
    Pile a = *one->pile;
    Pile b = *other->pile;
    if (!takes(model, one, b.item) || !takes(model, other, a.item)) {
        return REASON_NOT_ACCEPTED;
    }
    if (b.count > cap_of(model, one, b.item) || a.count > cap_of(model, other, a.item)) {
        return REASON_OVER_CAP;
    }
    *one->pile = b;
    *other->pile = a;
    return REASON_OK;
}

static bool holds_other_than(const Slot *slot, int64_t item) {
    return slot->pile->count && slot->pile->item != item;
}

Reason run_click(Turn *turn) {
    const WireClick *click = &turn->ask->operation.click;
    Slot cursor = cursor_of(turn);
    Slot slot;
    Reason reason = find_places(turn, &click->place, 1, &slot);
    if (reason || slot.kind == CURSOR_SLOT) {
        return reason;
    }
    if (cursor.pile->count == 0) {
        int64_t count = slot.pile->count;
        pile_pour(turn->model, slot.pile, &cursor, click->right ? (count + 1) / 2 : count);
        return REASON_OK;
    }
    if (!takes(turn->model, &slot, cursor.pile->item)) {
        return REASON_NOT_ACCEPTED;
    }
    if (holds_other_than(&slot, cursor.pile->item)) {
        return swap(turn->model, &slot, &cursor);
    }
    pile_pour(turn->model, cursor.pile, &slot, click->right ? 1 : INT64_MAX);
    return REASON_OK;
}

static void equip(const Turn *turn, Pile *pile) {
    Slots slots;
    model_list_slots(turn->model, turn->asker->player, &slots);
    for (int i = 0; i < slots.count; i++) {
        if (slots.at[i].kind == EQUIPMENT_SLOT && pile_pour(turn->model, pile, &slots.at[i], 1)) {
            return;
        }
    }
}

Reason run_shift(Turn *turn) {
    const WireShift *shift = &turn->ask->operation.shift;
    Slot slot;
    Reason reason = find_place_by_chest(turn, shift->place, shift->chest, &slot);
    if (reason) {
        return reason;
    }
    if (shift->place.inventory != OWN_INVENTORY) {
        pour_into_storage(turn->model, slot.pile, turn->asker->player);
    } else if (shift->chest || slot.kind != STORAGE_SLOT) {
        pour_into_storage(turn->model, slot.pile, holder_reached(turn, shift->chest));
    } else {
        equip(turn, slot.pile);
    }
    return REASON_OK;
}

static void gather_from(const Turn *turn, const Slot *slots, int count, int64_t item, bool full) {
    Slot cursor = cursor_of(turn);
    for (const Slot *slot = slots; slot < slots + count; slot++) {
        bool is_full = slot->pile->count >= cap_of(turn->model, slot, item);
        if (slot->kind == STORAGE_SLOT && slot->pile->item == item && is_full == full) {
            pile_pour(turn->model, slot->pile, &cursor, INT64_MAX);
        }
    }
}

Reason run_gather(Turn *turn) {
    const WireGather *gather = &turn->ask->operation.gather;
    Slot clicked;
    Reason reason = find_place_by_chest(turn, gather->place, gather->chest, &clicked);
    if (reason) {
        return reason;
    }
    const Pile *held = cursor_of(turn).pile;
    int64_t item = held->count ? held->item : clicked.pile->item;
    Slots own;
    Slots chest = {.count = 0};
    model_list_slots(turn->model, turn->asker->player, &own);
    if (gather->chest) {
        model_list_slots(turn->model, holder_reached(turn, gather->chest), &chest);
    }
    for (int full = 0; full <= 1; full++) {
        gather_from(turn, &clicked, 1, item, full);
        gather_from(turn, own.at, own.count, item, full);
        gather_from(turn, chest.at, chest.count, item, full);
    }
    return REASON_OK;
}

// Leaves the slots that get a share, and returns how many those are.
static int keep_sharers(Slot *slots, int count, int64_t item) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool shares = slots[i].kind != CURSOR_SLOT && !holds_other_than(&slots[i], item);
        for (int earlier = 0; earlier < kept; earlier++) {
            shares &= slots[earlier].pile != slots[i].pile;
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
    for (Reader list = reader_of(drag->places.bytes); count < drag->places.count;) {
        places[count++] = wire_unpack_place(&list);
    }
    Pile *held = cursor_of(turn).pile;
    Pile dragged = *held;
    Reason reason = find_places(turn, places, count, slots);
    if (reason || dragged.count == 0) {
        return reason;
    }
    count = keep_sharers(slots, count, dragged.item);
    for (int i = 0; i < count; i++) {
        if (!takes(turn->model, &slots[i], dragged.item)) {
            return REASON_NOT_ACCEPTED;
        }
        pile_pour(turn->model, held, &slots[i], drag->one_each ? 1 : dragged.count / count);
    }
    return REASON_OK;
}

Reason run_move(Turn *turn) {
    const WireMove *move = &turn->ask->operation.move;
    Slot ends[2];
    Reason reason = find_places(turn, (Place[]){move->from, move->to}, 2, ends);
    if (reason) {
        return reason;
    }
    Pile *source = ends[0].pile;
    const Slot *target = &ends[1];
    if (!move->up_to && move->count > source->count) {
        return REASON_NOT_ENOUGH;
    }
    if (source->count == 0 || source == target->pile) {
        return REASON_OK;
    }
    if (!takes(turn->model, target, source->item)) {
        return REASON_NOT_ACCEPTED;
    }
    if (holds_other_than(target, source->item)) {
        return move->count < source->count ? REASON_OCCUPIED : swap(turn->model, ends, target);
    }
    pile_pour(turn->model, source, target, move->count);
    return REASON_OK;
}

Reason run_discard(Turn *turn) {
    const WireDiscard *discard = &turn->ask->operation.discard;
    Slot slot;
    Reason reason = find_places(turn, &discard->place, 1, &slot);
    if (reason) {
        return reason;
    }
    const ItemRule *rule = &turn->model->edition->items[slot.pile->item];
    if (rule->exists && !rule->can_discard) {
        return REASON_CANNOT_DISCARD;
    }
    if (!discard->up_to && discard->count > slot.pile->count) {
        return REASON_NOT_ENOUGH;
    }
    destroy(turn->model, slot.pile, MIN_OF(discard->count, slot.pile->count));
    return REASON_OK;
}
