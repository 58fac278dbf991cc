// Makes up an actor's requests, with their options.
#include "moves.h"

#include "dispatch/engine.h"

enum { PLAYER_MOVE, GAME_MOVE, FOR_STEP, WEIGHINGS };

static const int WEIGHTS[WEIGHINGS][MOVES] = {
#define X(NAME, player, game, step)                                                                \
    [PLAYER_MOVE][MOVE_##NAME] = (player), [GAME_MOVE][MOVE_##NAME] = (game),                      \
    [FOR_STEP][MOVE_##NAME] = (step),
    MOVE_TABLE(X)
#undef X
};

// Actors that shun some moves and favour others reach states that an even mix does not.
void moves_choose_habits(Actor *actor) {
    static const int FACTORS[] = {0, 1, 1, 1, 1, 1, 2, 4};
    for (int move = 0; move < MOVES; move++) {
        actor->weights[move] = WEIGHTS[actor->player == NOBODY ? GAME_MOVE : PLAYER_MOVE][move] *
                               RANDOM_OF(&actor->world->random, FACTORS);
    }
    actor->weights[MOVE_SYNC]++;
}

static Move choose_move(Random *random, const int weights[MOVES]) {
    int total = 0;
    for (int move = 0; move < MOVES; move++) {
        total += weights[move];
    }
    int move = 0;
    for (int left = random_below(random, total); left >= weights[move];) {
        left -= weights[move++];
    }
    return (Move)move;
}

// The game guards only with revisions that it has seen, since the model knows no others.
static int64_t revision_seen(const Actor *actor, int holder) {
    HolderName name = holder_name(holder);
    const CofferInventory *followed =
        coffer_followed(actor->client, (CofferOwner){holder >= PLAYERS, name.text});
    if (followed) {
        return coffer_inventory_revision(followed);
    }
    return holder < FIRST_PILE ? actor->inspected_revisions[holder] : 0;
}

static void guard(Actor *actor, Move move, const Choices *choices) {
    if (actor->player != NOBODY) {
        int64_t handle = choices->slots[0].inventory;
        int64_t seen = coffer_inventory_revision(coffer_inventory(actor->client, handle));
        coffer_guard(actor->client, handle, seen + (choices->small == 0));
    } else if ((move >= MOVE_ADD && move < MOVE_HIDE && move != MOVE_IMPORT_EXPORT) ||
               move == MOVE_COLLECT || move == MOVE_ROLL_LETTER || move == MOVE_MAIL_NEW ||
               move == MOVE_MAIL_FROM) {
        int holder = choices->holder;
        if (move == MOVE_COLLECT) {
            holder = holder_named(OWNER_CHEST, slice_of(choices->pile_name.text));
        } else if (move == MOVE_ERASE_STRANGER) {
            holder = holder_named(OWNER_PLAYER, slice_of(choices->stranger_name));
        } else if (move >= MOVE_KICK && move != MOVE_MAIL_FROM) {
            holder = holder_named(OWNER_PLAYER, slice_of(choices->player_name));
        } else if (move >= MOVE_CREATE_CHEST && move < MOVE_KICK) {
            holder = holder_named(OWNER_CHEST, slice_of(choices->chest_name.text));
        }
        coffer_guard(actor->client, COFFER_OWN, revision_seen(actor, holder));
    }
}

static void give_tags(Actor *actor) {
    TagValues values = choose_tags(&actor->world->random);
    TagList list;
    tags_spell_out(&values, &list);
    CofferTag tags[COUNT_OF(list.at)];
    for (size_t i = 0; i < list.count; i++) { // backwards, since the library must sort them
        tags[list.count - 1 - i] =
            (CofferTag){(const char *)list.at[i].name.data, list.at[i].value};
    }
    coffer_with_tags(actor->client, tags, list.count);
}

static void give_filter(Actor *actor) {
    Random *random = &actor->world->random;
    if (one_in(random, 2)) {
        coffer_keep_bound(actor->client);
    }
    while (one_in(random, 4)) {
        coffer_keep(actor->client, choose_item_key(actor));
    }
    if (one_in(random, 4)) {
        coffer_keep(actor->client, RANDOM_OF(random, KIND_KEYS));
    }
}

void give_details(Actor *actor, Move move) {
    Random *random = &actor->world->random;
    bool makes_units = move == MOVE_ADD || move == MOVE_ADD_TO || move == MOVE_SET_SLOT ||
                       move == MOVE_MAKE_PILE || move == MOVE_MAIL_NEW || move == MOVE_MAIL_ALL;
    if (makes_units && one_in(random, 5)) {
        give_tags(actor);
    }
    if (makes_units && one_in(random, 5)) {
        coffer_with_data(actor->client, choose_data_text(random));
    }
    if ((move >= MOVE_TRANSFER && move <= MOVE_SPILL) || move == MOVE_MAIL_FROM) {
        give_filter(actor);
    }
    bool gives_right = move == MOVE_ALLOW || move == MOVE_ALLOW_BANK || move == MOVE_ALLOW_FLAG ||
                       move == MOVE_ALLOW_ONLY || move == MOVE_ALLOW_GROUP ||
                       move == MOVE_JOIN_GROUP;
    if (gives_right && one_in(random, 2)) {
        coffer_with_session(actor->client);
    }
}

static Tuning tuning_of(Move move) {
    switch (move) {
    case MOVE_HEAR_NEWS:
        return TUNING_NEWS;
    case MOVE_LISTEN:
        return TUNING_EVENTS;
    case MOVE_REPLAY:
        return TUNING_REPLAY;
    case MOVE_FORGET:
        return TUNING_FORGET;
    default:
        return TUNING_NONE;
    }
}

// `whims` decides what a key does not cover.
static Awaited make_operation(Actor *actor, Move move, int focus, Random *whims) {
    Choices choices = {0};
    choose_all(actor, move == MOVE_DRAG, focus, &choices);
    bool is_guarded = one_in(whims, focus == NOBODY ? 20 : 8);
    if (is_guarded) {
        guard(actor, move, &choices);
    }
    give_details(actor, move);
    return (Awaited){call_for_move(actor, move, &choices),
                     .verifies = move == MOVE_VERIFY,
                     .is_unpredictable = is_guarded || move >= MOVE_PICK_UP,
                     .makes_pile = move == MOVE_DROP || move == MOVE_DROP_SOME ||
                                   move == MOVE_MAKE_PILE || move == MOVE_ROLL_PILE ||
                                   move == MOVE_SPILL,
                     .mails_stranger = move == MOVE_MAIL && choices.flag,
                     .follows = move == MOVE_FOLLOW && choices.holder < FIRST_PILE,
                     .holder = choices.holder,
                     .tuning = tuning_of(move),
                     .replays_after = choices.recent_event,
                     .sync_link = move == MOVE_SYNC || move == MOVE_VERIFY ? actor->peer.link : 0};
}

// Steps are often about the same holder, so that each meets what the one before it did.
static Awaited make_batch(Actor *actor, Random *whims) {
    Random *random = &actor->world->random;
    int focus = NOBODY;
    coffer_begin_batch(actor->client);
    for (int left = random_below(random, STEPS_MAX); left >= 0; left--) {
        Move move = choose_move(random, WEIGHTS[FOR_STEP]);
        Awaited step = make_operation(actor, move, one_in(random, 3) ? NOBODY : focus, whims);
        focus = step.makes_pile ? FIRST_PILE + (int)actor->world->latest_pile : step.holder;
    }
    return (Awaited){coffer_send_batch(actor->client), .is_unpredictable = true};
}

static Awaited make(Actor *actor, const int weights[MOVES], Random *whims) {
    Move move = choose_move(&actor->world->random, weights);
    if (move > MOVE_BATCH) {
        return stories_tell_one(actor, move);
    }
    return move == MOVE_BATCH ? make_batch(actor, whims)
                              : make_operation(actor, move, NOBODY, whims);
}

// What an order asks for follows from its number, so every client that tries it asks much the same.
static Awaited make_order(Actor *actor) {
    World *world = actor->world;
    world->latest_order += one_in(&world->random, 3);
    int64_t age =
        random_below(&world->random, one_in(&world->random, 4) ? world->latest_order + 1 : 4);
    int64_t order = MAX_OF(world->latest_order - age, 0);
    char key[32];
    snprintf(key, sizeof key, "order.%" PRId64, order);
    coffer_with_key(actor->client, key);

    Random whims = world->random;
    world->random = (Random){world->order_seed + (uint64_t)order};
    Awaited awaited = make(actor, WEIGHTS[GAME_MOVE], &whims);
    world->random = whims;
    return awaited;
}

static Awaited make_with_options(Actor *actor) {
    Random *random = &actor->world->random;
    bool is_game = actor->player == NOBODY;
    if (one_in(random, is_game ? 15 : 500)) {
        Slice note = choose_bytes(random, NOTE_BYTES_MAX);
        coffer_with_note(actor->client, note.data, note.size);
    }
    if (one_in(random, is_game ? 15 : 500)) {
        coffer_allow_similar_name(actor->client);
    }
    if (one_in(random, is_game ? 7 : 500)) {
        return make_order(actor);
    }
    Move trading = choose_trading_move(actor);
    if (trading != MOVES) {
        return make_operation(actor, trading, NOBODY, random);
    }
    const int *others = WEIGHTS[is_game ? PLAYER_MOVE : GAME_MOVE];
    return make(actor, one_in(random, 80) ? others : actor->weights, random);
}

Awaited moves_make_one(Actor *actor) {
    if (actor->pile_to_inspect) {
        HolderName pile = holder_name(actor->pile_to_inspect);
        actor->pile_to_inspect = 0;
        return (Awaited){coffer_inspect(actor->client, coffer_chest(pile.text))};
    }
    if (!one_in(&actor->world->random, 20)) {
        return make_with_options(actor);
    }
    coffer_dry_run(actor->client);
    Awaited awaited = make_with_options(actor);
    awaited.tuning = TUNING_NONE; // a dry run must leave the listening as it is
    return awaited;
}
