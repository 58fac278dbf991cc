// What can be said of a stack, wherever it lies.
#include "turn.h"

#include <string.h>

const ItemRule *rule_of(const Model *model, const Lot *lot) {
    return &model->edition->items[lot->item];
}

int lot_tag_count(const Lot *lot) {
    int count = 0;
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        count += lot->tags.of[tag] != 0;
    }
    return count;
}

int64_t lot_weight(const Model *model, const Lot *lot) {
    int64_t weight = lot->count * rule_of(model, lot)->weight;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        weight += lot_weight(model, &lot->contents->lots[i]);
    }
    return weight;
}

void lot_tally(const Lot *lot, int64_t sign, int64_t totals[ITEMS]) {
    totals[lot->item] += sign * lot->count;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        lot_tally(&lot->contents->lots[i], sign, totals);
    }
}

int64_t rack_units(const Rack *rack) {
    int64_t units = 0;
    for (int i = 0; rack && i < rack->used; i++) {
        units += rack->lots[i].count;
    }
    return units;
}

static bool have_equal_tags(const Lot *a, const Lot *b) {
    return memcmp(a->tags.of, b->tags.of, sizeof a->tags.of) == 0;
}

bool lots_are_equal(const Lot *a, const Lot *b) {
    return a->count == b->count && a->item == b->item && a->identity == b->identity &&
           a->marks == b->marks && a->is_turned == b->is_turned && have_equal_tags(a, b);
}

bool has_contents(const Lot *lot) {
    return rack_units(lot->contents) > 0;
}

bool lots_are_alike(const Model *model, const Lot *a, const Lot *b) {
    return a->item == b->item && !has_contents(a) && !has_contents(b) && have_equal_tags(a, b) &&
           (lot_tag_count(a) == 0 || rule_of(model, a)->merges_tags);
}

bool has_within(const Model *model, const Lot *lot, bool (*test)(const ItemRule *rule)) {
    bool has = test(rule_of(model, lot));
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        has |= has_within(model, &lot->contents->lots[i], test);
    }
    return has;
}

bool item_is_bound(const ItemRule *rule) {
    return rule->is_bound;
}

Lot new_units(const Model *model, Dose dose) {
    return (Lot){dose.count, .item = dose.item, .tags = model->edition->items[dose.item].tags};
}

Lot turned_over(const Model *model, Lot lot) {
    const ItemRule *rule = rule_of(model, &lot);
    lot.is_turned ^= rule->width != rule->height;
    return lot;
}

void give_identity(Model *model, Lot *lot) {
    if (lot->identity == 0 && (lot_tag_count(lot) || rule_of(model, lot)->max_stack == 1)) {
        REMEMBER(model, model->serials.count);
        LIST_ADD(model->serials, 0);
        lot->identity = (int)model->serials.count;
    }
}
