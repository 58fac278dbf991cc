// What uses a stack up or alters it: discard, use, combine, spend and retag.
#include "turn.h"

static Reason spend(Model *model, const Slot *slot, int64_t count, bool up_to) {
    if (!up_to && count > lot_in(slot)->count) {
        return REASON_NOT_ENOUGH;
    }
    if (has_contents(lot_in(slot))) {
        return REASON_NOT_EMPTY;
    }
    destroy(model, slot, count);
    return REASON_OK;
}

Reason run_discard(Turn *turn) {
    const WireDiscard *discard = &turn->ask->operation.discard;
    Slot slot;
    Reason reason = find_places(turn, &discard->place, 1, &slot);
    if (reason) {
        return reason;
    }
    if (rule_of(turn->model, lot_in(&slot))->is_kept) {
        return REASON_CANNOT_DISCARD;
    }
    return spend(turn->model, &slot, discard->count, discard->up_to);
}

Reason use_slot(Turn *turn, const Slot *slot, Slice aim) {
    Lot unit = *lot_in(slot);
    const ItemRule *rule = rule_of(turn->model, &unit);
    if (!is_in_reach(&slot->box)) {
        return REASON_OUT_OF_REACH;
    }
    if (unit.count == 0 || !rule->can_use) {
        return unit.count ? REASON_CANNOT_USE : REASON_NOT_ENOUGH;
    }
    Reason reason = rule->is_kept_on_use ? REASON_OK : spend(turn->model, slot, 1, false);
    unit.count = 1;
    record_event(turn->model, (Happening){EVENT_USED, turn->asker->player, NOBODY, unit,
                                          slot->box.key, slot->index, .bytes = bytes_digest(aim)});
    return reason;
}

Reason run_use(Turn *turn) {
    Slot slot;
    Reason reason = find_places(turn, &turn->ask->operation.use.place, 1, &slot);
    if (reason) {
        return reason;
    }
    return use_slot(turn, &slot, turn->ask->operation.use.aim);
}

static Reason make(Turn *turn, const CombineRule *rule, const Slot *applied, const Slot *to) {
    Model *model = turn->model;
    if (lot_in(applied) == lot_in(to) && lot_in(to)->count < 2) {
        return REASON_NOT_ENOUGH;
    }
    if (has_contents(lot_in(to)) || (!rule->keeps && has_contents(lot_in(applied)))) {
        return REASON_NOT_EMPTY;
    }
    turn->outcome.value = !rule->keeps;
    destroy(model, to, 1);
    destroy(model, applied, turn->outcome.value);
    for (int i = 0; i < DOSES; i++) {
        Lot made = new_units(model, rule->makes[i]);
        account_for(model, &made, 1);
        if (i == 0 && lot_in(to)->count == 0) {
            pour_into(model, &made, to);
        }
        add_to_holder(model, &made, turn->asker->player, CARRIED);
        if (made.count) {
            return REASON_NO_ROOM;
        }
    }
    return REASON_OK;
}

static Reason set_tag(Model *model, const Slot *slot, int tag, int64_t value) {
    Lot lot = *lot_in(slot);
    lot.tags.of[tag] = (int32_t)value;
    if (lot_tag_count(&lot) > TAGS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    if (lot_tag_count(&lot) == 0 && rule_of(model, &lot)->max_stack > 1) {
        lot.identity = 0;
    }
    lay_in(model, slot, lot);
    return REASON_OK;
}

static Reason charge(Turn *turn, const CombineRule *rule, const Slot *applied, const Slot *to) {
    int64_t before = lot_in(to)->tags.of[CHARGE];
    if (before >= rule->up_to) {
        return REASON_NO_ROOM;
    }
    turn->outcome.value = MIN_OF(rule->up_to - before, lot_in(applied)->count);
    destroy(turn->model, applied, turn->outcome.value);
    return set_tag(turn->model, to, CHARGE, before + turn->outcome.value);
}

Reason run_combine(Turn *turn) {
    const WireCombine *combine = &turn->ask->operation.combine;
    const Edition *edition = turn->model->edition;
    Slot ends[2];
    Reason reason = find_places(turn, (Place[]){combine->applied, combine->to}, 2, ends);
    for (int i = 0; i < 2 && !reason; i++) {
        reason = ends[i].box.holder < PLAYERS && (ends[i].box.duty & CARRIED) ? REASON_OK
                                                                              : REASON_OUT_OF_REACH;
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

static Reason find_target(const Turn *turn, Target target, Slot *slot) {
    Region region;
    int holder = NOBODY;
    Reason reason = target.extent == EXTENT_STACK
                        ? find_existing(turn, target.owner.kind, target.owner.name, &holder)
                        : REASON_OUT_OF_RANGE;
    if (!reason) {
        reason = find_region(turn, target, &region);
    }
    if (reason) {
        return reason;
    }
    *slot = region.slot;
    return lot_in(slot)->count ? REASON_OK : REASON_NO_SUCH_STACK;
}

Reason run_spend(Turn *turn) {
    const WireSpend *asked = &turn->ask->operation.spend;
    Slot slot;
    Reason reason = find_target(turn, asked->target, &slot);
    if (reason) {
        return reason;
    }
    return spend(turn->model, &slot, asked->count, asked->up_to);
}

Reason run_retag(Turn *turn) {
    const WireRetag *retag = &turn->ask->operation.retag;
    Slot slot;
    Reason reason = find_target(turn, retag->target, &slot);
    if (reason) {
        return reason;
    }
    Lot before = *lot_in(&slot);
    int tag = key_index(TAG_KEYS, TAG_NAMES, retag->tag);
    int64_t old = before.tags.of[tag];
    int64_t values[] = {[RETAG_SET] = retag->amount,
                        [RETAG_RAISE] = old + retag->amount,
                        [RETAG_LOWER] = MAX_OF(old - retag->amount, 0)};
    int64_t value = turn->outcome.value = values[retag->how];
    if (value > COUNT_MAX || value == old) {
        return value == old ? REASON_OK : REASON_OUT_OF_RANGE;
    }
    bool breaks = value == 0 && tag == WEAR && rule_of(turn->model, &before)->breaks;
    reason = breaks ? spend(turn->model, &slot, before.count, false)
                    : set_tag(turn->model, &slot, tag, value);
    before.identity = before.identity ? before.identity : lot_in(&slot)->identity;
    if (slot.box.holder < PLAYERS) {
        LIST_ADD(turn->model->tag_news, (TagNews){slot.box.holder, before, tag, value, breaks});
    }
    return reason;
}
