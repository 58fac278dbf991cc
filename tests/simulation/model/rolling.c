// Rolling loot: see docs/loot.md. A request only orders its roll. That is handed out once nothing
// can refuse the request any more, so no refusal of the model's can depend on what dropped.
#include "turn.h"

// A roll takes at least one of a request's steps. The clients ask for a few rolls, or for more.
enum { ROLL_STEPS_MAX = 100000 };

static Reason find_table(const Turn *turn, Slice key, int *table) {
    *table = key_index(LOOT_TABLE_KEYS, LOOT_TABLES, key);
    return turn->model->edition->tables[*table].entry_count ? REASON_OK : REASON_UNKNOWN_TABLE;
}

static bool names_bound_item(const Edition *edition, int table) {
    const TableRule *rule = &edition->tables[table];
    for (const EntryRule *entry = rule->entries; entry < rule->entries + rule->entry_count;
         entry++) {
        if (entry->table ? names_bound_item(edition, entry->table)
                         : entry->item && edition->items[entry->item].is_bound) {
            return true;
        }
    }
    return false;
}

// The container past whose end the loot waits.
static Box catch_all_of(Model *model, int holder, bool is_crafted) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    const LayoutRule *layout = layout_in_force(model, holder);
    if (holder >= PLAYERS && !layout->exists) {
        return plain_box(model, holder);
    }
    EACH_BOX(box, boxes) {
        if (is_crafted && box->duty == FOR_TAKING) {
            return *box;
        }
    }
    EACH_BOX(box, boxes) {
        bool is_first = holder >= PLAYERS && layout->fill_count
                            ? box->rule->rack == layout->fill_order[0]
                            : box->duty == FOR_STORAGE && !box->outer;
        bool is_lost = holder >= PLAYERS && box >= boxes.at + layout->box_count;
        if (is_first && !is_lost) {
            return *box;
        }
    }
    return boxes.at[0];
}

bool is_clear_for_loot(Model *model, int holder, bool is_crafted) {
    Box box = catch_all_of(model, holder, is_crafted);
    for (int i = box.capacity; i < box.rack->used; i++) {
        if (box_lot(&box, i)->count) {
            model->rarities.is_held_up_by_loot = true;
            return false;
        }
    }
    return true;
}

Reason order_roll(const Turn *turn, RollOrder order) {
    Model *model = turn->model;
    if (turn->has_later_step) {
        return REASON_ROLL_NOT_LAST;
    }
    if (order.times > ROLL_STEPS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    bool is_for_chest = order.party >= PLAYERS && order.party < FIRST_MAILBOX;
    if (is_for_chest && names_bound_item(model->edition, order.table)) {
        note_rule(model, RULE_BOUND_LOOT_REFUSED, true);
        return REASON_NOT_ACCEPTED;
    }
    if (order.party < FIRST_MAILBOX && !order.is_for_new_pile &&
        !is_clear_for_loot(model, order.party, order.is_crafted)) {
        note_rule(model, RULE_LOOT_HELD_UP, true);
        return REASON_NO_ROOM;
    }
    if (turn->asker->player != NOBODY) {
        order.event = model->events.count + 1;
        record_event(model, (Happening){EVENT_ROLLED,
                                        order.party,
                                        NOBODY,
                                        {order.times, .item = order.item},
                                        .recipe = order.recipe,
                                        .table = order.table});
    }
    model->roll = order;
    return REASON_OK;
}

Reason run_roll(Turn *turn) {
    const WireRoll *asked = &turn->ask->operation.roll;
    RollOrder order = {.times = asked->times, .gives_value = true};
    Reason reason = find_table(turn, asked->table, &order.table);
    if (!reason) {
        reason = find_receiver(turn, asked->owner, &order.party);
    }
    if (reason) {
        return reason;
    }
    return order_roll(turn, order);
}

Reason run_roll_pile(Turn *turn) {
    const WireRollPile *asked = &turn->ask->operation.roll_pile;
    RollOrder order = {.party = FIRST_PILE + turn->model->pile_count,
                       .times = asked->times,
                       .gives_value = true,
                       .is_for_new_pile = true,
                       .is_public = asked->is_public,
                       .seconds = asked->seconds};
    Reason reason = find_table(turn, asked->table, &order.table);
    if (reason) {
        return reason;
    }
    return order_roll(turn, order);
}

Reason run_roll_letter(Turn *turn) {
    const WireRollLetter *asked = &turn->ask->operation.roll_letter;
    RollOrder order = {
        .times = asked->times, .gives_value = true, .text = bytes_digest(asked->text)};
    int player = NOBODY;
    Reason reason = find_table(turn, asked->table, &order.table);
    if (!reason) {
        reason = check_text(asked->text);
    }
    if (!reason) {
        reason = find_guarded(turn, OWNER_PLAYER, asked->player, &player);
    }
    if (!reason) {
        reason = check_spelling(turn, player);
    }
    if (!reason) {
        order.party = FIRST_MAILBOX + player;
        reason = order_roll(turn, order);
    }
    if (reason) {
        return reason;
    }
    return check_mailbox(turn, player, 0);
}

static void split_into_stacks(const Model *model, Lot lot, Lots *stacks) {
    for (int64_t left = lot.count; left > 0; left -= lot.count) {
        lot.count = MIN_OF(left, rule_of(model, &lot)->max_stack);
        LIST_ADD(*stacks, lot);
    }
}

// Returns how many stacks wait past the end.
static int64_t give_to_holder(Model *model, int holder, const Haul *haul) {
    Box box = catch_all_of(model, holder, model->roll.is_crafted);
    Lots waiting = {0};
    for (int i = 0; i < haul->count; i++) {
        Lot lot = haul->lots[i];
        if (model->roll.is_crafted) {
            put_out(model, holder, &lot);
        } else {
            account_for(model, &lot, 1);
            add_to_holder(model, &lot, holder, CARRIED);
        }
        split_into_stacks(model, lot, &waiting);
    }
    LIST_EACH (i, waiting) {
        put_down(model, &waiting.at[i], &(Slot){box, box.capacity + (int)i}, waiting.at[i].count);
    }
    note_rule(model, holder < PLAYERS ? RULE_LOOT_WAITS : RULE_LOOT_WAITS_IN_CHEST, waiting.count);
    free(waiting.at);
    return (int64_t)waiting.count;
}

static int64_t give_as_pile(Turn *turn, const Haul *haul) {
    Model *model = turn->model;
    if (haul->count == 0) {
        model->pile_count++;
        note_rule(model, RULE_NO_PILE_ROLLED, true);
        return 0;
    }
    int pile = start_pile(turn, model->roll.seconds, SLOTS_OF_A_PILE);
    model->holders[pile].is_public = model->roll.is_public;
    int64_t waiting = give_to_holder(model, pile, haul);
    REQUIRE(waiting == 0);
    return model->pile_count;
}

static int64_t give_as_letter(Model *model, int player, const Haul *haul) {
    if (haul->count == 0) {
        return 0;
    }
    Lots stacks = {0};
    for (int i = 0; i < haul->count; i++) {
        account_for(model, &haul->lots[i], 1);
        split_into_stacks(model, haul->lots[i], &stacks);
    }
    add_letter(model, player, NOBODY, model->roll.text, 0, stacks.at, stacks.count);
    free(stacks.at);
    return model->mailboxes[player].last_number;
}

// One for each item, in the order of first dropping.
static Totals list_totals(Model *model, const Haul *haul) {
    Totals totals = {model->totals.count};
    for (const Lot *lot = haul->lots; lot < haul->lots + haul->count; lot++) {
        size_t at = totals.first;
        while (at < model->totals.count && model->totals.at[at].item != lot->item) {
            at++;
        }
        if (at == model->totals.count) {
            LIST_ADD(model->totals, (Dose){lot->item});
        }
        note_rule(model, RULE_TAGS_ROLLED, model->totals.at[at].count);
        model->totals.at[at].count += lot->count;
    }
    totals.end = model->totals.count;
    return totals;
}

void hand_out_roll(Turn *turn, const Haul *haul, Verdict *verdict) {
    Model *model = turn->model;
    const RollOrder *order = &model->roll;
    int64_t value = 0;
    if (order->is_for_new_pile) {
        value = give_as_pile(turn, haul);
    } else if (order->party >= FIRST_MAILBOX) {
        value = give_as_letter(model, order->party - FIRST_MAILBOX, haul);
    } else {
        value = give_to_holder(model, order->party, haul);
    }
    if (order->gives_value) {
        int steps = verdict->step_count;
        (steps ? &verdict->steps[steps - 1] : &verdict->outcome)->value = value;
    }
    Totals totals = list_totals(model, haul);
    if (order->event) {
        model->events.at[order->event - 1].totals = totals;
        model->holders[order->party].rolls[order->table] += order->times;
    } else {
        verdict->rolled = totals;
    }
    note_rule(model, RULE_LOOT_OPENED, order->item);
    note_rule(model, RULE_LOOT_CRAFTED, order->is_crafted && haul->count);
    note_rule(model, RULE_LOOT_IN_BATCH, verdict->step_count > 1 && haul->count);
}
