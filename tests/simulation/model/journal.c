// Writes that can be undone, and that tell afterwards what a transaction changed.
#include "turn.h"

#include <string.h>

void remember(Model *model, void *at, size_t size) {
    LIST_ADD(model->edits, (Edit){at, size, model->old_bytes.size});
    buffer_append(&model->old_bytes, (Slice){at, size});
}

void write_lot(Model *model, int holder, Rack *rack, Lot *at, Lot lot) {
    if (holder < PLAYERS && !model->is_touched[holder]) {
        model->is_touched[holder] = true;
        note_belt(model, holder);
    }
    REMEMBER(model, *at);
    model->edits.at[model->edits.count - 1].holder = holder;
    model->edits.at[model->edits.count - 1].rack = rack;
    lot.journey = (Journey){0};
    *at = lot.count ? lot : (Lot){0};
    if (lot.count) {
        rack->used = MAX_OF(rack->used, (int)(at - rack->lots) + 1);
    }
}

void write_slot(Model *model, const Slot *slot, Lot lot) {
    write_lot(model, slot->box.holder, slot->box.rack, lot_in(slot), lot);
}

void undo_to(Model *model, size_t edit_count) {
    while (model->edits.count > edit_count) {
        const Edit *edit = &model->edits.at[--model->edits.count];
        memcpy(edit->at, model->old_bytes.data + edit->old_offset, edit->size);
        model->old_bytes.size = edit->old_offset;
    }
}

Lot lot_as_it_was(const Model *model, const Lot *lot) {
    Lot old = *lot;
    LIST_EACH (i, model->edits) {
        if (model->edits.at[i].at == lot) {
            memcpy(&old, model->old_bytes.data + model->edits.at[i].old_offset, sizeof old);
            break;
        }
    }
    return old;
}

const Upheaval *upheaval_of(const Model *model, int holder) {
    LIST_EACH (i, model->upheavals) {
        if (model->upheavals.at[i].holder == holder) {
            return &model->upheavals.at[i];
        }
    }
    return NULL;
}

bool model_has_rewritten(const Model *model, int holder) {
    const Upheaval *upheaval = upheaval_of(model, holder);
    return upheaval && upheaval->is_rewritten;
}

Upheaval *upheave(Model *model, int holder) {
    if (!upheaval_of(model, holder)) {
        LIST_ADD(model->upheavals, (Upheaval){holder, model->holders[holder].revision});
    }
    return &model->upheavals.at[upheaval_of(model, holder) - model->upheavals.at];
}

static bool is_within(const Rack *inner, const Rack *rack) {
    bool is = inner == rack;
    for (int i = 0; rack && !is && i < rack->used; i++) {
        is = is_within(inner, rack->lots[i].contents);
    }
    return is;
}

// A bag may have come, been filled and gone again.
static bool still_has(const Model *model, int holder, const Rack *rack) {
    Rack *held;
    for (int i = 0; (held = next_held_rack(model, holder, &i));) {
        if (held == rack) {
            return true;
        }
    }
    for (int i = 0; i < RACKS; i++) {
        if (is_within(rack, model->holders[holder].racks[i])) {
            return true;
        }
    }
    return false;
}

bool has_changed_slots(const Model *model, int holder, const Rack *rack) {
    LIST_EACH (i, model->edits) {
        const Edit *edit = &model->edits.at[i];
        if (edit->rack && edit->holder == holder && (!rack || edit->rack == rack)) {
            Lot old = lot_as_it_was(model, edit->at);
            if (!lots_are_equal(&old, edit->at) && still_has(model, holder, edit->rack)) {
                return true;
            }
        }
    }
    return false;
}

bool has_changed(const Model *model, int holder, const Rack *rack) {
    const Upheaval *upheaval = upheaval_of(model, holder);
    return (upheaval && (!rack || upheaval->is_rewritten)) ||
           has_changed_slots(model, holder, rack);
}

Rack *new_rack(Model *model, int room) {
    Rack *rack = alloc_zeroed(1, sizeof *rack + (size_t)room * sizeof(Lot));
    rack->room = room;
    LIST_ADD(model->all_racks, rack);
    return rack;
}

Rack *contents_as_they_were(Model *model, const Rack *contents) {
    Rack *copy = NULL;
    for (int i = 0; contents && i < contents->room; i++) {
        Lot old = lot_as_it_was(model, &contents->lots[i]);
        if (old.count) {
            copy = copy ? copy : new_rack(model, contents->room);
            old.marks = 0;
            old.contents = contents_as_they_were(model, old.contents);
            copy->lots[i] = old;
            copy->used = i + 1;
        }
    }
    return copy;
}
