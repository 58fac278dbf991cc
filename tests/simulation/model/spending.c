// What uses a stack up or alters it: discard, use, spend, retag and setting its data.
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
    int name = lot_in(&slot)->bound_to;
    if (name && slot.box.holder >= PLAYERS && !is_at_home(turn->model, turn->asker->player, name)) {
        return REASON_NOT_ACCEPTED;
    }
    return spend(turn->model, &slot, discard->count, discard->up_to);
}

Reason use_slot(Turn *turn, const Slot *slot, Slice aim) {
    Lot unit = *lot_in(slot);
    const ItemRule *rule = rule_of(turn->model, &unit);
    if (!is_in_reach(&slot->box)) {
        return REASON_OUT_OF_REACH;
    }
    if (unit.count == 0 || (!rule->can_use && !rule->loot)) {
        return unit.count ? REASON_CANNOT_USE : REASON_NOT_ENOUGH;
    }
    Reason reason = rule->is_kept_on_use ? REASON_OK : spend(turn->model, slot, 1, false);
    unit.count = 1;
    record_event(turn->model, (Happening){EVENT_USED, turn->asker->player, NOBODY, unit,
                                          slot->box.key, slot->index, .bytes = bytes_digest(aim)});
    if (reason || rule->loot == NO_TABLE) {
        return reason;
    }
    return order_roll(turn, (RollOrder){rule->loot, 1, turn->asker->player, .item = unit.item});
}

Reason run_use(Turn *turn) {
    Slot slot;
    Reason reason = find_places(turn, &turn->ask->operation.use.place, 1, &slot);
    if (reason) {
        return reason;
    }
    return use_slot(turn, &slot, turn->ask->operation.use.aim);
}

Reason set_tag(Model *model, const Slot *slot, int tag, int64_t value) {
    Lot lot = *lot_in(slot);
    lot.tags.of[tag] = (int32_t)value;
    if (tag_count(&lot.tags) > TAGS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    drop_needless_identity(model, &lot, lot_in(slot));
    lay_in(model, slot, lot);
    return REASON_OK;
}

Reason run_spend(Turn *turn) {
    const WireSpend *asked = &turn->ask->operation.spend;
    Slot slot;
    Reason reason = find_stack(turn, asked->target, &slot);
    if (reason) {
        return reason;
    }
    return spend(turn->model, &slot, asked->count, asked->up_to);
}

Reason run_retag(Turn *turn) {
    const WireRetag *retag = &turn->ask->operation.retag;
    Slot slot;
    Reason reason = find_stack(turn, retag->target, &slot);
    if (reason) {
        return reason;
    }
    Lot before = *lot_in(&slot);
    const ItemRule *rule = rule_of(turn->model, &before);
    int tag = key_index(TAG_KEYS, SHEAF, retag->tag);
    int64_t old = before.tags.of[tag];
    int64_t cap = rule->max_tags.of[tag] ? rule->max_tags.of[tag] : INT64_MAX;
    int64_t values[] = {[RETAG_SET] = retag->amount,
                        [RETAG_RAISE] = MAX_OF(MIN_OF(old + retag->amount, cap), old),
                        [RETAG_LOWER] = MAX_OF(old - retag->amount, 0)};
    int64_t value = turn->outcome.value = values[retag->how];
    if (value > COUNT_MAX || (retag->how == RETAG_SET && value > cap)) {
        return REASON_OUT_OF_RANGE;
    }
    if (value == old) {
        return REASON_OK;
    }
    note_rule(turn->model, RULE_TAG_CAPPED,
              retag->how == RETAG_RAISE && value < old + retag->amount);
    bool breaks = value == 0 && (rule->breaks & 1 << tag);
    reason = breaks ? spend(turn->model, &slot, before.count, false)
                    : set_tag(turn->model, &slot, tag, value);
    before.identity = before.identity ? before.identity : lot_in(&slot)->identity;
    if (slot.box.holder < PLAYERS) {
        LIST_ADD(turn->model->tag_news, (TagNews){slot.box.holder, before, tag, value, breaks});
    }
    return reason;
}

Reason run_set_data(Turn *turn) {
    const WireSetData *asked = &turn->ask->operation.set_data;
    int data = NO_DATA;
    Slot slot;
    Reason reason = data_given(asked->json, &data);
    if (!reason) {
        reason = find_stack(turn, asked->target, &slot);
    }
    if (reason) {
        return reason;
    }
    Lot lot = *lot_in(&slot);
    lot.data = data;
    drop_needless_identity(turn->model, &lot, lot_in(&slot));
    lay_in(turn->model, &slot, lot);
    turn->outcome.identity = lot_in(&slot)->identity;
    return REASON_OK;
}
