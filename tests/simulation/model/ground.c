// Piles on the ground.
#include "turn.h"

int start_pile(Turn *turn, int64_t seconds, int slots) {
    Model *model = turn->model;
    REMEMBER(model, model->pile_count);
    int pile = FIRST_PILE + model->pile_count++;
    REQUIRE(pile < HOLDERS);
    bring_about(model, pile, slots);
    model->holders[pile].expires_ms = model->unix_ms + seconds * 1000;
    turn->outcome.value = model->pile_count;
    return pile;
}

void note_dropped(Model *model, int source, int pile, int64_t count) {
    int player = source < PLAYERS ? source : NOBODY;
    if (player != NOBODY) {
        model->holders[pile].rights[player] = (Grant){INT64_MAX};
    }
    Lot dropped = model->holders[pile].racks[MAIN]->lots[0];
    dropped.count = count;
    record_event(model, (Happening){EVENT_DROPPED, player, pile, dropped});
}

static Reason pile_up(Turn *turn, Lot units, int64_t seconds) {
    const ItemRule *rule = rule_of(turn->model, &units);
    if (rule->is_bound) {
        return REASON_NOT_ACCEPTED;
    }
    create(turn->model, &units,
           start_pile(turn, seconds ? seconds : rule->pile_seconds, SLOTS_OF_A_PILE));
    return units.count ? REASON_NO_ROOM : REASON_OK;
}

static int newest_pile(const Model *model) {
    return FIRST_PILE + model->pile_count - 1;
}

Reason spill_units(Turn *turn, Lot units, int source) {
    Reason reason = pile_up(turn, units, 0);
    if (!reason) {
        note_dropped(turn->model, source, newest_pile(turn->model), units.count);
    }
    return reason;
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
    return lot->count < (drop->up_to ? 1 : drop->count) ? REASON_NOT_ENOUGH : REASON_OK;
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
    int pile = start_pile(turn, rule_of(model, lot_in(&slot))->pile_seconds, SLOTS_OF_A_PILE);
    send_to_holder(model, &slot, drop->count, pile, CARRIED);
    note_dropped(model, turn->asker->player, pile, rack_units(model->holders[pile].racks[MAIN]));
    return REASON_OK;
}

Reason run_make_pile(Turn *turn) {
    const WireMakePile *asked = &turn->ask->operation.make_pile;
    Lot units;
    Reason reason =
        find_units(turn, asked->item, asked->count, asked->has_tags ? &asked->tags : NULL, &units);
    reason = reason ? reason : pile_up(turn, units, asked->seconds);
    if (!reason) {
        turn->model->holders[newest_pile(turn->model)].is_public = asked->is_public;
    }
    return reason;
}

Reason run_pick_up(Turn *turn) {
    int pile = holder_named(OWNER_CHEST, turn->ask->operation.pick_up.pile);
    if (pile < FIRST_PILE || !model_has_right(turn->model, turn->asker->player, pile)) {
        return REASON_NOT_ALLOWED;
    }
    send_all(turn->model, pile, turn->asker->player);
    turn->outcome.value = rack_units(turn->model->holders[pile].racks[MAIN]);
    return REASON_OK;
}

Reason run_collect(Turn *turn) {
    const WireCollect *asked = &turn->ask->operation.collect;
    Model *model = turn->model;
    int pile = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->pile, &pile);
    if (reason) {
        return reason;
    }
    if (model->unix_ms >= model->holders[pile].expires_ms || upheaval_of(model, pile)) {
        return REASON_NO_SUCH_CHEST;
    }
    int player = holder_named(OWNER_PLAYER, asked->player);
    ready_to_receive(turn, player);
    send_all(model, pile, player);
    turn->outcome.value = rack_units(model->holders[pile].racks[MAIN]);
    return REASON_OK;
}

bool model_may_expire(const Model *model, int pile) {
    const Holder *holder = &model->holders[pile];
    int64_t stacks = 0;
    for (int i = 0; holder->exists && i < holder->racks[MAIN]->used; i++) {
        stacks += holder->racks[MAIN]->lots[i].count > 0;
    }
    return holder->exists && model->unix_ms >= holder->expires_ms &&
           MIN_OF(stacks, model->max_events) <= room_for_events(model);
}
