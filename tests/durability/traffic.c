#include "traffic.h"

#include "cmocka_all.h"
#include "os/file.h"
#include "test_client.h"

enum { STONE = 1000000000, GOLD_SLOT = 1, STONE_SLOT = 0 };

#define CATALOG                                                                                    \
    "{\"items\":[{\"key\":\"gold\",\"max_stack\":2147483647},"                                     \
    "{\"key\":\"stone\",\"max_stack\":2147483647}]}"

static void name_of(size_t player, char name[16]) {
    snprintf(name, 16, "player%zu", player);
}

Traffic *traffic_create(void) {
    Traffic *traffic = NEW(Traffic);
    TestServer *server = test_server_create((const char *[]){"--dev", "--rate-limit", "0", NULL});
    char *catalog = alloc_printf("%s/catalog.json", server->folder);
    assert_true(file_write_private(catalog, slice_of(CATALOG), &(Problem){0}));
    test_server_set_variable(server, "COFFER_CATALOG", catalog);
    free(catalog);
    traffic->server = server;
    return traffic;
}

static void poll_trader(Traffic *traffic, Trader *trader) {
    for (const CofferEvent *event; (event = coffer_poll(trader->client));) {
        assert_int_not_equal(event->type, COFFER_EVENT_ENDED);
        trader->lost_for =
            event->type == COFFER_EVENT_DISCONNECTED ? event->reason : trader->lost_for;
        if (event->type != COFFER_EVENT_ANSWER) {
            continue;
        }
        RequestKind *kind = &trader->kinds[event->request % TRAFFIC_IDS];
        // The chest may be out of gold, and a restart closes it.
        assert_true(event->reason == COFFER_OK || event->reason == COFFER_NOT_ENOUGH ||
                    event->reason == COFFER_NOT_OPEN);
        trader->done[*kind] += event->reason == COFFER_OK;
        trader->last_value = event->value;
        traffic->answers += *kind != KIND_OTHER && event->reason == COFFER_OK;
        *kind = KIND_OTHER;
    }
}

static void book(Trader *trader, RequestKind kind, CofferRequest request) {
    trader->kinds[request % TRAFFIC_IDS] = kind;
}

static bool has_room(const Trader *trader) {
    return coffer_state(trader->client) == COFFER_READY &&
           coffer_pending(trader->client) < TRAFFIC_DEPTH;
}

static void keep_busy(Trader *player) {
    CofferClient *client = player->client;
    int64_t chest = coffer_find_chest(client, "box");
    if (chest < 0 && has_room(player) && coffer_pending(client) == 0) {
        coffer_open(client, "box");
    }
    while (chest >= 0 && has_room(player)) {
        book(player, KIND_TAKE,
             coffer_move_some(client, coffer_slot(chest, NULL, GOLD_SLOT), coffer_main(GOLD_SLOT),
                              1));
        book(player, KIND_PUT,
             coffer_move_some(client, coffer_main(STONE_SLOT), coffer_slot(chest, NULL, STONE_SLOT),
                              1));
    }
}

void traffic_turn(Traffic *traffic, bool is_busy) {
    while (is_busy && has_room(&traffic->game)) {
        book(&traffic->game, KIND_ADD,
             coffer_add(traffic->game.client, coffer_chest("box"), "gold", 1));
    }
    poll_trader(traffic, &traffic->game);
    for (Trader *player = traffic->players; player < traffic->players + TRAFFIC_PLAYERS; player++) {
        if (is_busy) {
            keep_busy(player);
        }
        poll_trader(traffic, player);
    }
}

void traffic_run(Traffic *traffic, int64_t more_answers) {
    int64_t wanted = traffic->answers + more_answers;
    for (int64_t started_ms = test_now_ms(); traffic->answers < wanted;
         test_keep_waiting(started_ms, "answers")) {
        traffic_turn(traffic, true);
    }
}

static bool is_quiet(const Trader *trader) {
    return coffer_state(trader->client) == COFFER_READY && coffer_pending(trader->client) == 0;
}

static void run_until_quiet(Traffic *traffic) {
    for (int64_t started_ms = test_now_ms();; test_keep_waiting(started_ms, "the last answers")) {
        traffic_turn(traffic, false);
        bool are_quiet = is_quiet(&traffic->game);
        for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
            are_quiet &= is_quiet(&traffic->players[i]);
        }
        if (are_quiet) {
            return;
        }
    }
}

void traffic_start(Traffic *traffic) {
    char name[16];
    test_server_start(traffic->server);
    traffic->game.client = test_client_connect(traffic->server, "game", COFFER_GAME).client;
    for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
        name_of(i, name);
        traffic->players[i].client =
            test_client_connect(traffic->server, name, COFFER_PLAYER).client;
    }
    run_until_quiet(traffic);
    coffer_create_chest(traffic->game.client, "box", NULL, 2, true);
    coffer_add(traffic->game.client, coffer_chest("box"), "stone", 1);
    for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
        name_of(i, name);
        coffer_add(traffic->game.client, coffer_player(name), "stone", STONE);
    }
    run_until_quiet(traffic);
}

void traffic_reconnect(Traffic *traffic) {
    coffer_reconnect(traffic->game.client);
    for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
        coffer_reconnect(traffic->players[i].client);
    }
}

static int64_t supply_of(Traffic *traffic, const char *item) {
    coffer_recount(traffic->game.client, item);
    run_until_quiet(traffic);
    return traffic->game.last_value;
}

void traffic_audit(Traffic *traffic) {
    run_until_quiet(traffic);
    for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
        coffer_verify(traffic->players[i].client);
    }
    assert_int_equal(supply_of(traffic, "gold"), traffic->game.done[KIND_ADD]);
    assert_int_equal(supply_of(traffic, "stone"), (int64_t)STONE * TRAFFIC_PLAYERS + 1);
    for (const Trader *player = traffic->players; player < traffic->players + TRAFFIC_PLAYERS;
         player++) {
        assert_int_equal(player->last_value, 1);
        assert_int_equal(coffer_confirmed(player->client, coffer_main(GOLD_SLOT)).count,
                         player->done[KIND_TAKE]);
        assert_int_equal(coffer_confirmed(player->client, coffer_main(STONE_SLOT)).count,
                         STONE - player->done[KIND_PUT]);
    }
}

void traffic_destroy(Traffic *traffic) {
    coffer_destroy(traffic->game.client);
    for (size_t i = 0; i < TRAFFIC_PLAYERS; i++) {
        coffer_destroy(traffic->players[i].client);
    }
    test_server_destroy(traffic->server);
    free(traffic);
}
