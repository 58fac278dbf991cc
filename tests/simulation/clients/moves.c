// Makes up an actor's requests.
#include "choices.h"

// With the players and the chests, that stays within what one player can watch.
enum { SHOWN_PILES_MAX = WATCHED_MAX - FIRST_PILE };

// clang-format off
// Each move's usual weight for a player, and for the game. The functions below rely on the order.
#define MOVE_TABLE(X) \
    X(CLICK, 140, 1) X(RIGHT_CLICK, 80, 0) X(SHIFT, 100, 0) X(DOUBLE_CLICK, 50, 0) \
    X(DRAG, 60, 0) X(MOVE, 120, 0) X(MOVE_SOME, 60, 0) X(DISCARD, 15, 0) X(DISCARD_SOME, 15, 0) \
    X(SORT, 30, 0) X(TAKE_ALL, 20, 0) X(CRAFT, 30, 0) X(CRAFT_MAX, 20, 0) X(OPEN, 70, 1) \
    X(CLOSE, 12, 0) X(SYNC, 5, 5) X(VERIFY, 15, 5) \
    X(MOVE_TURNED, 30, 0) X(TURN, 20, 0) X(USE, 25, 0) X(COMBINE, 60, 0) X(BELT, 35, 0) \
    X(UNBELT, 8, 0) X(PRESS, 35, 0) X(DROP, 6, 0) X(DROP_SOME, 6, 0) X(PICK_UP, 20, 0) \
    X(ADD, 25, 350) X(ADD_EXACT, 3, 60) X(REMOVE, 1, 80) X(SET_SLOT, 0, 100) X(SPEND, 0, 25) \
    X(SPEND_ALL, 0, 15) X(SET_TAG, 0, 40) X(CHANGE_TAG, 0, 70) X(IMPORT, 0, 20) X(SHOW, 0, 20) \
    X(CREATE_CHEST, 0, 90) X(DESTROY_CHEST, 0, 10) X(DESTROY_CHEST_INTO, 0, 15) X(ALLOW, 1, 100) \
    X(REVOKE, 0, 30) X(SET_PUBLIC, 0, 25) \
    X(KICK, 0, 2) X(ERASE, 0, 2) X(SET_LAYOUT, 0, 20) X(ALLOW_BANK, 0, 40) X(REVOKE_BANK, 0, 10) \
    X(HIDE, 0, 50) X(MAKE_PILE, 0, 25) X(LISTEN, 0, 10) X(CONFIRM, 0, 30) X(FORGET, 0, 4) \
    X(RELOAD, 0, 4) X(INSPECT, 1, 80) X(SUPPLY, 0, 10) X(ONLINE, 0, 10)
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

static CofferRequest click_about(CofferClient *client, Move move, const Choices *c) {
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
        return coffer_move(client, c->filled, c->slots[1]);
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
        return coffer_open(client, c->chest_name.text);
    case MOVE_CLOSE:
        return coffer_close(client, c->chest);
    case MOVE_SYNC:
        return coffer_sync(client);
    default:
        REQUIRE(move == MOVE_VERIFY);
        return coffer_verify(client);
    }
}

static CofferRequest handle_a_stack(CofferClient *client, Move move, const Choices *c) {
    switch (move) {
    case MOVE_MOVE_TURNED:
        return coffer_move_turned(client, c->filled, c->slots[1]);
    case MOVE_TURN:
        return coffer_turn(client, c->filled);
    case MOVE_USE:
        return coffer_use(client, c->filled);
    case MOVE_COMBINE:
        return coffer_combine(client, c->filled, c->slots[1]);
    case MOVE_BELT:
        return coffer_set_belt(client, c->small % BELT_PLACES, c->filled);
    case MOVE_UNBELT:
        return coffer_clear_belt(client, c->small);
    case MOVE_PRESS:
        return coffer_press(client, c->small % BELT_PLACES);
    case MOVE_DROP:
        return coffer_drop(client, c->filled);
    case MOVE_DROP_SOME:
        return coffer_drop_some(client, c->filled, c->count);
    default:
        REQUIRE(move == MOVE_PICK_UP);
        return coffer_pick_up(client, c->pile_name.text);
    }
}

static CofferRequest govern_owner(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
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
    case MOVE_SPEND:
        return coffer_spend(client, c->target, c->count);
    case MOVE_SPEND_ALL:
        return coffer_spend_all(client, c->target);
    case MOVE_SET_TAG:
        return coffer_set_tag(client, c->target, c->tag, c->small);
    case MOVE_CHANGE_TAG:
        return coffer_change_tag(client, c->target, c->tag, c->flag ? c->count : -c->small);
    case MOVE_IMPORT:
        return imports_make_one(actor, c->owner);
    default:
        REQUIRE(move == MOVE_SHOW);
        if (c->holder >= FIRST_PILE && actor->world->piles_shown++ >= SHOWN_PILES_MAX) {
            return coffer_hide(client, c->owner, c->player_name);
        }
        return coffer_show(client, c->owner, c->player_name);
    }
}

static CofferRequest govern_access(CofferClient *client, Move move, const Choices *c) {
    const char *chest = c->chest_name.text;
    switch (move) {
    case MOVE_CREATE_CHEST:
        return coffer_create_chest(client, chest, 2 * c->small + 1, c->flag);
    case MOVE_DESTROY_CHEST:
        return coffer_destroy_chest(client, chest, c->flag);
    case MOVE_DESTROY_CHEST_INTO:
        return coffer_destroy_chest_into(client, chest, c->owner);
    case MOVE_ALLOW:
        return coffer_allow(client, chest, c->player_name, c->small);
    case MOVE_REVOKE:
        return coffer_revoke(client, chest, c->player_name);
    case MOVE_SET_PUBLIC:
        return coffer_set_public(client, chest, c->flag);
    case MOVE_KICK:
        return coffer_kick(client, c->player_name);
    case MOVE_ERASE:
        return coffer_erase(client, c->player_name);
    case MOVE_SET_LAYOUT:
        return coffer_set_layout(client, c->player_name, c->layout);
    case MOVE_ALLOW_BANK:
        return coffer_allow_bank(client, c->player_name, c->bank, c->small);
    default:
        REQUIRE(move == MOVE_REVOKE_BANK);
        return coffer_revoke_bank(client, c->player_name, c->bank);
    }
}

static CofferRequest govern_world(const Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    const char *any_consumer = CONSUMER_NAMES[c->small < CONSUMERS ? c->small : actor->consumer];
    switch (move) {
    case MOVE_HIDE:
        return coffer_hide(client, c->owner, c->player_name);
    case MOVE_MAKE_PILE:
        return coffer_make_pile(client, c->item, c->count, c->small, c->flag);
    case MOVE_LISTEN:
        return coffer_listen(client, CONSUMER_NAMES[actor->consumer]);
    case MOVE_CONFIRM:
        return coffer_confirm(client, c->flag ? CONSUMER_NAMES[actor->consumer] : any_consumer,
                              actor->heard_event + (c->small == 0));
    case MOVE_FORGET:
        return coffer_forget_consumer(client, any_consumer);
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

static CofferRequest make(Actor *actor, Move move, const Choices *choices) {
    if (move < MOVE_ADD) {
        return (move < MOVE_MOVE_TURNED ? click_about : handle_a_stack)(actor->client, move,
                                                                        choices);
    }
    if (move < MOVE_CREATE_CHEST) {
        return govern_owner(actor, move, choices);
    }
    return move < MOVE_HIDE ? govern_access(actor->client, move, choices)
                            : govern_world(actor, move, choices);
}

// The game guards only with revisions that it has seen, since the model knows no others.
static void guard(Actor *actor, Move move, const Choices *choices) {
    if (actor->player != NOBODY) {
        int64_t handle = choices->slots[0].inventory;
        int64_t seen = coffer_inventory_revision(coffer_inventory(actor->client, handle));
        coffer_guard(actor->client, handle, seen + (choices->small == 0));
    } else if (move >= MOVE_ADD && move < MOVE_HIDE) {
        int holder = choices->holder;
        if (move >= MOVE_KICK) {
            holder = holder_named(OWNER_PLAYER, slice_of(choices->player_name));
        } else if (move >= MOVE_CREATE_CHEST) {
            holder = holder_named(OWNER_CHEST, slice_of(choices->chest_name.text));
        }
        coffer_guard(actor->client, COFFER_OWN,
                     holder < FIRST_PILE ? actor->inspected_revisions[holder] : 0);
    }
}

static void give_tags(Actor *actor) {
    TagValues values = choose_tags(&actor->world->random);
    CofferTag tags[TAG_NAMES];
    size_t count = 0;
    for (int tag = TAG_NAMES; tag-- > 0;) {
        if (values.of[tag]) {
            tags[count++] = (CofferTag){TAG_KEYS[tag], values.of[tag]};
        }
    }
    coffer_with_tags(actor->client, tags, count);
}

Awaited moves_make_one(Actor *actor) {
    Move move = choose_move(actor);
    Choices choices = {0};
    choose_all(actor, move == MOVE_DRAG, &choices);
    bool is_guarded = one_in(&actor->world->random, 20);
    if (is_guarded) {
        guard(actor, move, &choices);
    }
    if ((move == MOVE_ADD || move == MOVE_SET_SLOT || move == MOVE_MAKE_PILE) &&
        one_in(&actor->world->random, 5)) {
        give_tags(actor);
    }
    return (Awaited){make(actor, move, &choices), .verifies = move == MOVE_VERIFY,
                     .is_unpredictable = is_guarded || move >= MOVE_PICK_UP,
                     .makes_pile =
                         move == MOVE_DROP || move == MOVE_DROP_SOME || move == MOVE_MAKE_PILE};
}
