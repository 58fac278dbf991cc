// The age that a record keeps for the units that it destroys. Like the ledger, this knows nothing
// of requests: it compares where each party's ageing stacks lie with where they lay.
#include "turn.h"

static bool has_age(const Model *model, const Lot *lot) {
    (void)model;
    return lot->age.slowing;
}

static void list_within(AgedStacks *list, AgedStack place, const Lot *lot) {
    if (lot->age.slowing) {
        LIST_ADD(*list, (AgedStack){place.slot, place.digest, lot->item, lot->age});
    }
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        list_within(list, place, &lot->contents->lots[i]);
    }
}

static uint64_t digest_marks(const Lot *lot) {
    uint64_t digest = (uint64_t)lot->marks;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        digest += digest_marks(&lot->contents->lots[i]) * (uint64_t)(2 * i + 5);
    }
    return digest;
}

static void list_rack(const Model *model, const Rack *rack, AgedStacks *list) {
    for (int i = 0; rack && i < rack->used; i++) {
        const Lot *lot = &rack->lots[i];
        if (has_within(model, lot, has_age)) {
            list_within(list, (AgedStack){lot, lot_digest(lot) + digest_marks(lot)}, lot);
        }
    }
}

AgedStacks list_aged(const Model *model, int party) {
    AgedStacks list = {0};
    if (party >= FIRST_MAILBOX) {
        const Mailbox *mailbox = &model->mailboxes[party - FIRST_MAILBOX];
        for (int i = 0; i < mailbox->count; i++) {
            list_rack(model, mailbox->letters[i].stacks, &list);
        }
        return list;
    }
    for (int rack = 0; rack < RACKS; rack++) {
        list_rack(model, model->holders[party].racks[rack], &list);
    }
    Rack *held;
    for (int i = 0; (held = next_held_rack(model, party, &i));) {
        list_rack(model, held, &list);
    }
    return list;
}

static bool is_untouched(const AgedStack *stack, const AgedStacks *present) {
    LIST_EACH (i, *present) {
        if (present->at[i].slot == stack->slot && present->at[i].digest == stack->digest) {
            return true;
        }
    }
    return false;
}

static void list_touched(const Model *model, int party, int item, LotAges *ages) {
    const AgedStacks *former = &model->agendas[party].aged;
    if (former->count == 0) {
        return;
    }
    const Upheaval *upheaval = upheaval_of(model, party);
    AgedStacks present =
        upheaval && upheaval->is_rewritten ? (AgedStacks){0} : list_aged(model, party);
    LIST_EACH (i, *former) {
        if (former->at[i].item == item && !is_untouched(&former->at[i], &present)) {
            LIST_ADD(*ages, former->at[i].age);
        }
    }
    free(present.at);
}

LotAge worst_age_touched(const Model *model, int item) {
    LotAges ages = {0};
    LIST_EACH (i, model->changed) {
        list_touched(model, model->changed.at[i], item, &ages);
    }
    for (int player = 0; player < PLAYERS; player++) {
        if (model->books.is_mailbox_changed[player]) {
            list_touched(model, FIRST_MAILBOX + player, item, &ages);
        }
    }
    LotAge worst = worst_of_ages(model, &ages);
    free(ages.at);
    return worst;
}
