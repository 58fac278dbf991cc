// The age that units get when they are put into a slot: see "A stack's age" in docs/spoiling.md.
#include "turn.h"

static int greater_slowing(int slowing, const BoxRule *rule) {
    return rule ? MAX_OF(slowing, rule->slowing) : slowing;
}

int slowing_in(const Box *box) {
    return greater_slowing(greater_slowing(1, box->rule), box->outer);
}

static int64_t factor_of(int slowing) {
    return slowing == SLOWING_STOPPED ? 1 : slowing;
}

static int64_t left_of(const Model *model, LotAge age, int slowing) {
    int64_t left =
        age.slowing == SLOWING_STOPPED ? age.time_ms : MAX_OF(age.time_ms - model->now_ms, 0);
    return left * factor_of(slowing) / factor_of(age.slowing);
}

static int64_t left_in(const Model *model, const Lot *units, int slowing) {
    return units->age.slowing ? left_of(model, units->age, slowing)
                              : rule_of(model, units)->spoils_after * 1000 * factor_of(slowing);
}

static LotAge age_with(const Model *model, int64_t left, int slowing) {
    if (slowing != SLOWING_STOPPED) {
        return (LotAge){model->now_ms + left, slowing};
    }
    return left ? (LotAge){left, SLOWING_STOPPED} : (LotAge){model->now_ms, 1};
}

static bool has_had_its_time(const Model *model, LotAge age) {
    return age.slowing && age.slowing != SLOWING_STOPPED && age.time_ms <= model->now_ms;
}

LotAge age_on_arrival(Model *model, const Lot *units, const Lot *there, int slowing) {
    const ItemRule *rule = rule_of(model, units);
    if (rule->exists ? rule->spoils_after == 0 : units->age.slowing == 0) {
        note_rule(model, RULE_AGE_DROPPED, units->age.slowing);
        return (LotAge){0};
    }
    if (there->count == 0 && has_had_its_time(model, units->age)) {
        return units->age;
    }
    int64_t arriving = left_in(model, units, slowing);
    int64_t lying = there->count ? left_in(model, there, slowing) : arriving;
    int64_t mean = (arriving * units->count + lying * there->count) / (units->count + there->count);
    note_rule(model, RULE_AGES_MERGED, arriving != lying);
    note_rule(model, slowing == SLOWING_STOPPED ? RULE_AGE_STOPPED : RULE_AGE_SLOWED,
              units->age.slowing && units->age.slowing != slowing);
    return age_with(model, mean, slowing);
}

void age_contents(Model *model, int holder, const Lot *bag, int slowing) {
    slowing = greater_slowing(slowing, &rule_of(model, bag)->opens);
    for (int i = 0; bag->contents && i < bag->contents->used; i++) {
        Lot *at = &bag->contents->lots[i];
        Lot aged = *at;
        aged.age = age_on_arrival(model, at, &(Lot){0}, slowing);
        age_contents(model, holder, at, slowing);
        if (lots_are_equal(&aged, at)) {
            continue;
        }
        note_rule(model, RULE_AGE_IN_BAG, true);
        if (holder == NOBODY) {
            REMEMBER(model, *at);
            *at = aged;
        } else {
            write_lot(model, holder, bag->contents, at, aged);
        }
    }
}

LotAge worst_of_ages(const Model *model, const LotAges *ages) {
    int slowing = SLOWING_STOPPED;
    LIST_EACH (i, *ages) {
        slowing = MIN_OF(slowing, ages->at[i].slowing);
    }
    int64_t left = NEVER_MS;
    int64_t past_ms = NEVER_MS;
    LIST_EACH (i, *ages) {
        left = MIN_OF(left, left_of(model, ages->at[i], slowing));
        past_ms =
            has_had_its_time(model, ages->at[i]) ? MIN_OF(past_ms, ages->at[i].time_ms) : past_ms;
    }
    if (past_ms != NEVER_MS) {
        return (LotAge){past_ms, slowing};
    }
    return ages->count ? age_with(model, left, slowing) : (LotAge){0};
}

LotAge capped_age(const Model *model, const Lot *units) {
    LotAge age = units->age;
    int64_t most = rule_of(model, units)->spoils_after * 1000 * factor_of(age.slowing);
    if (age.slowing == 0 || left_of(model, age, age.slowing) <= most) {
        return age;
    }
    return (LotAge){0};
}

static bool is_outdated(const Model *model, const Lot *lot, int slowing) {
    bool is = rule_of(model, lot)->spoils_after && lot->age.slowing != slowing &&
              !has_had_its_time(model, lot->age);
    slowing = greater_slowing(slowing, &rule_of(model, lot)->opens);
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        is |= is_outdated(model, &lot->contents->lots[i], slowing);
    }
    return is;
}

// These return whether any stack is outdated, and put each into its slot again if `mends`.
static bool review_letters(Model *model, int player, bool mends) {
    const Mailbox *mailbox = &model->mailboxes[player];
    bool has = false;
    for (int letter = 0; letter < mailbox->count; letter++) {
        Rack *stacks = mailbox->letters[letter].stacks;
        for (Lot *at = stacks->lots; at < stacks->lots + stacks->used; at++) {
            bool is = is_outdated(model, at, 1);
            has |= is;
            if (is && mends) {
                Lot lot = *at;
                lot.age = age_on_arrival(model, at, &(Lot){0}, 1);
                age_contents(model, NOBODY, at, 1);
                write_in_letter(model, player, at, lot);
            }
        }
    }
    return has;
}

static bool review_box(Model *model, const Box *box, bool mends) {
    bool has = false;
    for (Slot slot = {*box}; slot.index < box_span(box); slot.index++) {
        Lot lot = *lot_in(&slot);
        bool is = is_outdated(model, &lot, slowing_in(box));
        has |= is;
        if (is && mends) {
            lot.age = age_on_arrival(model, &lot, &(Lot){0}, slowing_in(box));
            age_contents(model, box->holder, &lot, slowing_in(box));
            write_slot(model, &slot, lot);
        }
    }
    return has;
}

static bool review_party(Model *model, int party, bool mends) {
    if (party >= FIRST_MAILBOX) {
        return review_letters(model, party - FIRST_MAILBOX, mends);
    }
    Boxes boxes;
    list_boxes_and_held(model, party, &boxes);
    bool has = false;
    EACH_BOX(box, boxes) {
        has |= !box->outer && review_box(model, box, mends);
    }
    return has;
}

int64_t ageing_due_ms(Model *model, int party) {
    bool exists = party >= FIRST_MAILBOX || model->holders[party].exists;
    return model->edition->has_spoiling && exists && review_party(model, party, false)
               ? model->clock_ms
               : NEVER_MS;
}

void age_anew(Model *model, int party) {
    note_rule(model, RULE_AGED_ANEW, true);
    review_party(model, party, true);
}
