// Piles on the ground.
#include "turn.h"

enum { SLOTS_OF_A_PILE = 64 };

static int start_pile(Turn *turn, int64_t seconds) {
    Model *model = turn->model;
    REMEMBER(model, model->pile_count);
    int pile = FIRST_PILE + model->pile_count++;
    REQUIRE(pile < HOLDERS);
    bring_about(model, pile);
    model->holders[pile].slots = SLOTS_OF_A_PILE;
    model->holders[pile].expires_ms = model->unix_ms + seconds * 1000;
    turn->verdict.value = model->pile_count;
    return pile;
}

static bool item_is_kept(const ItemRule *rule) {
    return rule->is_kept;
}

bool has_abandoned_kept_items(const Model *model) {
    LIST_EACH (i, model->edits) {
        const Edit *edit = &model->edits.at[i];
        const Lot *now = edit->at;
        if (edit->holder >= FIRST_PILE && has_within(model, now, item_is_kept)) {
            Lot old = lot_as_it_was(model, now);
            if (now->item != old.item || now->identity != old.identity || now->count > old.count) {
                return true;
            }
        }
    }
    return false;
}

static Reason check_droppable(const Model *model, const Slot *slot, const WireDrop *drop) {
    const Lot *lot = lot_in(slot);
    if (slot->box.holder >= PLAYERS || slot->box.duty == FOR_BANK) {
        return REASON_OUT_OF_REACH;
    }
    if (has_within(model, lot, item_is_kept)) {
        return REASON_CANNOT_DISCARD;
    }
    if (has_within(model, lot, item_is_bound)) {
        return REASON_NOT_ACCEPTED;
    }
    if (lot->count < (drop->up_to ? 1 : drop->count)) {
        return REASON_NOT_ENOUGH;
    }
    return has_room_for_events(model, 1) ? REASON_OK : REASON_LIMIT_REACHED;
}

Reason run_drop(Turn *turn) {
    const WireDrop *drop = &turn->ask->operation.drop;
    Model *model = turn->model;
    Slot slot;
    Reason reason = find_places(turn, &drop->place, 1, &slot);
    reason = reason ? reason : check_droppable(model, &slot, drop);
    if (reason) {
        return reason;
    }
    int pile = start_pile(turn, rule_of(model, lot_in(&slot))->pile_seconds);
    send_to_holder(model, &slot, drop->count, pile, CARRIED);
    model->holders[pile].rights_end_ms[turn->asker->player] = INT64_MAX;
    const Rack *rack = model->holders[pile].racks[MAIN];
    Lot dropped = rack->lots[0];
    dropped.count = rack_units(rack);
    record_event(model, (Happening){EVENT_DROPPED, turn->asker->player, pile, dropped});
    return REASON_OK;
}

Reason run_make_pile(Turn *turn) {
    const WireMakePile *asked = &turn->ask->operation.make_pile;
    Lot units;
    Reason reason =
        find_units(turn, asked->item, asked->count, asked->has_tags ? &asked->tags : NULL, &units);
    const ItemRule *rule = rule_of(turn->model, &units);
    if (reason || rule->is_bound) {
        return reason ? reason : REASON_NOT_ACCEPTED;
    }
    int pile = start_pile(turn, asked->seconds ? asked->seconds : rule->pile_seconds);
    turn->model->holders[pile].is_public = asked->is_public;
    create(turn->model, &units, pile);
    return units.count ? REASON_NO_ROOM : REASON_OK;
}

Reason run_pick_up(Turn *turn) {
    int pile = holder_named(OWNER_CHEST, turn->ask->operation.pick_up.pile);
    if (pile < FIRST_PILE || !model_has_right(turn->model, turn->asker->player, pile)) {
        return REASON_NOT_ALLOWED;
    }
    send_all(turn->model, pile, turn->asker->player);
    turn->verdict.value = rack_units(turn->model->holders[pile].racks[MAIN]);
    return REASON_OK;
}

bool model_may_expire(const Model *model, int pile) {
    const Holder *holder = &model->holders[pile];
    int64_t stacks = 0;
    for (int i = 0; holder->exists && i < holder->racks[MAIN]->used; i++) {
        stacks += holder->racks[MAIN]->lots[i].count > 0;
    }
    return holder->exists && model->unix_ms >= holder->expires_ms &&
           has_room_for_events(model, stacks);
}
