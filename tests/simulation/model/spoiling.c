// Stacks that spoil, one at a time: see "When a stack spoils" in docs/spoiling.md.
#include "turn.h"

// The first stack of a party to spoil.
typedef struct {
    int64_t due_ms;
    Rack *rack;
    Lot *at;
    bool is_in_bag;
} Perishing;

static void search_rack(const Model *model, Rack *rack, bool is_in_bag, Perishing *first) {
    for (int i = 0; rack && i < rack->used; i++) {
        Lot *lot = &rack->lots[i];
        bool is_ageing = lot->age.slowing && lot->age.slowing != SLOWING_STOPPED;
        if (is_ageing && rule_of(model, lot)->spoils_after && lot->age.time_ms < first->due_ms) {
            *first = (Perishing){lot->age.time_ms, rack, lot, is_in_bag};
        }
        search_rack(model, lot->contents, true, first);
    }
}

static Perishing first_to_spoil(Model *model, int party) {
    Perishing first = {NEVER_MS};
    if (party >= FIRST_MAILBOX) {
        const Mailbox *mailbox = &model->mailboxes[party - FIRST_MAILBOX];
        for (int i = 0; i < mailbox->count; i++) {
            search_rack(model, mailbox->letters[i].stacks, false, &first);
        }
        return first;
    }
    for (int rack = 0; rack < RACKS; rack++) {
        search_rack(model, model->holders[party].racks[rack], false, &first);
    }
    Rack *held;
    for (int i = 0; (held = next_held_rack(model, party, &i));) {
        search_rack(model, held, false, &first);
    }
    return first;
}

int64_t spoiling_due_ms(Model *model, int party) {
    int64_t due_ms = first_to_spoil(model, party).due_ms;
    bool is_pile = party >= FIRST_PILE && party < FIRST_MAILBOX;
    return is_pile && due_ms > model->holders[party].expires_ms ? NEVER_MS : due_ms;
}

static Lot product_of(const Model *model, const Lot *spoilt) {
    int item = rule_of(model, spoilt)->spoils_into;
    Lot product = new_units(model, (Dose){item, item == NO_ITEM ? 0 : spoilt->count});
    if (product.count == 0) {
        return product;
    }
    const ItemRule *rule = rule_of(model, &product);
    if (rule->spoils_after) {
        product.age = spoilt->age;
        product.age.time_ms += rule->spoils_after * 1000 * spoilt->age.slowing;
    }
    product.bound_to = spoilt->bound_to;
    product.is_turned = spoilt->is_turned && rule->width != rule->height;

    return product;
}

void spoil_what_is_due(Model *model, int party) {
    Perishing first = first_to_spoil(model, party);
    REQUIRE(first.at != NULL);
    Lot product = product_of(model, first.at);
    account_for(model, first.at, -1);
    account_for(model, &product, 1);
    note_rule(model, product.count ? RULE_SPOILT_INTO : RULE_SPOILT_AWAY, true);
    note_rule(model, RULE_SPOILT_IN_BAG, first.is_in_bag);
    if (party >= FIRST_MAILBOX) {
        note_rule(model, RULE_SPOILT_IN_LETTER, true);
        write_in_letter(model, party - FIRST_MAILBOX, first.at, product);
    } else {
        note_rule(model, RULE_SPOILT_IN_PILE, party >= FIRST_PILE);
        write_lot(model, party, first.rack, first.at, product);
    }
}

static void number_product(Model *model, Lot *at) {
    if (at->count && at->item != lot_as_it_was(model, at).item) {
        give_identity(model, at);
    }
    for (int i = 0; at->contents && i < at->contents->used; i++) {
        number_product(model, &at->contents->lots[i]);
    }
}

static void number_in_letters(Model *model, const Mailbox *mailbox) {
    KeptLetter *letters = letters_by_key(mailbox);
    for (int letter = 0; letter < mailbox->count; letter++) {
        for (int i = 0; i < letters[letter].stacks->used; i++) {
            number_product(model, &letters[letter].stacks->lots[i]);
        }
    }
    free(letters);
}

void number_products(Model *model, int party) {
    if (party >= FIRST_MAILBOX) {
        number_in_letters(model, &model->mailboxes[party - FIRST_MAILBOX]);
        return;
    }
    Boxes boxes;
    list_boxes_and_held(model, party, &boxes);
    EACH_BOX(box, boxes) {
        for (int i = 0; !box->outer && i < box_span(box); i++) {
            number_product(model, box_lot(box, i));
        }
    }
}

bool may_have_spoilt_in(Model *model, const Slot *slot, const Lot *lot) {
    for (int item = 1; item < ITEMS; item++) {
        Lot former = *lot;
        former.item = item;
        if (model->edition->items[item].spoils_into == lot->item &&
            (!check_whole(model, slot, &former) || may_have_spoilt_in(model, slot, &former))) {
            return true;
        }
    }
    return false;
}
