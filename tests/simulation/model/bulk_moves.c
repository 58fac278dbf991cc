// Emptying a target: transfer, clear, spill and mail.
#include "proto/codec.h"
#include "turn.h"

typedef struct {
    Model *model;
    bool keeps[ITEMS];
    bool keeps_bound;
    Region from;
    Lots lifted;
    Lots taken_out; // of bags that leave
} BulkMove;

static Reason read_filter(BulkMove *move, Keep keep) {
    const Edition *edition = move->model->edition;
    for (WireName kept; wire_unpack(&keep.names, FIELD_NAMES, &kept);) {
        int kinds = 0;
        for (int kind = 0; kind < KINDS; kind++) {
            kinds |= slice_is(kept.name, KIND_KEYS[kind]) << kind;
        }
        bool is_known = false;
        for (int item = 1; item < ITEMS; item++) {
            const ItemRule *rule = &edition->items[item];
            bool is_meant = rule->exists &&
                            ((rule->kinds & kinds) || item_keyed_in(edition, kept.name) == item);
            move->keeps[item] |= is_meant;
            is_known |= is_meant;
        }
        if (!is_known) {
            return REASON_UNKNOWN_ITEM;
        }
    }
    move->keeps_bound = keep.bound;
    return REASON_OK;
}

static bool stays(const BulkMove *move, const Lot *lot) {
    return move->keeps[lot->item] || (move->keeps_bound && is_bound(move->model, lot));
}

static void take_out(BulkMove *move, Rack *contents, Journey journey) {
    for (int i = 0; contents && i < contents->used; i++) {
        Lot lot = contents->lots[i];
        if (stays(move, &lot)) {
            write_lot(move->model, move->from.holder, contents, &contents->lots[i], (Lot){0});
            lot.journey = journey;
            LIST_ADD(move->taken_out, lot);
        } else {
            take_out(move, lot.contents, journey);
        }
    }
}

static bool lies_within(const Slot *slot, const Region *region) {
    if (region->holder != slot->box.holder || region->extent == EXTENT_ALL) {
        return region->holder == slot->box.holder && slot->box.duty != FOR_BANK;
    }
    return slice_is(slice_of(slot->box.key), region->slot.box.key) &&
           (region->extent == EXTENT_CONTAINER || slot->index == region->slot.index);
}

// `to` may be NULL. Returns the units lifted.
static int64_t lift_all(BulkMove *move, int64_t most, const Region *to) {
    int64_t units = 0;
    Boxes boxes;
    list_boxes_and_held(move->model, move->from.holder, &boxes);
    EACH_BOX(box, boxes) {
        bool goes_with_its_bag = box->outer && move->from.extent == EXTENT_ALL;
        for (Slot slot = {*box}; !goes_with_its_bag && slot.index < box_span(box); slot.index++) {
            const Lot *lot = lot_in(&slot);
            bool stays_held = box->duty == FOR_HOLDING && to && to->holder == box->holder;
            if (lot->count && !stays(move, lot) && !stays_held && lies_within(&slot, &move->from) &&
                !(to && lies_within(&slot, to))) {
                Lot lifted = lift(move->model, &slot, most);
                take_out(move, lifted.contents, (Journey){lifted.journey.holder, FOR_STORAGE});
                LIST_ADD(move->lifted, lifted);
                units += lifted.count;
            }
        }
    }
    return units;
}

static Reason put_all(BulkMove *move, const Region *to) {
    LIST_EACH (i, move->lifted) {
        Lot *lot = &move->lifted.at[i];
        if (to->holder != move->from.holder && !may_hold(move->model, to->holder, lot)) {
            return REASON_NOT_ACCEPTED;
        }
        if (to->holder != move->from.holder) {
            unmark(move->model, to->holder, lot);
        }
        add_to_region(move->model, lot, to);
        if (lot->count) {
            return REASON_NO_ROOM;
        }
    }
    return REASON_OK;
}

// Gives back what was taken out of bags, unless `reason` has already refused the haul.
static Reason finish(BulkMove *move, Reason reason) {
    int holder = move->from.holder;
    for (size_t i = 0; !reason && i < move->taken_out.count; i++) {
        Lot *lot = &move->taken_out.at[i];
        add_to_holder(move->model, lot, holder, CARRIED);
        if (lot->count && holder < PLAYERS) {
            keep_past_the_end(move->model, holder, lot);
        }
        reason = lot->count ? REASON_NO_ROOM : REASON_OK;
    }
    free(move->lifted.at);
    free(move->taken_out.at);
    return reason;
}

Reason run_transfer(Turn *turn) {
    const WireTransfer *asked = &turn->ask->operation.transfer;
    BulkMove move = {turn->model};
    Region to;
    Reason reason = asked->count && asked->from.extent != EXTENT_STACK
                        ? REASON_OUT_OF_RANGE
                        : read_filter(&move, asked->keep);
    if (!reason) {
        reason = find_guarded_region(turn, asked->from, &move.from);
    }
    if (!reason) {
        reason = find_region(turn, asked->to, &to);
    }
    if (reason) {
        return reason;
    }
    if ((asked->count && asked->count > lot_in(&move.from.slot)->count)) {
        return REASON_NOT_ENOUGH;
    }
    turn->outcome.value = lift_all(&move, asked->count ? asked->count : COUNT_MAX, &to);
    return finish(&move, put_all(&move, &to));
}

Reason run_clear(Turn *turn) {
    const WireClear *asked = &turn->ask->operation.clear;
    BulkMove move = {turn->model};
    Reason reason = read_filter(&move, asked->keep);
    if (!reason) {
        reason = find_guarded_region(turn, asked->from, &move.from);
    }
    if (reason) {
        return reason;
    }
    turn->outcome.value = lift_all(&move, COUNT_MAX, NULL);
    LIST_EACH (i, move.lifted) {
        account_for(turn->model, &move.lifted.at[i], -1);
    }
    return finish(&move, REASON_OK);
}

// Enough even if no two stacks merge.
static int slots_to_offer(const BulkMove *move) {
    int64_t slots = 0;
    LIST_EACH (i, move->lifted) {
        int64_t cap = rule_of(move->model, &move->lifted.at[i])->max_stack;
        slots += (move->lifted.at[i].count + cap - 1) / cap;
    }
    return (int)MIN_OF(MAX_OF(slots, SLOTS_OF_A_PILE), SLOTS_MAX);
}

Reason run_spill(Turn *turn) {
    const WireSpill *asked = &turn->ask->operation.spill;
    Model *model = turn->model;
    BulkMove move = {model};
    Reason reason = read_filter(&move, asked->keep);
    if (!reason) {
        reason = find_guarded_region(turn, asked->from, &move.from);
    }
    if (reason || lift_all(&move, COUNT_MAX, NULL) == 0) {
        return finish(&move, reason);
    }
    int pile = start_pile(turn, asked->seconds, slots_to_offer(&move));
    reason = put_all(&move, &(Region){pile, EXTENT_ALL});
    const Rack *rack = model->holders[pile].racks[MAIN];
    model->holders[pile].slots = MAX_OF(rack->used, SLOTS_OF_A_PILE);
    note_dropped(model, move.from.holder, pile, rack->lots[0].count);
    return finish(&move, reason);
}

Reason run_mail_from(Turn *turn) {
    const WireMailFrom *asked = &turn->ask->operation.mail_from;
    BulkMove move = {turn->model};
    int player = holder_named(OWNER_PLAYER, asked->player);
    Reason reason = check_text(asked->text);
    if (!reason) {
        reason = read_filter(&move, asked->keep);
    }
    if (!reason) {
        reason = find_guarded_region(turn, asked->from, &move.from);
    }
    if (!reason) {
        reason = check_spelling(turn, player);
    }
    if (reason || lift_all(&move, COUNT_MAX, NULL) == 0) {
        return finish(&move, reason);
    }
    LIST_EACH (i, move.lifted) {
        Lot *lot = &move.lifted.at[i];
        if (!may_hold(turn->model, player, lot)) {
            return finish(&move, REASON_NOT_ACCEPTED);
        }
        note_rule(turn->model, RULE_BOUND_MAILED, lot->bound_to);
        unmark(turn->model, move.from.holder, lot);
    }
    turn->letter_seconds = asked->seconds;
    return finish(&move, post_letter(turn, player, asked->text, move.lifted.at, move.lifted.count));
}
