// Makes up an actor's requests: mostly sensible ones, aimed at what it believes to be there.
#include "actor.h"
#include "editions.h"

// clang-format off
// Each move's usual weight for a player, and for the game.
#define MOVE_TABLE(X) \
    X(CLICK, 140, 1) X(RIGHT_CLICK, 80, 0) X(SHIFT, 100, 0) X(DOUBLE_CLICK, 50, 0) \
    X(DRAG, 60, 0) X(MOVE, 100, 0) X(MOVE_SOME, 60, 0) X(DISCARD, 20, 0) X(DISCARD_SOME, 20, 0) \
    X(SORT, 30, 0) X(TAKE_ALL, 20, 0) X(CRAFT, 40, 0) X(CRAFT_MAX, 20, 0) X(OPEN, 70, 1) \
    X(CLOSE, 12, 0) X(SYNC, 5, 5) X(VERIFY, 15, 5) X(ADD, 15, 300) X(ADD_EXACT, 3, 60) \
    X(REMOVE, 1, 100) X(SET_SLOT, 0, 100) X(CREATE_CHEST, 0, 90) X(DESTROY_CHEST, 0, 10) \
    X(DESTROY_CHEST_INTO, 0, 15) X(ALLOW, 1, 100) X(REVOKE, 0, 30) X(SET_PUBLIC, 0, 25) \
    X(KICK, 0, 2) X(ERASE, 0, 2) X(RELOAD, 0, 4) X(INSPECT, 1, 60) X(SUPPLY, 0, 10) X(ONLINE, 0, 10)
// clang-format on

typedef enum {
#define X(NAME, player, game) MOVE_##NAME,
    MOVE_TABLE(X)
#undef X
        MOVES
} Move;

_Static_assert((int)MOVES <= (int)MOVES_MAX, "an actor has a weight for each move");

static const int WEIGHTS[MOVES][2] = {
#define X(NAME, player, game) {player, game},
    MOVE_TABLE(X)
#undef X
};

// Everything that any move might need.
typedef struct {
    CofferSlot slots[5];
    size_t slot_count; // for a drag
    int64_t chest;     // a handle, or COFFER_OWN
    int holder;
    CofferOwner owner;
    const char *chest_name;
    const char *player_name;
    const char *item;
    const char *recipe;
    int64_t count;
    int64_t small; // 0 to 3
    bool flag;
} Choices;

// Actors that shun some moves and favour others reach states that an even mix does not.
void moves_choose_habits(Actor *actor) {
    static const int FACTORS[] = {0, 1, 1, 1, 1, 1, 2, 4};
    for (int move = 0; move < MOVES; move++) {
        actor->weights[move] =
            WEIGHTS[move][actor->player == NOBODY] * RANDOM_OF(&actor->world->random, FACTORS);
    }
    actor->weights[MOVE_SYNC]++;
}

static Move choose_move(Actor *actor) {
    int total = 0;
    for (int move = 0; move < MOVES; move++) {
        total += actor->weights[move];
    }
    int move = 0;
    for (int left = random_below(&actor->world->random, total); left >= actor->weights[move];) {
        left -= actor->weights[move++];
    }
    return (Move)move;
}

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
    return coffer_slot(inventory, key, random_below(random, key ? 3 : RACK_SLOTS));
}

static CofferSlot choose_slot(Actor *actor) {
    Random *random = &actor->world->random;
    int64_t handle = one_in(random, 3) ? choose_chest(actor) : COFFER_OWN;
    const CofferInventory *inventory = coffer_inventory(actor->client, handle);
    int64_t total = 0;
    for (size_t i = 0; coffer_container(inventory, i); i++) {
        total += coffer_container_length(coffer_container(inventory, i));
    }
    if (total == 0 || one_in(random, 40)) {
        return choose_any_slot(random, handle);
    }
    int64_t index = random_below(random, total);
    size_t at = 0;
    while (index >= coffer_container_length(coffer_container(inventory, at))) {
        index -= coffer_container_length(coffer_container(inventory, at++));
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

static void choose(Actor *actor, Move move, Choices *choices) {
    Random *random = &actor->world->random;
    choices->slot_count = move == MOVE_DRAG ? 1 + (size_t)random_below(random, 5) : 2;
    for (size_t i = 0; i < choices->slot_count; i++) {
        choices->slots[i] = choose_slot(actor);
    }
    choices->chest = choose_chest(actor);
    choices->player_name = HOLDER_NAMES[random_below(random, PLAYERS)];
    int chest = PLAYERS + random_below(random, CHESTS);
    choices->chest_name = HOLDER_NAMES[chest];
    choices->holder = random_below(random, one_in(random, 2) ? PLAYERS : HOLDERS);
    if (actor->player != NOBODY && !one_in(random, 8)) {
        choices->holder = actor->player;
    }
    choices->owner = (CofferOwner){choices->holder >= PLAYERS, HOLDER_NAMES[choices->holder]};
    choices->item = ITEM_KEYS[random_between(random, 1, ITEMS - 1)];
    choices->recipe = RANDOM_OF(random, ALL_RECIPES).key;
    choices->count = choose_count(random);
    choices->small = random_between(random, 0, LONGEST_RIGHT_SECONDS);
    choices->flag = one_in(random, 2);
}

static CofferRequest play(CofferClient *client, Move move, const Choices *c) {
    CofferSlot slot = c->slots[0];
    switch (move) {
    case MOVE_CLICK:
        return coffer_click(client, slot);
    case MOVE_RIGHT_CLICK:
        return coffer_right_click(client, slot);
    case MOVE_SHIFT:
        return coffer_shift_click(client, slot, c->flag ? c->chest : COFFER_OWN);
    case MOVE_DOUBLE_CLICK:
        return coffer_double_click(client, slot, c->flag ? c->chest : COFFER_OWN);
    case MOVE_DRAG:
        return coffer_drag(client, c->slots, c->slot_count, c->flag);
    case MOVE_MOVE:
        return coffer_move(client, slot, c->slots[1]);
    case MOVE_MOVE_SOME:
        return coffer_move_some(client, slot, c->slots[1], c->count);
    case MOVE_DISCARD:
        return coffer_discard(client, slot);
    case MOVE_DISCARD_SOME:
        return coffer_discard_some(client, slot, c->count);
    case MOVE_SORT:
        return coffer_sort(client, slot.inventory, slot.container);
    case MOVE_TAKE_ALL:
        return coffer_take_all(client, c->chest);
    case MOVE_CRAFT:
        return coffer_craft(client, c->recipe, c->count);
    case MOVE_CRAFT_MAX:
        return coffer_craft_max(client, c->recipe);
    case MOVE_OPEN:
        return coffer_open(client, c->chest_name);
    case MOVE_CLOSE:
        return coffer_close(client, c->chest);
    case MOVE_SYNC:
        return coffer_sync(client);
    default:
        REQUIRE(move == MOVE_VERIFY);
        return coffer_verify(client);
    }
}

static CofferRequest govern(CofferClient *client, Move move, const Choices *c) {
    switch (move) {
    case MOVE_ADD:
        return coffer_add(client, c->owner, c->item, c->count);
    case MOVE_ADD_EXACT:
        return coffer_add_exact(client, c->owner, c->item, c->count);
    case MOVE_REMOVE:
        return coffer_remove(client, c->owner, c->item, c->count);
    case MOVE_SET_SLOT:
        return coffer_set_slot(client, c->owner, c->slots[0].container, c->slots[0].index,
                               c->small ? c->item : NULL, c->count);
    case MOVE_CREATE_CHEST:
        return coffer_create_chest(client, c->chest_name, 2 * c->small + 1, c->flag);
    case MOVE_DESTROY_CHEST:
        return coffer_destroy_chest(client, c->chest_name, c->flag);
    case MOVE_DESTROY_CHEST_INTO:
        return coffer_destroy_chest_into(client, c->chest_name, c->owner);
    case MOVE_ALLOW:
        return coffer_allow(client, c->chest_name, c->player_name, c->small);
    case MOVE_REVOKE:
        return coffer_revoke(client, c->chest_name, c->player_name);
    case MOVE_SET_PUBLIC:
        return coffer_set_public(client, c->chest_name, c->flag);
    case MOVE_KICK:
        return coffer_kick(client, c->player_name);
    case MOVE_ERASE:
        return coffer_erase(client, c->player_name);
    case MOVE_RELOAD:
        return coffer_reload(client);
    case MOVE_INSPECT:
        return coffer_inspect(client, c->owner);
    case MOVE_SUPPLY:
        return coffer_supply(client, c->item);
    default:
        REQUIRE(move == MOVE_ONLINE);
        return coffer_online(client, c->flag ? c->player_name : NULL);
    }
}

// The game guards only with revisions that it has seen, since the model knows no others.
static void guard(Actor *actor, Move move, const Choices *choices) {
    if (actor->player != NOBODY) {
        int64_t handle = choices->slots[0].inventory;
        int64_t seen = coffer_inventory_revision(coffer_inventory(actor->client, handle));
        coffer_guard(actor->client, handle, seen + (choices->small == 0));
    } else if (move >= MOVE_ADD && move <= MOVE_ERASE) {
        int holder = choices->holder;
        if (move >= MOVE_KICK) {
            holder = holder_named(OWNER_PLAYER, slice_of(choices->player_name));
        } else if (move >= MOVE_CREATE_CHEST) {
            holder = holder_named(OWNER_CHEST, slice_of(choices->chest_name));
        }
        coffer_guard(actor->client, COFFER_OWN, actor->inspected_revisions[holder]);
    }
}

Awaited moves_make_one(Actor *actor) {
    Move move = choose_move(actor);
    Choices choices = {0};
    choose(actor, move, &choices);
    bool is_guarded = one_in(&actor->world->random, 20);
    if (is_guarded) {
        guard(actor, move, &choices);
    }
    CofferRequest request = (move < MOVE_ADD ? play : govern)(actor->client, move, &choices);
    return (Awaited){request, .verifies = move == MOVE_VERIFY,
                     .is_unpredictable = is_guarded || move >= MOVE_ADD};
}
