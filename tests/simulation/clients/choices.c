#include "choices.h"

#include "core.h"
#include "editions.h"

static int64_t choose_chest(Actor *actor) {
    Random *random = &actor->world->random;
    size_t count = 0;
    while (coffer_open_chest(actor->client, count) >= 0) {
        count++;
    }
    if (one_in(random, count ? 50 : 20)) {
        return actor->old_handle;
    }
    return count ? coffer_open_chest(actor->client, (size_t)random_below(random, (int64_t)count))
                 : COFFER_OWN;
}

static CofferSlot choose_any_slot(Random *random, int64_t inventory) {
    const char *key = one_in(random, 2) ? NULL : RANDOM_OF(random, RACK_KEYS);
    key = one_in(random, 10) ? RANDOM_OF(random, OPEN_BAG_KEYS) : key;
    return coffer_slot(inventory, key, random_below(random, key ? 3 : 8));
}

// A list offers one slot more than it uses, and a pile only its first few.
static int64_t reach_into(const CofferContainer *container) {
    int64_t length = coffer_container_length(container);
    return coffer_container_capacity(container) == PILE_SLOTS
               ? 4
               : length + (coffer_container_shape(container) == COFFER_LIST);
}

static CofferSlot choose_slot(Actor *actor) {
    Random *random = &actor->world->random;
    int64_t handle = one_in(random, 3) ? choose_chest(actor) : COFFER_OWN;
    const CofferInventory *inventory = coffer_inventory(actor->client, handle);
    int64_t total = 0;
    for (size_t i = 0; coffer_container(inventory, i); i++) {
        total += reach_into(coffer_container(inventory, i));
    }
    if (total == 0 || one_in(random, 40)) {
        return choose_any_slot(random, handle);
    }
    int64_t index = random_below(random, total);
    size_t at = 0;
    while (index >= reach_into(coffer_container(inventory, at))) {
        index -= reach_into(coffer_container(inventory, at++));
    }
    return coffer_slot(handle, coffer_container_key(coffer_container(inventory, at)), index);
}

static int64_t choose_count(Random *random) {
    static const int64_t CEILINGS[] = {1, 1, 2, 3, 3, 5, 9, 25};
    if (one_in(random, 100)) {
        return COUNT_MAX - random_below(random, 2);
    }
    int64_t ceiling = RANDOM_OF(random, CEILINGS);
    return random_between(random, 1, ceiling);
}

static CofferSlot choose_filled(Actor *actor, CofferSlot slot) {
    for (int tries = 0;
         actor->player != NOBODY && tries < 3 && !coffer_confirmed(actor->client, slot).item;
         tries++) {
        slot = choose_slot(actor);
    }
    return slot;
}

// Few values, so that equal tags meet; and at times all but one, so that the ninth is tried.
TagValues choose_tags(Random *random) {
    TagValues tags = {{0}};
    bool is_full = one_in(random, 5);
    for (int tag = 0; is_full && tag < TAG_NAMES; tag++) {
        tags.of[tag] = 1;
    }
    tags.of[WEAR] = random_below(random, 3);
    tags.of[CHARGE] = is_full ? 0 : random_below(random, 3);
    return tags;
}

static int choose_pile(Actor *actor) {
    int64_t number = actor->world->latest_pile + 1 - random_below(&actor->world->random, 5);
    return FIRST_PILE - 1 + (int)MAX_OF(number, 1);
}

static void choose_owner(Actor *actor, Choices *choices) {
    Random *random = &actor->world->random;
    int holder = random_below(random, one_in(random, 2) ? PLAYERS : FIRST_PILE);
    int64_t serial = one_in(random, 2) ? actor->inspected_serials[holder] : 0;
    holder = one_in(random, 20) ? choose_pile(actor) : holder;
    choices->holder = actor->player != NOBODY && !one_in(random, 8) ? actor->player : holder;
    choices->holder_name = holder_name(choices->holder);
    choices->owner = (CofferOwner){choices->holder >= PLAYERS, choices->holder_name.text};
    choices->target =
        serial ? coffer_by_serial(choices->owner, serial)
               : coffer_by_slot(choices->owner, choices->filled.container, choices->filled.index);
}

void choose_all(Actor *actor, bool is_drag, Choices *choices) {
    Random *random = &actor->world->random;
    choices->slot_count = is_drag ? 1 + (size_t)random_below(random, 5) : 2;
    for (size_t i = 0; i < choices->slot_count; i++) {
        choices->slots[i] = choose_slot(actor);
    }
    choices->filled = choose_filled(actor, choices->slots[0]);
    choices->chest = choose_chest(actor);
    choose_owner(actor, choices);
    choices->player_name = HOLDER_NAMES[random_below(random, PLAYERS)];
    int pile = choose_pile(actor);
    int chest = PLAYERS + random_below(random, CHESTS);
    choices->chest_name = holder_name(one_in(random, 10) ? pile : chest);
    choices->pile_name = holder_name(one_in(random, 20) ? chest : pile);
    choices->item = ITEM_KEYS[random_between(random, 1, ITEMS - 1)];
    choices->recipe = RANDOM_OF(random, ALL_RECIPES).key;
    choices->tag = TAG_KEYS[one_in(random, 2) ? WEAR : random_below(random, 3)];
    choices->bank = RACK_KEYS[one_in(random, 4) ? random_below(random, RACKS) : STASH];
    choices->layout = RANDOM_OF(random, LAYOUT_KEYS);
    choices->count = choose_count(random);
    choices->small = random_between(random, 0, LONGEST_RIGHT_SECONDS);
    choices->flag = one_in(random, 2);
}
