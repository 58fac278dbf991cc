// Import.
#include "turn.h"

typedef struct {
    Model *model;
    int holder;
    const Manifest *manifest;
    int next; // entry
} Import;

// Where a stack lies.
typedef struct {
    Rack *rack;
    Lot *at;
} Berth;

typedef LIST(Berth) Berths;

static Reason put_whole(Model *model, const Slot *slot, Lot lot, bool stays_free) {
    lot = stays_free ? lot : as_arriving(model, slot, lot);
    lot.journey = (Journey){.binds_nothing = true, .ignores_cursor = true};
    Reason reason = check_whole(model, slot, &lot);
    account_for(model, &(Lot){lot.count, .item = lot.item}, 1);
    if (reason && !may_have_spoilt_in(model, slot, &lot)) {
        return reason;
    }
    note_rule(model, RULE_PRODUCT_IMPORTED, reason);
    put_down(model, &lot, slot, lot.count);
    return REASON_OK;
}

static bool has_next_at(const Import *import, int depth) {
    return import->next < import->manifest->entry_count &&
           import->manifest->entries[import->next].depth == depth;
}

// With its contents. `bag` is NULL for one that lies in a container.
static Reason import_entry(Import *import, const Lot *bag) {
    Model *model = import->model;
    const ManifestEntry *entry = &import->manifest->entries[import->next++];
    bool is_plain_form = import->manifest->is_plain;
    Lot lot =
        is_plain_form ? new_units(model, (Dose){entry->lot.item, entry->lot.count}) : entry->lot;
    const ItemRule *rule = rule_of(model, &lot);
    lot.is_turned &= rule->width != rule->height;
    if (!rule->exists || exceeds_max_tags(model, &lot)) {
        return rule->exists ? REASON_OVER_CAP : REASON_UNKNOWN_ITEM;
    }
    while (has_next_at(import, entry->depth + 1)) {
        lot.contents = lot.contents ? lot.contents : new_rack(model, BAG_ROOM);
        Reason reason =
            rule->opens.slots && lot.count == 1 ? import_entry(import, &lot) : REASON_NOT_ACCEPTED;
        if (reason) {
            return reason;
        }
    }
    Slot slot = {.index = entry->slot};
    bool has_box = true;
    if (bag) {
        slot.box = bag_box(model, import->holder, bag);
    } else if (is_plain_form) {
        has_box = find_box(model, import->holder, (Slice){0}, &slot.box);
    } else {
        has_box = find_position(model, import->holder, entry->rack, entry->slot, &slot);
    }
    if (!has_box || slot.index >= slot.box.capacity) {
        return REASON_NO_SUCH_SLOT;
    }
    slot.box.is_named_by_game = true;
    if (import->manifest->has_clock && lot.age.slowing && lot.age.slowing != SLOWING_STOPPED) {
        lot.age.time_ms = MAX_OF(model->now_ms + lot.age.time_ms - import->manifest->clock_ms, 0);
    }
    lot.age = capped_age(model, &lot);
    note_rule(model, RULE_EXPORT_IMPORTED,
              import->manifest->is_export && (lot.data || lot.bound_to));
    return put_whole(model, &slot, lot, entry->stays_free);
}

static void list_berth(Rack *rack, Lot *at, Berths *berths) {
    if (at->identity) {
        LIST_ADD(*berths, (Berth){rack, at});
    }
    for (int i = 0; at->contents && i < at->contents->used; i++) {
        list_berth(at->contents, &at->contents->lots[i], berths);
    }
}

// Of the stacks that have serials, in order, and a bag before its contents.
static Berths list_berths(Model *model, int holder) {
    Berths berths = {0};
    Boxes boxes;
    list_boxes_and_held(model, holder, &boxes);
    EACH_BOX(box, boxes) {
        for (int i = 0; !box->outer && i < box_span(box); i++) {
            list_berth(box->rack, box_lot(box, i), &berths);
        }
    }
    return berths;
}

typedef enum { SAME_BYTES, SAME_TRAITS, SAME_DATA, LIKENESSES } Likeness;

// Strikes the first old stack that matches off the list. Returns its identity, or 0.
static int inherit(Lots *old, const Lot *lot, Likeness likeness) {
    LIST_EACH (i, *old) {
        Lot *former = &old->at[i];
        if (former->item == lot->item && value_of_data(former->data) == value_of_data(lot->data) &&
            (likeness > SAME_TRAITS || have_equal_traits(former, lot)) &&
            (likeness > SAME_BYTES || former->data == lot->data)) {
            former->item = NO_ITEM;
            return former->identity;
        }
    }
    return 0;
}

// The imported stacks have new identities, which are all above `last_identity`.
static void keep_serials(Model *model, int holder, Lots *old, int last_identity) {
    Berths berths = list_berths(model, holder);
    for (Likeness likeness = SAME_BYTES; likeness < LIKENESSES; likeness++) {
        LIST_EACH (i, berths) {
            Lot lot = *berths.at[i].at;
            lot.identity = lot.identity > last_identity ? inherit(old, &lot, likeness) : 0;
            if (lot.identity) {
                write_lot(model, holder, berths.at[i].rack, berths.at[i].at, lot);
                note_rule(model,
                          likeness == SAME_DATA ? RULE_IMPORT_KEEPS_CHANGED
                                                : RULE_IMPORT_KEEPS_SERIAL,
                          true);
            }
        }
    }
    free(berths.at);
}

static Reason replace_all(Model *model, int holder, const Manifest *manifest) {
    clear_out(model, holder);
    refit(model, holder, manifest->layout);
    Import import = {model, holder, manifest};
    Reason reason = REASON_OK;
    while (!reason && import.next < manifest->entry_count) {
        reason = import_entry(&import, NULL);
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
    return REASON_OK;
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
    // A player whom this import has made had nothing before it.
    Berths berths = upheaval_of(model, holder) ? (Berths){0} : list_berths(model, holder);
    Lots old = {0};
    LIST_EACH (i, berths) {
        LIST_ADD(old, *berths.at[i].at);
    }
    int last_identity = (int)model->serials.count;
    reason = replace_all(model, holder, manifest);
    if (!reason) {
        keep_serials(model, holder, &old, last_identity);
    }
    free(berths.at);
    free(old.at);
    return reason;
}
