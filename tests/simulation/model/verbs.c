// Holds what a player's request does in chests against their verbs and quotas. It recounts each
// container, and is told only of swaps, which a recount cannot see.
#include "turn.h"

// With all that is inside it.
static int64_t units_of(const Lot *lot) {
    int64_t units = lot->count;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        units += units_of(&lot->contents->lots[i]);
    }
    return units;
}

// What the open transaction has done to one container.
typedef struct {
    int verbs;
    int64_t withdrawn;
} Deed;

static Deed deed_in(const Turn *turn, int chest, int scope) {
    const Model *model = turn->model;
    const Rack *rack = model->holders[chest].racks[scope];
    if (model->swap.racks[0] != model->swap.racks[1]) {
        for (int end = 0; end < 2; end++) {
            if (model->swap.racks[end] == rack) {
                return (Deed){MAY_DEPOSIT | MAY_WITHDRAW, model->swap.units[end]};
            }
        }
    }
    if (!has_changed(model, chest, rack)) {
        return (Deed){model->swap.racks[0] == rack ? MAY_ARRANGE : 0};
    }
    int64_t lost = 0;
    for (const Lot *lot = rack->lots; lot < rack->lots + rack->used; lot++) {
        Lot old = lot_as_it_was(model, lot);
        lost += units_of(&old) - units_of(lot);
    }
    if (lost <= 0) {
        return (Deed){lost ? MAY_DEPOSIT : MAY_ARRANGE};
    }
    return turn->ask->operation.type == SECTION_DISCARD ? (Deed){MAY_DISCARD}
                                                        : (Deed){MAY_WITHDRAW, lost};
}

void note_swap(Model *model, const Slot *from, const Slot *to) {
    model->swap =
        (Swap){{from->box.rack, to->box.rack}, {units_of(lot_in(from)), units_of(lot_in(to))}};
}

static Leave leave_in(const Turn *turn, int chest, int scope) {
    return model_leave(turn->model, turn->asker->player, chest, scope);
}

// Of the scope's quota, after what the open transaction has withdrawn. It may be below 0.
static int64_t left_by_now(const Turn *turn, int chest, int scope) {
    Leave leave = leave_in(turn, chest, scope);
    for (int rack = 0; rack < RACKS; rack++) {
        if (rack == scope || (leave.is_shared && leave_in(turn, chest, rack).is_shared)) {
            int64_t withdrawn = deed_in(turn, chest, rack).withdrawn;
            note_rule(turn->model, RULE_QUOTA_SHARED, withdrawn && rack != scope);
            leave.left -= withdrawn;
        }
    }
    return leave.left;
}

int64_t most_to_withdraw(const Turn *turn, const Slot *slot) {
    int chest = slot->box.holder;
    const Lot *lot = lot_in(slot);
    if (lot->count == 0 || model_is_unlimited(turn->model, turn->asker->player, chest)) {
        return COUNT_MAX;
    }
    int rack = rack_of(turn->model, &slot->box);
    Leave leave = leave_in(turn, chest, rack);
    if (!leave.quota) {
        return leave.verbs & MAY_WITHDRAW ? COUNT_MAX : 0;
    }
    int64_t left = left_by_now(turn, chest, rack);
    if (has_contents(lot)) {
        note_rule(turn->model, RULE_BAG_OVER_QUOTA, left && units_of(lot) > left);
        return units_of(lot) <= left ? COUNT_MAX : 0;
    }
    note_rule(turn->model, RULE_CUT_TO_QUOTA, left && lot->count > left);
    return left;
}

Reason check_may_take_all(const Turn *turn, int chest) {
    const LayoutRule *layout = layout_in_force(turn->model, chest);
    int64_t verbs = layout->exists ? 0 : leave_in(turn, chest, MAIN).verbs;
    for (int i = 0; i < layout->box_count; i++) {
        verbs |= leave_in(turn, chest, layout->boxes[i].rack).verbs;
    }
    return verbs & MAY_WITHDRAW ? REASON_OK : REASON_NOT_ALLOWED;
}

Reason find_duties_to_fill(const Turn *turn, int holder, int *duties) {
    *duties = FOR_STORAGE;
    if (model_is_unlimited(turn->model, turn->asker->player, holder)) {
        return REASON_OK;
    }
    int barred = racks_without(turn->model, turn->asker->player, holder, MAY_DEPOSIT);
    *duties |= barred * BUT_FOR_RACK;
    const LayoutRule *layout = layout_in_force(turn->model, holder);
    int filled = layout->exists ? 0 : 1 << MAIN;
    for (int i = 0; i < layout->fill_count; i++) {
        filled |= 1 << layout->fill_order[i];
    }
    for (int i = 0; !layout->fill_count && i < layout->box_count; i++) {
        filled |= !layout->boxes[i].is_take_only << layout->boxes[i].rack;
    }
    note_rule(turn->model, RULE_PARTLY_BARRED, filled & barred);
    return filled & ~barred ? REASON_OK : REASON_NOT_ALLOWED;
}

static Reason check_chest(const Turn *turn, int chest) {
    Reason reason = REASON_OK;
    for (int rack = 0; rack < RACKS; rack++) {
        Deed deed = deed_in(turn, chest, rack);
        Leave leave = leave_in(turn, chest, rack);
        int64_t lacking = deed.verbs & ~leave.verbs;
        note_rule(turn->model, RULE_DEPOSIT_REFUSED, lacking == MAY_DEPOSIT);
        note_rule(turn->model, RULE_WITHDRAWAL_REFUSED, lacking == MAY_WITHDRAW);
        note_rule(turn->model, RULE_ARRANGING_REFUSED, lacking == MAY_ARRANGE);
        note_rule(turn->model, RULE_DISCARD_REFUSED, lacking == MAY_DISCARD);
        if (lacking) {
            return REASON_NOT_ALLOWED;
        }
        if (deed.withdrawn && leave.quota && left_by_now(turn, chest, rack) < 0) {
            reason = REASON_OVER_QUOTA;
        }
    }
    return reason;
}

static void count_withdrawals(const Turn *turn, int chest) {
    Model *model = turn->model;
    for (int rack = 0; rack < RACKS; rack++) {
        Leave leave = leave_in(turn, chest, rack);
        Deed deed = deed_in(turn, chest, rack);
        if (leave.quota && deed.withdrawn) {
            Withdrawals *count =
                &model->holders[chest]
                     .counts[turn->asker->player][leave.is_shared ? WHOLE_CHEST : rack];
            REMEMBER(model, *count);
            note_rule(model, RULE_SWAP_COUNTED, deed.verbs & MAY_DEPOSIT);
            note_rule(model, RULE_COUNT_BEGUN_ANEW, count->units && !leave.until_ms);
            if (!leave.until_ms) {
                *count = (Withdrawals){0, model->clock_ms + leave.period * 1000};
            }
            count->units += deed.withdrawn;
        }
    }
}

static bool is_at_stake(const Turn *turn, const Sight *sight) {
    return !sight->is_watched && sight->holder >= PLAYERS &&
           (turn->model->swap.racks[0] || has_changed(turn->model, sight->holder, NULL)) &&
           !model_is_unlimited(turn->model, turn->asker->player, sight->holder);
}

Reason judge_verbs(const Turn *turn) {
    Reason reason = REASON_OK;
    for (int i = 0; i < turn->asker->sight_count && reason != REASON_NOT_ALLOWED; i++) {
        const Sight *sight = &turn->asker->sights[i];
        if (is_at_stake(turn, sight)) {
            Reason own = check_chest(turn, sight->holder);
            reason = own ? own : reason;
            count_withdrawals(turn, sight->holder); // which a refusal undoes
        }
    }
    return reason;
}
