// Two players trade over lines that lose datagrams, with a kill at each step in turn, and at each
// of several moments after the step was sent. They must end with the whole trade or none.
#include "cmocka_all.h"
#include "rig/proxy.h"
#include "test_client.h"

#include <signal.h>

enum { STEPS = 6, MOMENTS = 4, WOOD = 7, GOLD = 30, PLENTY = 99 };

typedef struct {
    TestServer *server;
    TestClient game;
    Proxy *lines[2];
    CofferClient *players[2];
    CofferRequest last_acceptance;
    bool was_exchange_answered;
} Market;

static void turn(Market *market) {
    for (size_t i = 0; i < 2; i++) {
        proxy_forward(market->lines[i]);
        for (const CofferEvent *event; (event = coffer_poll(market->players[i]));) {
            assert_int_not_equal(event->type, COFFER_EVENT_ENDED);
            market->was_exchange_answered |= i == 1 && event->type == COFFER_EVENT_ANSWER &&
                                             event->request == market->last_acceptance &&
                                             event->reason == COFFER_OK;
        }
        proxy_forward(market->lines[i]);
    }
}

static bool is_quiet(const CofferClient *client) {
    return coffer_state(client) == COFFER_READY && coffer_pending(client) == 0;
}

static void wait_until_quiet(Market *market) {
    for (int64_t started_ms = test_now_ms();
         !is_quiet(market->players[0]) || !is_quiet(market->players[1]);
         test_keep_waiting(started_ms, "answers")) {
        turn(market);
    }
}

static void run_until_quiet(Market *market) {
    wait_until_quiet(market);
    coffer_sync(market->players[0]);
    coffer_sync(market->players[1]);
    wait_until_quiet(market);
}

static void take_step(Market *market, int step) {
    CofferClient *player = market->players[step % 2];
    if (step < 2) {
        coffer_ask_trade(player, step % 2 ? "alice" : "bob");
    } else if (step < 4) {
        coffer_offer_trade(player, coffer_main(0), step % 2 ? GOLD : WOOD);
    } else {
        CofferRequest request = coffer_accept_trade(player, coffer_trade(player)->revision);
        market->last_acceptance = step % 2 ? request : 0;
    }
}

static void set_loss(const Market *market, int64_t loss) {
    for (size_t i = 0; i < 2; i++) {
        proxy_set_faults(market->lines[i], (NetFaults){.loss = loss, .dup = loss});
    }
}

static void begin_round(Market *market) {
    CofferClient *game = market->game.client;
    coffer_clear(game, coffer_all_of(coffer_player("alice")));
    coffer_clear(game, coffer_all_of(coffer_player("bob")));
    coffer_add(game, coffer_player("alice"), "wood", PLENTY);
    test_client_answer(&market->game, coffer_add(game, coffer_player("bob"), "gold", PLENTY));
    coffer_cancel_trade(market->players[0]);
    coffer_cancel_trade(market->players[1]);
    run_until_quiet(market);
    market->last_acceptance = 0;
    market->was_exchange_answered = false;
}

static void restart(Market *market) {
    test_server_end(market->server, SIGKILL);
    assert_int_equal(test_server_audit(market->server), 0);
    test_server_start(market->server);
    set_loss(market, 0);
    coffer_reconnect(market->game.client);
    coffer_reconnect(market->players[0]);
    coffer_reconnect(market->players[1]);
    run_until_quiet(market);
}

// Returns whether the exchange was made.
static bool play_round(Market *market, int last_step, int moment) {
    begin_round(market);
    set_loss(market, 10);
    for (int step = 0; step < last_step; step++) {
        take_step(market, step);
        run_until_quiet(market);
    }
    take_step(market, last_step);
    for (int i = 0; i < moment; i++) {
        turn(market);
    }
    if (moment == MOMENTS - 1) {
        run_until_quiet(market);
    }
    restart(market);
    int64_t made = market->was_exchange_answered;
    assert_int_equal(coffer_predicted_count(market->players[0], COFFER_OWN,
                                            coffer_find_item(market->players[0], "wood")),
                     PLENTY - made * WOOD);
    assert_int_equal(coffer_predicted_count(market->players[0], COFFER_OWN,
                                            coffer_find_item(market->players[0], "gold")),
                     made * GOLD);
    assert_int_equal(coffer_predicted_count(market->players[1], COFFER_OWN,
                                            coffer_find_item(market->players[1], "wood")),
                     made * WOOD);
    assert_int_equal(coffer_predicted_count(market->players[1], COFFER_OWN,
                                            coffer_find_item(market->players[1], "gold")),
                     PLENTY - made * GOLD);
    return made;
}

static CofferClient *connect_through(const Proxy *line, const char *name) {
    TestServer far_end = {0};
    snprintf(far_end.address, sizeof far_end.address, "127.0.0.1:%u", proxy_port(line));
    return test_client_connect(&far_end, name, COFFER_PLAYER).client;
}

static void a_trade_is_whole_or_none(void **state) {
    (void)state;
    Market market = {test_server_create((const char *[]){"--dev", "--rate-limit=0", NULL})};
    test_server_start(market.server);
    market.game = test_client_log_in(market.server, "game", COFFER_GAME);
    for (size_t i = 0; i < 2; i++) {
        market.lines[i] = datagram_proxy_create(market.server->port, i + 1, &(Problem){0});
        market.players[i] = connect_through(market.lines[i], i ? "bob" : "alice");
    }
    wait_until_quiet(&market);
    int exchanges = 0;
    for (int round = 0; round < STEPS * MOMENTS; round++) {
        exchanges += play_round(&market, round / MOMENTS, round % MOMENTS);
    }
    assert_in_range(exchanges, 1, MOMENTS - 1);
    for (size_t i = 0; i < 2; i++) {
        coffer_destroy(market.players[i]);
        proxy_destroy(market.lines[i]);
    }
    coffer_destroy(market.game.client);
    test_server_destroy(market.server);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trade_is_whole_or_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
