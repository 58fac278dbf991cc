#include "edition.h"

#include "base/text.h"

#define ZOE_IN_FULL_WIDTH "\xef\xbd\x9a\xef\xbd\x8f\xef\xbd\x85"

const char *const HOLDER_NAMES[FIRST_PILE] = {
    "ann", "bob", "cy",   "Bob",   "eve",   "zoe",  ZOE_IN_FULL_WIDTH, "Zoe",   "ann", "barrel",
    "bin", "box", "cart", "crate", "hoard", "safe", "trunk",           "vault",
};

const char *const FOLDED_NAMES[PLAYERS] = {"ann", "bob", "cy", "bob", "eve", "zoe", "zoe", "zoe"};

const char *const ITEM_KEYS[ITEMS] = {
    "",    "arrow",  "block", "case", "coin", "helm",  "ingot",
    "ore", "potion", "relic", "ring", "sack", "sword",
};

const char *const RENAMED_KEYS[ITEMS] = {
    "",     "arrow2",  "block2", "case2", "coin2", "helm2",  "ingot2",
    "ore2", "potion2", "relic2", "ring2", "sack2", "sword2",
};

const char *const KIND_KEYS[KINDS] = {"consumable", "gear", "material", "finger"};
const char *const RACK_KEYS[RACKS] = {"bags",  "equipment", "keys",  "main",
                                      "pouch", "stash",     "cursor"};
const char *const OPEN_BAG_KEYS[BAG_PLACES] = {"bags/0", "bags/1"};
const char *const WORN_KEYS[NOT_WORN] = {"finger", "head", "weapon", "hand"};
const char *const LAYOUT_KEYS[ALL_LAYOUTS] = {"default", "scout", "trader", "furnace", "locker"};
const char *const FLAG_NAMES[FLAGS] = {"anvil",    "oven",        "mail",
                                       "no_trade", "shop:market", "shop:smith"};
const char *const SHOP_KEYS[SHOPS] = {"market", "smith"};
const char *const CONSUMER_NAMES[CONSUMERS] = {"effects", "quests", "scores"};

HolderName holder_name(int holder) {
    HolderName name;
    if (holder < FIRST_PILE) {
        slice_copy_text(slice_of(HOLDER_NAMES[holder]), name.text, sizeof name.text);
    } else {
        snprintf(name.text, sizeof name.text, "pile.%u", (uint16_t)(holder - FIRST_PILE + 1));
    }
    return name;
}

int key_index(const char *const *keys, int count, Slice key) {
    int index = 0;
    while (!slice_is(key, keys[index])) {
        index++;
        REQUIRE(index < count);
    }
    return index;
}

int holder_named(int64_t kind, Slice name) {
    int64_t number = 0;
    if (kind == OWNER_PLAYER) {
        return key_index(HOLDER_NAMES, PLAYERS, name);
    }
    if (slice_strip(&name, "pile.") && text_to_int(name, &number)) {
        REQUIRE(number > 0 && number <= HOLDERS - FIRST_PILE);
        return FIRST_PILE + (int)number - 1;
    }
    return PLAYERS + key_index(HOLDER_NAMES + PLAYERS, CHESTS, name);
}

const char *own_name_text(int name) {
    static const char *const OTHERS[OWN_NAMES - FIRST_ACCOUNT] = {"acct-1", "acct-2", ERASED_NAME};
    if (name >= FIRST_ACCOUNT) {
        return OTHERS[name - FIRST_ACCOUNT];
    }
    return name == NO_NAME ? "" : HOLDER_NAMES[name - FIRST_PLAYERS_NAME];
}

int own_name_of(Slice text) {
    int name = NO_NAME;
    while (text.size && !slice_is(text, own_name_text(name))) {
        name++;
        REQUIRE(name < OWN_NAMES);
    }
    return name;
}

const char *item_key_in(const Edition *edition, int item) {
    return edition->items[item].is_renamed ? RENAMED_KEYS[item] : ITEM_KEYS[item];
}

int item_keyed(Slice key) {
    for (int item = 1; key.size && item < ITEMS; item++) {
        if (key.data[0] == (uint8_t)ITEM_KEYS[item][0] &&
            (slice_is(key, ITEM_KEYS[item]) || slice_is(key, RENAMED_KEYS[item]))) {
            return item;
        }
    }
    return NO_ITEM;
}

int item_keyed_in(const Edition *edition, Slice key) {
    int item = item_keyed(key);
    return slice_is(key, item_key_in(edition, item)) ? item : NO_ITEM;
}

int item_numbered(const Edition *edition, int64_t id) {
    for (int item = 1; item < ITEMS; item++) {
        if (edition->items[item].exists && edition->items[item].id == id) {
            return item;
        }
    }
    return NO_ITEM;
}

int kinds_in(const Edition *edition) {
    int kinds = 0;
    for (int item = 1; item < ITEMS; item++) {
        kinds |= edition->items[item].kinds;
    }
    return kinds;
}

const BoxRule *box_rule_in(const LayoutRule *layout, int rack) {
    for (int i = 0; i < layout->box_count; i++) {
        if (layout->boxes[i].rack == rack) {
            return &layout->boxes[i];
        }
    }
    return NULL;
}

bool rule_has_name(const BoxRule *equipment, int name) {
    for (int i = 0; equipment && i < equipment->slots; i++) {
        if (equipment->names[i] == name) {
            return true;
        }
    }
    return false;
}
