// Piles on the ground.
#include "turn.h"

// The end of a new pile that goes by what is in it, until its transaction ends.
#define UNSETTLED INT64_MAX

int start_pile(Turn *turn, int64_t seconds, int slots) {
    Model *model = turn->model;
    REMEMBER(model, model->pile_count);
    int pile = FIRST_PILE + model->pile_count++;
    REQUIRE(pile < HOLDERS);
    bring_about(model, pile, slots);
    model->holders[pile].expires_ms = seconds ? model->clock_ms + seconds * 1000 : UNSETTLED;
    model->holders[pile].has_dropper = turn->asker->player != NOBODY;
    model->holders[pile].dropper = turn->asker->player;
    turn->outcome.value = model->pile_count;
    return pile;
}

int dropper_of(const Model *model, int pile) {
    return model->holders[pile].has_dropper ? model->holders[pile].dropper : NOBODY;
}

static int64_t longest_life_ms(const Model *model, const Rack *rack) {
    int64_t longest_ms = 0;
    for (int i = 0; rack && i < rack->used; i++) {
        const Lot *lot = &rack->lots[i];
        if (lot->count) {
            int64_t inside_ms = longest_life_ms(model, lot->contents);
            longest_ms = MAX_OF(longest_ms, inside_ms);
            longest_ms = MAX_OF(longest_ms, rule_of(model, lot)->pile_seconds * 1000);
        }
    }
    return longest_ms;
}

static void set_new_pile_life(Model *model, Holder *pile) {
    const Lot *first = pile->racks[MAIN]->lots;
    int64_t life_ms = longest_life_ms(model, pile->racks[MAIN]);
    pile->expires_ms = model->clock_ms + life_ms;
    model->rarities.outlasts_first_stack |= life_ms > rule_of(model, first)->pile_seconds * 1000;
}

static void prolong_for(Model *model, const LedgerMove *move) {
    const Upheaval *upheaval = upheaval_of(model, move->to);
    if (move->to < FIRST_PILE || move->to >= HOLDERS || move->from == move->to ||
        (upheaval && upheaval->is_made)) {
        return;
    }
    Holder *pile = &model->holders[move->to];
    int64_t due_ms = model->clock_ms + rule_of(model, &move->units)->pile_seconds * 1000;
    model->rarities.prolongs_pile |= due_ms > pile->expires_ms;
    pile->expires_ms = MAX_OF(pile->expires_ms, due_ms);
}

void update_pile_lives(Model *model, size_t first_move) {
    LIST_EACH (i, model->changed) {
        Holder *holder = &model->holders[model->changed.at[i]];
        if (holder->expires_ms == UNSETTLED) {
            set_new_pile_life(model, holder);
        }
    }
    for (size_t i = first_move; i < model->books.moves.count; i++) {
        prolong_for(model, &model->books.moves.at[i]);
    }
}

void note_dropped(Model *model, int source, int pile, int64_t count) {
    int player = source < PLAYERS ? source : NOBODY;
    if (player != NOBODY) {
        model->holders[pile].rights[player][WHOLE_CHEST] = (ChestRight){{INT64_MAX}, MAY_ALL};
    }
    Lot dropped = model->holders[pile].racks[MAIN]->lots[0];
    dropped.count = count;
    record_event(model, (Happening){EVENT_DROPPED, player, pile, dropped});
}

static Reason pile_up(Turn *turn, Lot units, int64_t seconds) {
    if (rule_of(turn->model, &units)->is_bound) {
        return REASON_NOT_ACCEPTED;
    }
    create(turn->model, &units, start_pile(turn, seconds, SLOTS_OF_A_PILE));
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

static bool is_kept(const Model *model, const Lot *lot) {
    return rule_of(model, lot)->is_kept;
}

bool has_abandoned_kept_items(const Model *model) {
    LIST_EACH (i, model->edits) {
        const Edit *edit = &model->edits.at[i];
        const Lot *now = edit->at;
        if (edit->holder >= FIRST_PILE && has_within(model, now, is_kept)) {
            Lot old = lot_as_it_was(model, now);
            if (now->item != old.item || now->identity != old.identity || now->count > old.count) {
                return true;
            }
        }
    }
    return false;
}

static Reason check_droppable(Model *model, const Slot *slot, const WireDrop *drop) {
    const Lot *lot = lot_in(slot);
    if (slot->box.holder >= PLAYERS || slot->box.duty == FOR_BANK) {
        return REASON_OUT_OF_REACH;
    }
    if (has_within(model, lot, is_kept)) {
        return REASON_CANNOT_DISCARD;
    }
    if (holds_anything_bound(model, lot)) {
        return REASON_NOT_ACCEPTED;
    }
    return lot->count < (drop->up_to ? 1 : drop->count) ? REASON_NOT_ENOUGH : REASON_OK;
}

Reason run_drop(Turn *turn) {
    const WireDrop *drop = &turn->ask->operation.drop;
    Model *model = turn->model;
    Slot slot;
    Reason reason = find_places(turn, &drop->place, 1, &slot);
    if (!reason) {
        reason = check_droppable(model, &slot, drop);
    }
    if (reason) {
        return reason;
    }
    int pile = start_pile(turn, 0, SLOTS_OF_A_PILE);
    send_to_holder(model, &slot, drop->count, pile, CARRIED);
    note_dropped(model, turn->asker->player, pile, rack_units(model->holders[pile].racks[MAIN]));
    return REASON_OK;
}

Reason run_make_pile(Turn *turn) {
    const WireMakePile *asked = &turn->ask->operation.make_pile;
    Lot units;
    Reason reason = find_units(turn, asked->item, asked->count,
                               asked->has_tags ? &asked->tags : NULL, asked->data, &units);
    if (!reason) {
        reason = pile_up(turn, units, asked->seconds);
    }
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
    if (model->clock_ms >= model->holders[pile].expires_ms || upheaval_of(model, pile)) {
        return REASON_NO_SUCH_CHEST;
    }
    int player = holder_named(OWNER_PLAYER, asked->player);
    reason = ready_to_receive(turn, player);
    if (reason) {
        return reason;
    }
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
    int dropper = dropper_of(model, pile);
    int64_t wanted = MIN_OF(stacks, most_events_for(model, dropper));
    return holder->exists && model->clock_ms >= holder->expires_ms &&
           share_of_events(model, events_in_use(model), dropper, wanted) < SHARE_USED_UP;
}
