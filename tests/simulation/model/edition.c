#include "edition.h"

const char *const HOLDER_NAMES[HOLDERS] = {
    "ann", "bob",  "cy",    "dee",   "eve",  "ann",   "barrel", "bin",
    "box", "cart", "crate", "hoard", "safe", "trunk", "vault",
};

const char *const ITEM_KEYS[ITEMS] = {
    "", "arrow", "block", "coin", "helm", "ingot", "ore", "relic", "ring", "sword",
};

const char *const RACK_KEYS[RACKS + 1] = {
    "bag",   "equipment:finger", "equipment:hand", "equipment:head", "main",
    "pouch", "cursor",           "equipment",
};

int holder_named(int64_t kind, Slice name) {
    int holder = kind == OWNER_CHEST ? PLAYERS : 0;
    int last = (kind == OWNER_CHEST ? HOLDERS : PLAYERS) - 1;
    while (!slice_is(name, HOLDER_NAMES[holder])) {
        REQUIRE(holder < last);
        holder++;
    }
    return holder;
}

int64_t item_keyed(Slice key) {
    for (int64_t item = 1; item < ITEMS; item++) {
        if (slice_is(key, ITEM_KEYS[item])) {
            return item;
        }
    }
    return NO_ITEM;
}

int64_t item_numbered(const Edition *edition, int64_t id) {
    for (int64_t item = 1; item < ITEMS; item++) {
        if (edition->items[item].exists && edition->items[item].id == id) {
            return item;
        }
    }
    return NO_ITEM;
}
