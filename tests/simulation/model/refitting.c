// The game's operations on a player's containers: layouts and import.
#include "turn.h"

// A stack on its way from one layout to another.
typedef struct {
    Lot lot;
    int rack;
    int position; // in the rack
    bool was_banked;
    bool was_stray; // in a lost named slot, which is a container of its own
} Mover;

typedef LIST(Mover) Movers;

static void lift_everything(Model *model, int player, Movers *movers) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    EACH_BOX(box, boxes) {
        int rack = 0;
        while (!box->outer && model->holders[player].racks[rack] != box->rack) {
            rack++;
        }
        for (Slot slot = {*box}; !box->outer && slot.index < box_span(box); slot.index++) {
            if (lot_in(&slot)->count) {
                int position = (int)(lot_in(&slot) - box->rack->lots);
                LIST_ADD(*movers, (Mover){lift(model, &slot, COUNT_MAX), rack, position,
                                          box->duty == FOR_BANK, box->names && !box->capacity});
            }
        }
    }
}

// False if the layout lacks the container. The index is its capacity if it lacks the slot.
static bool find_position(Model *model, int holder, int rack, int position, Slot *slot) {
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
    bool has_box = find_position(model, player, mover->rack, mover->position, &slot) &&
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

// Of two stacks that claim one belt slot or the hand, the first keeps it.
static void fit_belt(Model *model, int player) {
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

static void rewrite(Model *model, int holder) {
    upheave(model, holder)->is_rewritten = true;
    REMEMBER(model, model->holders[holder].selected);
    model->holders[holder].selected = 0;
}

static void adopt_layout(Model *model, int player, int layout) {
    REMEMBER(model, model->holders[player].layout);
    model->holders[player].layout = layout;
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
    rewrite(model, player);
    if (!model->holders[player].exists) {
        give_birth(model, player, layout);
        return REASON_OK;
    }
    Movers movers = {0};
    lift_everything(model, player, &movers);
    adopt_layout(model, player, layout);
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

static Reason import_lot(Model *model, const Slot *slot, Lot lot) {
    Reason reason = check_whole(model, slot, &lot);
    account_for(model, &(Lot){lot.count, .item = lot.item}, 1);
    if (!reason) {
        pour_into(model, &lot, slot);
    }
    return reason;
}

static Reason import_entry(Model *model, int holder, const ManifestEntry *entry, bool is_plain) {
    Lot lot = is_plain ? new_units(model, (Dose){entry->lot.item, entry->lot.count}) : entry->lot;
    const ItemRule *rule = rule_of(model, &lot);
    lot.is_turned &= rule->width != rule->height;
    Reason reason = rule->exists ? REASON_OK : REASON_UNKNOWN_ITEM;
    if (!reason && entry->inside.count) {
        lot.contents = new_rack(model, BAG_ROOM);
        Slot inside = {bag_box(model, holder, &lot)};
        Lot inner = {entry->inside.count, .item = entry->inside.item};
        reason = rule->opens.slots && lot.count == 1 ? import_lot(model, &inside, inner)
                                                     : REASON_NOT_ACCEPTED;
    }
    Slot slot = {.index = entry->slot};
    bool has_box = is_plain ? find_box(model, holder, (Slice){0}, &slot.box)
                            : find_position(model, holder, entry->rack, entry->slot, &slot);
    if (reason) {
        return reason;
    }
    if (!has_box || slot.index >= slot.box.capacity) {
        return REASON_NO_SUCH_SLOT;
    }
    slot.box.is_named_by_game = true;
    return import_lot(model, &slot, lot);
}

Reason run_import(Turn *turn) {
    const Manifest *manifest = turn->ask->manifest;
    Model *model = turn->model;
    int holder = NOBODY;
    Reason reason = find_receiver(turn, turn->ask->operation.import.owner, &holder);
    if (reason) {
        return reason;
    }
    if (!manifest || manifest->is_cut_short) {
        return REASON_BAD_IMPORT;
    }
    if (manifest->layout != NOBODY && !model->edition->layouts[manifest->layout].exists) {
        return REASON_UNKNOWN_LAYOUT;
    }
    clear_out(model, holder);
    rewrite(model, holder);
    if (manifest->layout != NOBODY) {
        adopt_layout(model, holder, manifest->layout);
    }
    for (int i = 0; i < manifest->entry_count && !reason; i++) {
        reason = import_entry(model, holder, &manifest->entries[i], manifest->is_plain);
    }
    Lot surplus = {manifest->overflow.count, .item = manifest->overflow.item};
    if (holder >= PLAYERS || reason) {
        return !reason && surplus.count ? REASON_NO_SUCH_SLOT : reason;
    }
    if (surplus.count) {
        account_for(model, &surplus, 1);
        keep_past_the_end(model, holder, &surplus);
    }
    fit_belt(model, holder);
    return reason;
}
