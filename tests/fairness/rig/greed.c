#include "greed.h"

enum { SHUFFLED_SWORDS = 49, BELTED_SWORDS = 700, IN_FLIGHT = 128 };

static User join_plainly(World *world) {
    return world_join(world, GREEDY);
}

static User join_with_swords(World *world, const char *layout, int64_t swords) {
    CofferClient *game = world->game.client;
    coffer_set_layout(game, GREEDY, layout);
    coffer_add_exact(game, coffer_player(GREEDY), "sword", swords);
    coffer_create_chest(game, ARMOURY, NULL, swords, true);
    user_succeed_in_all(&world->game);
    User player = user_log_in(world->server, GREEDY, COFFER_PLAYER);
    user_succeed(&player, coffer_open(player.client, ARMOURY));
    return player;
}

static User join_to_haul(World *world) {
    return join_with_swords(world, "hoarder", HAULED_SWORDS);
}

static User join_to_shuffle(World *world) {
    return join_with_swords(world, "default", SHUFFLED_SWORDS);
}

static User join_to_belt(World *world) {
    User player = join_with_swords(world, "hoarder", BELTED_SWORDS);
    user_succeed(&world->game, coffer_follow(world->game.client, coffer_player(GREEDY)));
    return player;
}

static User join_at_a_post_box(World *world) {
    user_succeed(&world->game, coffer_allow_flag(world->game.client, "mail", GREEDY, 0));
    return world_join(world, GREEDY);
}

static void deposit_or_take(CofferClient *client, int64_t turn) {
    int64_t armoury = coffer_find_chest(client, ARMOURY);
    if (turn % 2 == 0) {
        coffer_deposit_all(client, armoury);
    } else {
        coffer_take_all(client, armoury);
    }
}

static void set_belt(CofferClient *client, int64_t turn) {
    coffer_set_belt(client, 0, coffer_main(turn % BELTED_SWORDS));
}

static void drop_a_coin(CofferClient *client, int64_t turn) {
    (void)turn;
    coffer_drop_some(client, coffer_main(0), 1);
}

static void use_the_wand(CofferClient *client, int64_t turn) {
    (void)turn;
    coffer_use(client, coffer_main(1));
}

static void mail_a_coin(CofferClient *client, int64_t turn) {
    (void)turn;
    coffer_mail_some(client, VICTIM, NULL, coffer_main(0), 1);
}

static void ask_or_cancel(CofferClient *client, int64_t turn) {
    if (turn % 2 == 0) {
        coffer_ask_trade(client, VICTIM);
    } else {
        coffer_cancel_trade(client);
    }
}

const Greed HAULING = {join_to_haul, deposit_or_take};
const Greed SHUFFLING = {join_to_shuffle, deposit_or_take};
const Greed BELTING = {join_to_belt, set_belt};
const Greed LITTERING = {join_plainly, drop_a_coin};
const Greed WAVING = {join_plainly, use_the_wand};
const Greed WRITING = {join_at_a_post_box, mail_a_coin};
const Greed PESTERING = {join_plainly, ask_or_cancel};

void greed_send(const Greed *greed, User *player, int64_t requests) {
    for (int64_t turn = 0; turn < requests; turn++) {
        greed->ask(player->client, turn);
    }
    user_poll(player);
}

int64_t greed_until_refused(const Greed *greed, User *player, int64_t most) {
    User before = *player;
    int64_t done = 0;
    while (done < most && player->refusals == before.refusals) {
        greed_send(greed, player, MIN_OF(IN_FLIGHT, most - done));
        user_await_pending(player, 0);
        done = player->successes - before.successes;
    }
    return done;
}
