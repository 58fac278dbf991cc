// Stacks that are bound to a name: when they bind, and where they may lie.
#include "turn.h"

bool is_bound(const Model *model, const Lot *lot) {
    return lot->bound_to || rule_of(model, lot)->is_bound;
}

static bool is_bound_placeholder(const Model *model, const Lot *lot) {
    return rule_of(model, lot)->is_bound && !rule_of(model, lot)->exists;
}

bool holds_anything_bound(Model *model, const Lot *lot) {
    note_rule(model, RULE_BOUND_WHILE_MISSING, has_within(model, lot, is_bound_placeholder));
    return has_within(model, lot, is_bound);
}

bool is_at_home(const Model *model, int holder, int name) {
    if (name == NAME_OF_THE_ERASED) {
        return false;
    }
    return name == model->holders[holder].own_name ||
           (holder < PLAYERS && name == FIRST_PLAYERS_NAME + holder);
}

bool may_hold(Model *model, int holder, const Lot *lot) {
    if (lot->bound_to && !is_at_home(model, holder, lot->bound_to)) {
        note_rule(model, RULE_BOUND_REFUSED, true);
        return false;
    }
    bool may = holder < PLAYERS || !rule_of(model, lot)->is_bound;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        may &= may_hold(model, holder, &lot->contents->lots[i]);
    }
    return may;
}

// NO_NAME for a chest without a mark.
static int name_to_bind_to(const Model *model, int holder) {
    int own_name = model->holders[holder].own_name;
    return own_name || holder >= PLAYERS ? own_name : FIRST_PLAYERS_NAME + holder;
}

static bool comes_from(const Lot *lot, int holder) {
    return lot->journey.duty && lot->journey.holder == holder;
}

static bool binds_in(const Model *model, const Box *box, const Lot *lot) {
    Binding binds = rule_of(model, lot)->binds;
    if (box->holder >= PLAYERS || lot->bound_to || lot->journey.binds_nothing) {
        return false;
    }
    if (binds == ON_PICKUP) {
        return !comes_from(lot, box->holder);
    }
    bool was_worn = comes_from(lot, box->holder) && lot->journey.duty == FOR_EQUIPMENT;
    return binds == ON_EQUIP && box->duty == FOR_EQUIPMENT && !was_worn;
}

Lot as_arriving(const Model *model, const Slot *slot, Lot lot) {
    if (binds_in(model, &slot->box, &lot)) {
        lot.bound_to = name_to_bind_to(model, slot->box.holder);
    }
    return lot;
}

static void bind_contents(Model *model, int player, Rack *contents) {
    for (int i = 0; contents && i < contents->used; i++) {
        Lot inner = contents->lots[i];
        if (!inner.bound_to && rule_of(model, &inner)->binds == ON_PICKUP) {
            inner.bound_to = name_to_bind_to(model, player);
            write_lot(model, player, contents, &contents->lots[i], inner);
            note_rule(model, RULE_BOUND_IN_BAG, true);
        }
        bind_contents(model, player, inner.contents);
    }
}

Lot bind_on_arrival(Model *model, const Slot *slot, Lot lot) {
    int holder = slot->box.holder;
    if (lot.bound_to && lot.journey.duty && lot.journey.holder != holder) {
        note_rule(model, RULE_BOUND_IN_OWN_CHEST, holder >= PLAYERS);
        note_rule(model, RULE_BOUND_TO_FELLOW, holder < PLAYERS && lot.journey.holder < PLAYERS);
    }
    if (binds_in(model, &slot->box, &lot)) {
        bool on_pickup = rule_of(model, &lot)->binds == ON_PICKUP;
        note_rule(model, on_pickup ? RULE_BOUND_ON_PICKUP : RULE_BOUND_ON_EQUIP, true);
        note_rule(model, RULE_BOUND_TO_ACCOUNT, model->holders[holder].own_name);
        note_rule(model, RULE_BOUND_AND_MERGED, lot_in(slot)->count);
    }
    if (holder < PLAYERS && !comes_from(&lot, holder) && !lot.journey.binds_nothing) {
        bind_contents(model, holder, lot.contents);
    }
    return as_arriving(model, slot, lot);
}

static void write_binding(Model *model, const Slot *slot, int name) {
    Lot lot = *lot_in(slot);
    lot.bound_to = name;
    lay_in(model, slot, lot);
}

void bind_on_drawing(Model *model, const Slot *slot) {
    if (!lot_in(slot)->bound_to && rule_of(model, lot_in(slot))->binds == ON_EQUIP) {
        write_binding(model, slot, name_to_bind_to(model, slot->box.holder));
        note_rule(model, RULE_BOUND_ON_DRAW, true);
    }
}

Reason run_bind(Turn *turn) {
    const WireBind *asked = &turn->ask->operation.bind;
    Slot slot;
    Reason reason = find_stack(turn, asked->target, &slot);
    if (reason) {
        return reason;
    }
    int holder = slot.box.holder;
    int name = asked->name.size ? own_name_of(asked->name) : name_to_bind_to(turn->model, holder);
    if (name == NO_NAME || (holder < PLAYERS && !is_at_home(turn->model, holder, name))) {
        return REASON_NOT_ACCEPTED;
    }
    write_binding(turn->model, &slot, name);
    turn->outcome.identity = lot_in(&slot)->identity;
    return REASON_OK;
}

Reason run_unbind(Turn *turn) {
    Slot slot;
    Reason reason = find_stack(turn, turn->ask->operation.unbind.target, &slot);
    if (reason) {
        return reason;
    }
    write_binding(turn->model, &slot, NO_NAME);
    turn->outcome.identity = lot_in(&slot)->identity;
    return REASON_OK;
}

Reason run_assign_chest(Turn *turn) {
    const WireAssignChest *asked = &turn->ask->operation.assign_chest;
    int chest = NOBODY;
    Reason reason = find_existing(turn, OWNER_CHEST, asked->chest, &chest);
    if (reason) {
        return reason;
    }
    if (chest >= FIRST_PILE) {
        return REASON_NOT_ALLOWED;
    }
    int *mark = &turn->model->holders[chest].own_name;
    if (*mark != own_name_of(asked->name)) {
        upheave(turn->model, chest);
        REMEMBER(turn->model, *mark);
        *mark = own_name_of(asked->name);
    }
    return REASON_OK;
}
