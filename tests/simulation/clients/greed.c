// A player who tries to use up what all share, in sprees, between ordinary moves. The model gives
// everyone else just the answers and goodbyes that their own shares earn.
#include "moves.h"

enum { SPREE_ODDS = 300, WINDOW = 8, BYSTANDERS_LETTERS = 6 };
enum { ADDRESSEE = FIRST_STRANGER - 1 }; // whose client claims no letters

static const int SPREE_LENGTHS[VICES] = {[VICE_DROPS] = 40, [VICE_USES] = 60,   [VICE_LETTERS] = 80,
                                         [VICE_ASKS] = 15,  [VICE_LOGINS] = 60, [VICE_BURSTS] = 1};

void greed_seize(Actor *actor) {
    actor->role = COFFER_CREATIVE_PLAYER; // so as never to run out of items
    actor->greed.is_on = true;
}

static void await(Actor *actor, CofferRequest request) {
    actor_await(actor, (Awaited){request, .is_unpredictable = true});
}

static CofferSlot any_stack(Actor *actor) {
    Choices choices = {0};
    choose_all(actor, false, NOBODY, &choices);
    return choices.filled;
}

// It makes one more, for next time.
static CofferSlot find_supplies(Actor *actor, int item) {
    CofferClient *client = actor->client;
    await(actor, coffer_add(client, coffer_player(HOLDER_NAMES[actor->player]),
                            key_known_to(client, item), 1));
    const CofferItem *wanted = coffer_find_item(client, key_known_to(client, item));
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(coffer_inventory(client, COFFER_OWN), c));
         c++) {
        for (int64_t i = 0; wanted && i < coffer_container_length(container); i++) {
            if (coffer_container_stack(container, i).item == wanted) {
                return coffer_slot(COFFER_OWN, coffer_container_key(container), i);
            }
        }
    }
    return any_stack(actor);
}

// Enough at once to make the connection a heavy one.
static void burst(Actor *actor) {
    for (int i = 0; i < ANSWER_WINDOW / 2; i++) {
        actor_await(actor, moves_make_one(actor));
    }
}

static void indulge(Actor *actor) {
    CofferClient *client = actor->client;
    switch (actor->greed.vice) {
    case VICE_DROPS:
        actor_await(actor, (Awaited){coffer_drop_some(client, find_supplies(actor, COIN), 1),
                                     .is_unpredictable = true, .makes_pile = true});
        break;
    case VICE_USES:
        await(actor, coffer_use(client, find_supplies(actor, POTION)));
        break;
    case VICE_LETTERS:
        await(actor, coffer_mail_some(client, HOLDER_NAMES[ADDRESSEE], NULL,
                                      find_supplies(actor, COIN), 1));
        break;
    case VICE_ASKS:
        await(actor, coffer_ask_trade(client, HOLDER_NAMES[(actor->player + 1) % FIRST_STRANGER]));
        await(actor, coffer_cancel_trade(client));
        break;
    case VICE_LOGINS:
        if (one_in(&actor->world->random, 2)) { // so that the server still has the old link
            network_stall(actor->world->network, &actor->peer);
        }
        coffer_reconnect(client);
        watch_events(actor, &(Expectation){0});
        break;
    default:
        burst(actor);
    }
}

// The game lets all send mail, and others write to the mailbox that has been flooded.
static void stand_by(Actor *actor) {
    World *world = actor->world;
    if (actor->player == NOBODY && world->needs_post_boxes) {
        world->needs_post_boxes = false;
        for (int player = 0; player < FIRST_STRANGER; player++) {
            await(actor, coffer_allow_flag(actor->client, FLAG_NAMES[AT_POST_BOX],
                                           HOLDER_NAMES[player], 0));
        }
    } else if (actor->player != NOBODY && world->letters_to_follow && one_in(&world->random, 20)) {
        world->letters_to_follow--;
        await(actor,
              coffer_mail_some(actor->client, HOLDER_NAMES[ADDRESSEE], NULL, any_stack(actor), 1));
    }
}

void greed_play(Actor *actor) {
    World *world = actor->world;
    Greed *greed = &actor->greed;
    if (coffer_state(actor->client) != COFFER_READY) {
        return;
    }
    if (!greed->is_on) {
        stand_by(actor);
    } else if (greed->left == 0 && one_in(&world->random, SPREE_ODDS)) {
        greed->vice = (Vice)random_below(&world->random, VICES);
        greed->left = SPREE_LENGTHS[greed->vice];
        world->needs_post_boxes |= greed->vice == VICE_LETTERS;
    } else if (greed->left && (greed->vice == VICE_LOGINS ||
                               coffer_pending(actor->client) < actor->window + WINDOW)) {
        indulge(actor);
        if (--greed->left == 0 && greed->vice == VICE_LETTERS) {
            world->letters_to_follow = BYSTANDERS_LETTERS;
        }
    }
}
