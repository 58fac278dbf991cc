// What can be said of a stack, wherever it lies.
#include "turn.h"

const ItemRule *rule_of(const Model *model, const Lot *lot) {
    return &model->edition->items[lot->item];
}

bool is_plain(const Lot *lot) {
    return !lot->data && tags_are_equal(&lot->tags, &(TagValues){{0}});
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

bool have_equal_traits(const Lot *a, const Lot *b) {
    return a->bound_to == b->bound_to && tags_are_equal(&a->tags, &b->tags) &&
           value_of_data(a->data) == value_of_data(b->data);
}

bool lots_are_equal(const Lot *a, const Lot *b) {
    return a->count == b->count && a->item == b->item && a->identity == b->identity &&
           a->marks == b->marks && a->is_turned == b->is_turned && a->data == b->data &&
           a->age.time_ms == b->age.time_ms && a->age.slowing == b->age.slowing &&
           have_equal_traits(a, b);
}

uint64_t lot_digest(const Lot *lot) {
    int64_t numbers[] = {lot->count, lot->item,     lot->identity,    lot->is_turned,
                         lot->data,  lot->bound_to, lot->age.time_ms, lot->age.slowing};
    uint64_t digest =
        (uint64_t)bytes_digest((Slice){(const uint8_t *)numbers, sizeof numbers}) +
        3 * (uint64_t)bytes_digest((Slice){(const uint8_t *)&lot->tags, sizeof lot->tags});
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        const Lot *inner = &lot->contents->lots[i];
        digest += inner->count ? lot_digest(inner) * (uint64_t)(2 * i + 5) : 0;
    }
    return digest;
}

bool has_contents(const Lot *lot) {
    return rack_units(lot->contents) > 0;
}

bool lots_are_alike(const Model *model, const Lot *a, const Lot *b) {
    return a->item == b->item && !has_contents(a) && !has_contents(b) && have_equal_traits(a, b) &&
           (is_plain(a) || rule_of(model, a)->merges_tags);
}

bool has_within(const Model *model, const Lot *lot,
                bool (*test)(const Model *model, const Lot *lot)) {
    bool has = test(model, lot);
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        has |= has_within(model, &lot->contents->lots[i], test);
    }
    return has;
}

int depth_of(const Lot *lot) {
    int depth = 0;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        const Lot *inner = &lot->contents->lots[i];
        int through = inner->count ? 1 + depth_of(inner) : 0;
        depth = MAX_OF(depth, through);
    }
    return depth;
}

void lower_to_max_tags(const Model *model, Lot *lot) {
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        int32_t most = rule_of(model, lot)->max_tags.of[tag];
        lot->tags.of[tag] = most ? MIN_OF(lot->tags.of[tag], most) : lot->tags.of[tag];
    }
}

bool exceeds_max_tags(const Model *model, const Lot *lot) {
    Lot lowered = *lot;
    lower_to_max_tags(model, &lowered);
    return !tags_are_equal(&lowered.tags, &lot->tags);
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
    if (lot->identity == 0 && (!is_plain(lot) || rule_of(model, lot)->max_stack == 1)) {
        REMEMBER(model, model->serials.count);
        LIST_ADD(model->serials, 0);
        lot->identity = (int)model->serials.count;
    }
}

void drop_needless_identity(const Model *model, Lot *lot, const Lot *before) {
    const ItemRule *rule = rule_of(model, lot);
    if (!is_plain(before) && is_plain(lot) && rule->exists && rule->max_stack > 1) {
        lot->identity = 0;
    }
}
