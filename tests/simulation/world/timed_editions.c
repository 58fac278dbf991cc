// Gives an edition what spoils, and where. A run lasts about 20 s, so all of it takes seconds.
#include "editions.h"

// What can spoil, each into nothing or into a later one, so that none comes back to itself.
static const int PERISHABLES[] = {BLOCK, SWORD, POTION, ORE, RING, ARROW, INGOT, HELM};

static bool may_become(const ItemRule *rule, const ItemRule *product) {
    return product->exists && product->width <= rule->width && product->height <= rule->height;
}

static void invent_spoiling(Edition *edition, Random *random, int64_t odds) {
    enum { COUNT = COUNT_OF(PERISHABLES), USUAL = 5 };
    for (int i = 0; i < COUNT; i++) {
        ItemRule *rule = &edition->items[PERISHABLES[i]];
        if (!rule->exists || (i < USUAL) == one_in(random, 2 * odds)) {
            continue;
        }
        rule->spoils_after = random_between(random, 1, 4);
        int later = (int)random_between(random, i + 1, COUNT);
        if (later < COUNT && may_become(rule, &edition->items[PERISHABLES[later]])) {
            rule->spoils_into = PERISHABLES[later];
        }
    }
}

static int invent_slowing(Random *random) {
    static const int SLOWINGS[] = {0, 0, 0, 0, 2, 3, 7, SLOWING_STOPPED};
    return RANDOM_OF(random, SLOWINGS);
}

static void invent_slowings(Edition *edition, Random *random) {
    for (ItemRule *rule = edition->items; rule < edition->items + ITEMS; rule++) {
        rule->opens.slowing = rule->opens.slots ? invent_slowing(random) : 0;
    }
    for (int layout = 0; layout < ALL_LAYOUTS; layout++) {
        for (int i = 0; i < edition->layouts[layout].box_count; i++) {
            edition->layouts[layout].boxes[i].slowing = invent_slowing(random);
        }
    }
}

void edition_add_time(Edition *edition, Random *random, int64_t odds, Timed timed) {
    if (timed.spoils) {
        invent_spoiling(edition, random, odds);
        invent_slowings(edition, random);
    }
}
