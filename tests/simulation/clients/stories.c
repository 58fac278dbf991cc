// Batches whose steps build on each other, to reach what steps that are chosen apart seldom do.
#include "moves.h"

// No other chest has more slots than a pile.
static void spill_much(Actor *actor) {
    Random *random = &actor->world->random;
    CofferClient *client = actor->client;
    const char *chest = HOLDER_NAMES[PLAYERS + random_below(random, CHESTS)];
    coffer_create_chest(client, chest, NULL, 2 * PILE_SLOTS, false);
    coffer_add(client, coffer_chest(chest), key_known_to(client, SWORD),
               PILE_SLOTS + random_below(random, 4));
    coffer_spill(client, coffer_all_of(coffer_chest(chest)), 1);
    coffer_destroy_chest(client, chest, false);
}

// The later steps meet a player whom the first has made.
static void make_namesakes(Actor *actor) {
    int first = random_below(&actor->world->random, STRANGERS);
    for (int i = 0; i < STRANGERS; i++) {
        const char *name = HOLDER_NAMES[FIRST_STRANGER + (first + i) % STRANGERS];
        coffer_add(actor->client, coffer_player(name), key_known_to(actor->client, ORE), 1);
    }
}

// Makes one stack, changes it, and perhaps sends it away.
static void tell_a_life(Actor *actor, Choices *c) {
    static const Move CHANGES[] = {MOVE_SET_TAG, MOVE_CHANGE_TAG, MOVE_SET_DATA, MOVE_BIND,
                                   MOVE_BIND};
    static const Move ENDS[] = {MOVE_TRANSFER, MOVE_TRANSFER, MOVE_TRANSFER_SOME, MOVE_MAIL_FROM,
                                MOVE_ADD};
    Random *random = &actor->world->random;
    c->stack = c->part = coffer_by_slot(c->owner, NULL, 0);
    c->destination = coffer_all_of(c->destination.owner);
    c->count = 1;
    c->tag = TAG_KEYS[c->flag ? CHARGE : WEAR];
    give_details(actor, MOVE_SET_SLOT);
    coffer_set_slot(actor->client, c->owner, NULL, 0, c->item, 1 + c->flag);
    call_for_move(actor, RANDOM_OF(random, CHANGES), c);
    if (one_in(random, 2)) {
        call_for_move(actor, RANDOM_OF(random, ENDS), c);
    }
}

// It arrives if the two share an account.
static void pass_on_bound(Actor *actor, const Choices *c) {
    CofferTarget stack = coffer_by_slot(coffer_player(c->player_name), NULL, 0);
    coffer_bind(actor->client, stack, NULL);
    coffer_transfer(actor->client, stack, coffer_all_of(c->owner));
}

// Of an item that merges or of one that does not, the second stack meets the first.
static void make_siblings(Actor *actor, const Choices *c) {
    Random *random = &actor->world->random;
    const char *item = key_known_to(actor->client, c->flag ? POTION : SWORD);
    for (int slot = 0; slot < 2; slot++) {
        if (c->flag || slot == 0) {
            coffer_with_data(actor->client, text_of_data(choose_data(random)));
        }
        coffer_set_slot(actor->client, c->owner, NULL, slot, item, 1);
    }
    if (c->flag) {
        coffer_transfer(actor->client, coffer_by_slot(c->owner, NULL, 1),
                        coffer_by_slot(c->owner, NULL, 0));
    } else {
        coffer_remove(actor->client, c->owner, item, 1);
    }
}

// The bag that it replaces is destroyed with its contents.
static void pack_a_bag(Actor *actor, const Choices *c) {
    CofferClient *client = actor->client;
    CofferOwner player = coffer_player(c->player_name);
    CofferTarget inside = coffer_by_slot(player, OPEN_BAG_KEYS[0], 0);
    coffer_set_slot(client, player, RACK_KEYS[BAGS], 0, key_known_to(client, SACK), 1);
    give_details(actor, MOVE_SET_SLOT);
    coffer_set_slot(client, player, inside.container, 0,
                    c->flag ? key_known_to(client, BLOCK) : c->item, 1);
    coffer_unbind(client, inside);
    if (c->small < 2) {
        coffer_transfer(client, coffer_by_slot(player, RACK_KEYS[BAGS], 0),
                        coffer_all_of(c->owner));
    }
}

Awaited stories_tell_one(Actor *actor, Move move) {
    Choices choices = {0};
    choose_all(actor, false, NOBODY, &choices);
    coffer_begin_batch(actor->client);
    switch (move) {
    case MOVE_LARGE_SPILL:
        spill_much(actor);
        break;
    case MOVE_GUILD:
        guilds_found_one(actor, &choices);
        break;
    case MOVE_NAMESAKES:
        make_namesakes(actor);
        break;
    case MOVE_LIFE:
        tell_a_life(actor, &choices);
        break;
    case MOVE_HEIRLOOM:
        pass_on_bound(actor, &choices);
        break;
    case MOVE_SIBLINGS:
        make_siblings(actor, &choices);
        break;
    default:
        REQUIRE(move == MOVE_PACKED_BAG);
        pack_a_bag(actor, &choices);
    }
    return (Awaited){coffer_send_batch(actor->client), .is_unpredictable = true,
                     .spilling_step = move == MOVE_LARGE_SPILL ? 3 : 0};
}
