// What a target names, and adding to it and removing from it.
#include "turn.h"

// The game names only serials that the server has shown.
static bool find_serial(Model *model, int holder, int64_t serial, Slot *slot) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    EACH_BOX(box, boxes) {
        for (*slot = (Slot){*box}; slot->index < box_span(box); slot->index++) {
            int identity = lot_in(slot)->identity;
            if (identity && model->serials.at[identity - 1] == serial) {
                return true;
            }
        }
    }
    return false;
}

static Reason find_within(Model *model, int holder, Target target, Slot *slot) {
    if (target.extent == EXTENT_CONTAINER) {
        return find_box(model, holder, target.container, &slot->box) ? REASON_OK
                                                                     : REASON_NO_SUCH_SLOT;
    }
    if (target.serial) {
        return find_serial(model, holder, target.serial, slot) ? REASON_OK : REASON_NO_SUCH_STACK;
    }
    return find_slot(model, holder, target.container, target.slot, slot);
}

Reason find_region(const Turn *turn, Target target, Region *region) {
    *region = (Region){holder_named(target.owner.kind, target.owner.name), (Extent)target.extent};
    Reason reason = ready_to_receive(turn, region->holder);
    if (!reason && target.extent != EXTENT_ALL) {
        reason = find_within(turn->model, region->holder, target, &region->slot);
        region->slot.box.is_named_by_game = true;
    }
    return reason;
}

Reason find_guarded_region(const Turn *turn, Target target, Region *region) {
    Reason reason = check_guards(turn, holder_named(target.owner.kind, target.owner.name));
    if (reason) {
        return reason;
    }
    return find_region(turn, target, region);
}

Reason find_stack(const Turn *turn, Target target, Slot *slot) {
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

Slot add_to_region(Model *model, Lot *lot, const Region *region) {
    if (region->extent == EXTENT_STACK) {
        return pour_into(model, lot, &region->slot) ? region->slot : (Slot){0};
    }
    return region->extent == EXTENT_ALL ? add_to_holder(model, lot, region->holder, CARRIED)
                                        : add_to_box(model, lot, &region->slot.box);
}

static bool may_add(const Asker *asker, const WireAdd *add) {
    if (add->excess == EXCESS_MAILED && add->to.owner.kind != OWNER_PLAYER) {
        return false;
    }
    return asker->player == NOBODY ||
           (asker->is_creative &&
            holder_named(add->to.owner.kind, add->to.owner.name) == asker->player &&
            add->to.extent == EXTENT_ALL && add->excess <= EXCESS_REFUSED);
}

Reason run_add(Turn *turn) {
    const WireAdd *add = &turn->ask->operation.add;
    if (!may_add(turn->asker, add)) {
        return REASON_NOT_ALLOWED;
    }
    Lot wanted;
    Region to;
    Reason reason = find_units(turn, add->item, add->count, add->has_tags ? &add->tags : NULL,
                               add->data, &wanted);
    if (!reason) {
        reason = find_guarded_region(turn, add->to, &to);
    }
    if (reason) {
        return reason;
    }
    account_for(turn->model, &wanted, 1);
    turn->last_filled = add_to_region(turn->model, &wanted, &to);
    account_for(turn->model, &wanted, -1);
    turn->outcome.leftover = wanted.count;
    if (wanted.count && add->excess == EXCESS_MAILED) {
        return post_new_units(turn, to.holder, (Slice){0}, wanted);
    }
    if (wanted.count && add->excess == EXCESS_SPILLED) {
        return spill_units(turn, wanted, to.holder);
    }
    if (wanted.count && (add->excess == EXCESS_REFUSED || turn->envelope->key.size)) {
        turn->model->rarities.refuses_leftover |= add->excess == EXCESS_LEFT;
        return may_hold(turn->model, to.holder, &wanted) ? REASON_NO_ROOM : REASON_NOT_ACCEPTED;
    }
    turn->outcome.identity = turn->last_filled.box.key ? lot_in(&turn->last_filled)->identity : 0;
    return REASON_OK;
}

static bool consume_in(Model *model, Dose wanted, const Region *region) {
    if (region->extent == EXTENT_ALL) {
        return consume(model, wanted, region->holder, EVERYTHING);
    }
    int end = region->extent == EXTENT_STACK ? region->slot.index + 1 : box_span(&region->slot.box);
    for (Grade grade = GRADE_PLAIN; grade < GRADES; grade++) {
        bool has_spared = false;
        for (Slot slot = region->slot; slot.index < end; slot.index++) {
            consume_from(model, &wanted, &slot, grade, &has_spared);
        }
    }
    return wanted.count == 0;
}

Reason run_remove(Turn *turn) {
    const WireRemove *asked = &turn->ask->operation.remove;
    Lot wanted;
    Region from;
    Reason reason = find_units(turn, asked->item, asked->count, NULL, (Slice){0}, &wanted);
    if (!reason) {
        reason = find_guarded_region(turn, asked->from, &from);
    }
    if (reason) {
        return reason;
    }
    return consume_in(turn->model, (Dose){wanted.item, wanted.count}, &from) ? REASON_OK
                                                                             : REASON_NOT_ENOUGH;
}

// In the order in which a remove reaches them.
static void list_slots(Model *model, const Region *region, Portions *portions) {
    Boxes boxes = {{region->slot.box}, 1};
    if (region->extent == EXTENT_ALL) {
        list_boxes(model, region->holder, &boxes);
    }
    int last_duty = region->extent == EXTENT_ALL ? FOR_TAKING : FOR_BANK;
    for (int duty = FOR_STORAGE; duty <= last_duty; duty *= 2) {
        EACH_BOX(box, boxes) {
            for (Slot slot = {*box}; (int)box->duty == duty && slot.index < box_span(box);
                 slot.index++) {
                bool is_named = region->extent != EXTENT_STACK || slot.index == region->slot.index;
                if (is_named && !has_contents(lot_in(&slot))) {
                    LIST_ADD(*portions, (Portion){slot, lot_in(&slot)->count});
                }
            }
        }
    }
}

Reason run_remove_any(Turn *turn) {
    const WireRemoveAny *asked = &turn->ask->operation.remove_any;
    Model *model = turn->model;
    int kind = 1 << key_index(KIND_KEYS, KINDS, asked->kind);
    Region from;
    Reason reason = kinds_in(model->edition) & kind ? find_guarded_region(turn, asked->from, &from)
                                                    : REASON_UNKNOWN_KIND;
    if (reason) {
        return reason;
    }
    Portions portions = {0};
    list_slots(model, &from, &portions);
    int64_t left = asked->count;
    int items = 0;
    for (Grade grade = GRADE_PLAIN; grade < GRADES; grade++) {
        for (size_t i = 0; left && i < portions.count; i++) {
            const Lot *lot = lot_in(&portions.at[i].slot);
            if ((rule_of(model, lot)->kinds & kind) && grade_of(model, lot) == grade) {
                int64_t count = MIN_OF(left, portions.at[i].count);
                items |= 1 << lot->item;
                destroy(model, &portions.at[i].slot, count);
                left -= count;
            }
        }
    }
    free(portions.at);
    note_rule(model, RULE_KIND_REMOVED, items & (items - 1));
    return left ? REASON_NOT_ENOUGH : REASON_OK;
}
