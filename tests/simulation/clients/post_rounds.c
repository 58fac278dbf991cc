// Players seldom get a letter off by chance. So at times the game has them write to one of them for
// a while, and then may crowd or erase a writer, before the letters expire.
#include "moves.h"

enum { ROUND_ODDS = 5000, SHORT_ROUND = 16, LONG_ROUND = 90, CROWDING_SECONDS = 5 };
enum { CLAIMS = 20, CLAIMED_NUMBER_MAX = 24 };

static void await(Actor *actor, CofferRequest request) {
    actor_await(actor, (Awaited){request, .is_unpredictable = true});
}

static void begin_round(Actor *game, PostRound *round) {
    Random *random = &game->world->random;
    round->addressee = random_below(random, FIRST_STRANGER);
    round->writer = (round->addressee + 1) % (FIRST_STRANGER - 1);
    round->is_writers_alone = one_in(random, 3);
    round->letters_left = round->is_writers_alone ? LONG_ROUND : SHORT_ROUND;
    round->is_on = true;
    for (int player = 0; player < FIRST_STRANGER; player++) {
        const char *name = HOLDER_NAMES[player];
        await(game, coffer_allow_flag(game->client, FLAG_NAMES[AT_POST_BOX], name, 0));
        await(game, coffer_set_slot(game->client, coffer_player(name), NULL, 0,
                                    key_known_to(game->client, COIN),
                                    player == round->writer ? LONG_ROUND : SHORT_ROUND));
    }
}

static void end_round(Actor *game, PostRound *round) {
    CofferClient *client = game->client;
    const char *writer = HOLDER_NAMES[round->writer];
    int ending = round->is_writers_alone ? NOBODY : random_below(&game->world->random, 3);
    round->is_on = false;
    bool crowds = ending > 0;
    round->claims_left = crowds ? CLAIMS : 0;
    round->letters_left = crowds ? SHORT_ROUND : 0; // these pass the writer's, which must wait
    if (ending == 0) {
        await(game, coffer_erase(client, writer));
    }
    for (int i = 0; crowds && i < LETTERS_MAX / 2; i++) {
        await(game, coffer_mail_new_for(client, writer, NULL, key_known_to(client, ORE), 1,
                                        CROWDING_SECONDS));
    }
}

static CofferSlot find_largest_stack(const CofferClient *client) {
    CofferSlot largest = coffer_slot(COFFER_OWN, NULL, 0);
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(coffer_inventory(client, COFFER_OWN), c));
         c++) {
        for (int64_t i = 0; i < coffer_container_length(container); i++) {
            if (coffer_container_stack(container, i).count >
                coffer_confirmed(client, largest).count) {
                largest = coffer_slot(COFFER_OWN, coffer_container_key(container), i);
            }
        }
    }
    return largest;
}

void post_rounds_play(Actor *actor) {
    Random *random = &actor->world->random;
    PostRound *round = &actor->world->post_round;
    if (coffer_state(actor->client) != COFFER_READY) {
        return;
    }
    if (actor->player == NOBODY) {
        if (!round->is_on && one_in(random, ROUND_ODDS)) {
            begin_round(actor, round);
        } else if (round->is_on && round->letters_left == 0) {
            end_round(actor, round);
        }
        return;
    }
    if (actor->player == round->addressee && round->claims_left && one_in(random, 60)) {
        round->claims_left--;
        await(actor, coffer_claim(actor->client, random_between(random, 1, CLAIMED_NUMBER_MAX)));
    }
    bool writes = round->is_writers_alone ? actor->player == round->writer
                                          : actor->player != round->addressee;
    if (writes && round->letters_left && one_in(random, round->is_writers_alone ? 15 : 30)) {
        round->letters_left--;
        await(actor, coffer_mail_some(actor->client, HOLDER_NAMES[round->addressee], "hello",
                                      find_largest_stack(actor->client), 1));
    }
}
