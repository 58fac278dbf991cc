// Combines.
#include "turn.h"

static Lot heir_of(Model *model, const CombineRule *rule, const Lot *to, int item) {
    Lot heir = new_units(model, (Dose){item, 1});
    heir.bound_to = to->bound_to;
    if (rule->is_fresh) {
        note_rule(model, RULE_FRESH_HEIR, !is_plain(to));
        return heir;
    }
    heir.data = to->data;
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        if (to->tags.of[tag] || rule_of(model, to)->tags.of[tag]) {
            heir.tags.of[tag] = to->tags.of[tag];
        }
    }
    lower_to_max_tags(model, &heir);
    note_rule(model, RULE_HEIR, !is_plain(to) || to->bound_to);
    return heir;
}

// `vacated` is the slot that it tries first, or NULL.
static Reason place(const Turn *turn, Lot made, const Slot *vacated) {
    if (tag_count(&made.tags) > TAGS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    account_for(turn->model, &made, 1);
    if (vacated && lot_in(vacated)->count == 0) {
        pour_into(turn->model, &made, vacated);
    }
    add_to_holder(turn->model, &made, turn->asker->player, CARRIED);
    return made.count ? REASON_NO_ROOM : REASON_OK;
}

static Reason make(Turn *turn, const CombineRule *rule, const Slot *applied, const Slot *to) {
    Model *model = turn->model;
    Lot target = *lot_in(to);
    if (lot_in(applied) == lot_in(to) && target.count < 2) {
        return REASON_NOT_ENOUGH;
    }
    if (has_contents(&target) || (!rule->keeps && has_contents(lot_in(applied)))) {
        return REASON_NOT_EMPTY;
    }
    turn->outcome.value = !rule->keeps;
    destroy(model, to, 1);
    destroy(model, applied, turn->outcome.value);
    bool wants_heir = rule_of(model, &target)->max_stack == 1;
    Reason reason = REASON_OK;
    for (int i = 0; i < DOSES && !reason; i++) {
        Lot made = new_units(model, rule->makes[i]);
        if (wants_heir && made.count && rule_of(model, &made)->max_stack == 1) {
            wants_heir = false;
            made.count--;
            reason = place(turn, heir_of(model, rule, &target, made.item), i == 0 ? to : NULL);
        }
        if (!reason) {
            reason = place(turn, made, i == 0 ? to : NULL);
        }
    }
    return reason;
}

static Reason charge(Turn *turn, const CombineRule *rule, const Slot *applied, const Slot *to) {
    int64_t before = lot_in(to)->tags.of[CHARGE];
    int64_t cap = rule_of(turn->model, lot_in(to))->max_tags.of[CHARGE];
    int64_t most = cap ? MIN_OF(cap, rule->up_to) : rule->up_to;
    if (before >= most) {
        return REASON_NO_ROOM;
    }
    turn->outcome.value = MIN_OF(most - before, lot_in(applied)->count);
    destroy(turn->model, applied, turn->outcome.value);
    return set_tag(turn->model, to, CHARGE, before + turn->outcome.value);
}

Reason run_combine(Turn *turn) {
    const WireCombine *combine = &turn->ask->operation.combine;
    const Edition *edition = turn->model->edition;
    Slot ends[2];
    Reason reason = find_places(turn, (Place[]){combine->applied, combine->to}, 2, ends);
    for (int i = 0; i < 2 && !reason; i++) {
        reason = is_carried(&ends[i].box) ? REASON_OK : REASON_OUT_OF_REACH;
    }
    if (reason) {
        return reason;
    }
    if (!lot_in(&ends[0])->count || !lot_in(&ends[1])->count) {
        return REASON_NOT_ENOUGH;
    }
    for (int first = 0; first < 2; first++) {
        const Slot *applied = &ends[first];
        const Slot *to = &ends[1 - first];
        for (const CombineRule *rule = edition->combines;
             rule < edition->combines + edition->combine_count; rule++) {
            if (rule->applied == lot_in(applied)->item && rule->to == lot_in(to)->item) {
                if (rule->up_to) {
                    return charge(turn, rule, applied, to);
                }
                return make(turn, rule, applied, to);
            }
        }
    }
    return REASON_CANNOT_COMBINE;
}
