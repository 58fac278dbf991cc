#include "choices.h"

#include "dispatch/engine.h"
#include "editions.h"

static int64_t choose_chest(Actor *actor) {
    Random *random = &actor->world->random;
    size_t count = 0;
    while (coffer_opened(actor->client, count) >= 0) {
        count++;
    }
    if (one_in(random, count ? 50 : 20)) {
        return actor->old_handle;
    }
    // Most open chests are public, so it tries a little for one with a quota.
    int64_t chest = COFFER_OWN;
    for (int tries = 0; count && tries < 3; tries++) {
        chest = coffer_opened(actor->client, (size_t)random_below(random, (int64_t)count));
        if (count == 1 || coffer_permit(actor->client, chest, RACK_KEYS[MAIN]).quota) {
            break;
        }
    }
    return chest;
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
    int64_t ends[BOXES_MAX] = {0};
    int64_t total = 0;
    const CofferContainer *container;
    for (size_t i = 0; (container = coffer_container(inventory, i)); i++) {
        total += reach_into(container);
        ends[i] = total;
    }
    if (total == 0 || one_in(random, 40)) {
        return choose_any_slot(random, handle);
    }
    int64_t index = random_below(random, total);
    size_t at = 0;
    while (index >= ends[at]) {
        at++;
    }
    index -= at ? ends[at - 1] : 0;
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

// Few values, so that equal tags meet; and at times all but one, so that a 33rd is tried.
TagValues choose_tags(Random *random) {
    TagValues tags = {{0}};
    bool is_full = one_in(random, 5);
    for (int tag = 0; is_full && tag < TAG_NAMES; tag++) {
        tags.of[tag] = 1;
    }
    tags.of[WEAR] = is_full ? 1 : random_below(random, 4);
    tags.of[CHARGE] = is_full ? 0 : random_below(random, 3);
    return tags;
}

// Mostly two spellings of one value, so that they meet.
int choose_data(Random *random) {
    static const int USUAL[] = {DATA_HIGHER_ID,         DATA_HIGHER_ID_RESPELT, DATA_HIGHER_ID,
                                DATA_HIGHER_ID_RESPELT, DATA_LOWER_ID,          DATA_AXE,
                                DATA_AXE_ESCAPED};
    return one_in(random, 5) ? 1 + random_below(random, DATA_SPELLINGS - 1)
                             : RANDOM_OF(random, USUAL);
}

const char *choose_data_text(Random *random) {
    static const char *const ODD[] = {"null", "  \"axe\"\n", "{\"a\":1,\"a\":1}", "[1,]",
                                      "\"\\u0000\""};
    return one_in(random, 10) ? RANDOM_OF(random, ODD) : text_of_data(choose_data(random));
}

int choose_own_name(Random *random) {
    if (one_in(random, 2)) {
        return FIRST_ACCOUNT + one_in(random, 5);
    }
    return FIRST_PLAYERS_NAME + random_below(random, one_in(random, 5) ? PLAYERS : FIRST_STRANGER);
}

const char *choose_item_key(Actor *actor) {
    return key_known_to(actor->client, 1 + random_below(&actor->world->random, ITEMS - 1));
}

static int choose_pile(Actor *actor) {
    int64_t number = actor->world->latest_pile + 1 - random_below(&actor->world->random, 5);
    return FIRST_PILE - 1 + (int)MAX_OF(number, 1);
}

Slice choose_bytes(Random *random, size_t most) {
    static const uint8_t BYTES[NOTE_BYTES_MAX + 8] = {'a', 0, 0xff, 'b', '\n', 'c', 1, 'd'};
    size_t start = (size_t)random_below(random, 8);
    return (Slice){BYTES + start, one_in(random, 50) ? most : 1 + (size_t)random_below(random, 6)};
}

// Of what the game follows, it names a stack that is there. It draws alike either way, so that an
// order often comes out the same for two clients.
static CofferTarget choose_stack(Actor *actor, int holder, CofferOwner owner) {
    Random *random = &actor->world->random;
    CofferSlot any = choose_any_slot(random, COFFER_OWN);
    any = one_in(random, 4) ? coffer_slot(COFFER_OWN, NULL, 0) : any; // which is seldom empty
    bool by_serial = one_in(random, 2);
    int skipped = random_below(random, 8);
    int64_t serial = by_serial && holder < FIRST_PILE ? actor->inspected_serials[holder] : 0;
    CofferTarget target =
        serial ? coffer_by_serial(owner, serial) : coffer_by_slot(owner, any.container, any.index);
    const CofferInventory *followed = coffer_followed(actor->client, owner);
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(followed, c)); c++) {
        for (int64_t i = 0; skipped >= 0 && i < coffer_container_length(container); i++) {
            CofferStack stack = coffer_container_stack(container, i);
            if (stack.item) {
                target = by_serial && stack.serial
                             ? coffer_by_serial(owner, stack.serial)
                             : coffer_by_slot(owner, coffer_container_key(container), i);
                skipped--;
            }
        }
    }
    return target;
}

static CofferTarget choose_part(Random *random, CofferTarget stack) {
    CofferSlot any = choose_any_slot(random, COFFER_OWN);
    CofferTarget parts[] = {stack,
                            coffer_by_slot(stack.owner, any.container, any.index),
                            coffer_by_container(stack.owner, any.container),
                            coffer_by_container(stack.owner, stack.container),
                            coffer_all_of(stack.owner),
                            coffer_all_of(stack.owner)};
    return RANDOM_OF(random, parts);
}

static int choose_stranger(Random *random) {
    return FIRST_STRANGER + random_below(random, STRANGERS);
}

static int choose_player(Random *random) {
    return one_in(random, 10) ? choose_stranger(random) : random_below(random, FIRST_STRANGER);
}

static int choose_holder(Actor *actor) {
    Random *random = &actor->world->random;
    int holder = one_in(random, 3) ? PLAYERS + random_below(random, CHESTS) : choose_player(random);
    return one_in(random, 20) ? choose_pile(actor) : holder;
}

static void choose_targets(Actor *actor, int focus, Choices *choices) {
    Random *random = &actor->world->random;
    int holder = focus == NOBODY ? choose_holder(actor) : focus;
    choices->holder = actor->player != NOBODY && !one_in(random, 8) ? actor->player : holder;
    choices->holder_name = holder_name(choices->holder);
    choices->owner = (CofferOwner){choices->holder >= PLAYERS, choices->holder_name.text};
    choices->stack = choose_stack(actor, choices->holder, choices->owner);
    choices->part = choose_part(random, choices->stack);
    int other = one_in(random, 3) ? choices->holder : choose_holder(actor);
    choices->other_name = holder_name(other);
    choices->destination = choose_part(
        random,
        choose_stack(actor, other, (CofferOwner){other >= PLAYERS, choices->other_name.text}));
}

static void choose_names(Actor *actor, int focus, Choices *choices) {
    Random *random = &actor->world->random;
    int player = choose_player(random);
    int pile = focus >= FIRST_PILE ? focus : choose_pile(actor);
    int chest = focus >= PLAYERS ? focus : PLAYERS + random_below(random, CHESTS);
    choices->player_name = HOLDER_NAMES[focus != NOBODY && focus < PLAYERS ? focus : player];
    choices->stranger_name = HOLDER_NAMES[choose_stranger(random)];
    choices->chest_name = holder_name(one_in(random, 10) ? pile : chest);
    choices->pile_name = holder_name(one_in(random, 20) ? chest : pile);
    choices->item = choose_item_key(actor);
    choices->recipe = RANDOM_OF(random, ALL_RECIPES).key;
    choices->kind = RANDOM_OF(random, KIND_KEYS);
    choices->tag = TAG_KEYS[one_in(random, 2) ? WEAR : random_below(random, 3)];
    choices->data = one_in(random, 4) ? NULL : choose_data_text(random);
    choices->own_name = one_in(random, 4) ? NULL : own_name_text(choose_own_name(random));
    choices->bank = RACK_KEYS[one_in(random, 4) ? random_below(random, RACKS) : STASH];
    choices->layout = LAYOUT_KEYS[random_below(random, one_in(random, 10) ? ALL_LAYOUTS : LAYOUTS)];
    int layout = (int)random_between(random, one_in(random, 10) ? 0 : LAYOUTS, ALL_LAYOUTS - 1);
    choices->chest_layout = one_in(random, 5) ? NULL : LAYOUT_KEYS[layout];
    int flag = random_below(random, FLAGS);
    choices->flag_name = FLAG_NAMES[flag == NO_TRADE && !one_in(random, 6) ? AT_POST_BOX : flag];
}

void choose_all(Actor *actor, bool is_drag, int focus, Choices *choices) {
    Random *random = &actor->world->random;
    choices->slot_count = is_drag ? 1 + (size_t)random_below(random, 5) : 2;
    for (size_t i = 0; i < choices->slot_count; i++) {
        choices->slots[i] = choose_slot(actor);
    }
    choices->filled = choose_filled(actor, choices->slots[0]);
    choices->chest = choose_chest(actor);
    choose_targets(actor, focus, choices);
    choose_names(actor, focus, choices);
    choices->aim = one_in(random, 2) ? choose_bytes(random, AIM_BYTES_MAX) : (Slice){0};
    choices->count = choose_count(random);
    choices->table = LOOT_TABLE_KEYS[1 + random_below(random, LOOT_TABLES - 1)];
    choices->rolls = choices->count < COUNT_MAX - 1 ? MIN_OF(choices->count, 3) : choices->count;
    choices->small = random_between(random, 0, LONGEST_RIGHT_SECONDS);
    choices->recent_event = MAX_OF(actor->heard_event + 1 - choices->small * choices->small, 0);
    choices->flag = one_in(random, 2);
}
