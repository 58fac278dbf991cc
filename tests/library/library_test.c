// What coffer.h promises and scenarios cannot say, against a real server.
#include "cmocka_all.h"
#include "test_client.h"

#include <signal.h>
#include <time.h>

typedef struct {
    TestServer *server;
    TestClient game;
    TestClient alice;
} Table;

static Table sit_down(const char *option, const char *value) {
    Table table = {
        test_server_create((const char *[]){"--dev", "--rate-limit", "0", option, value, NULL})};
    test_server_start(table.server);
    table.game = test_client_log_in(table.server, "game", COFFER_GAME);
    test_client_answer(&table.game,
                       coffer_add(table.game.client, coffer_player("alice"), "wood", 10));
    table.alice = test_client_log_in(table.server, "alice", COFFER_PLAYER);
    return table;
}

static void leave(Table *table) {
    coffer_destroy(table->alice.client);
    coffer_destroy(table->game.client);
    test_server_destroy(table->server);
}

static void it_comes_back_by_itself_after_a_kill_in_silence(void **state) {
    (void)state;
    Table table = sit_down(NULL, NULL);
    CofferClient *alice = table.alice.client;
    coffer_set_quiet_frames(alice, 0);
    test_server_end(table.server, SIGKILL);
    test_server_start(table.server);
    coffer_reconnect(table.game.client);
    test_client_answer(&table.game,
                       coffer_add(table.game.client, coffer_player("alice"), "wood", 5));
    CofferRequest click = coffer_right_click(alice, coffer_main(0));
    coffer_set_timeout(alice, 500);
    assert_int_equal(test_client_await(&table.alice, COFFER_EVENT_DISCONNECTED)->reason,
                     COFFER_CONNECTION_LOST);
    coffer_set_timeout(alice, TEST_PATIENCE_MS);
    for (int64_t started_ms = test_now_ms(); coffer_pending(alice);
         test_keep_waiting(started_ms, "the answer")) {
        for (const CofferEvent *event; (event = coffer_poll(alice));) {
            assert_int_not_equal(event->type, COFFER_EVENT_CUE);
            assert_true(event->type != COFFER_EVENT_ANSWER ||
                        (event->request == click && event->reason == COFFER_OK));
        }
    }
    assert_int_equal(coffer_confirmed(alice, coffer_cursor()).count, 8);
    leave(&table);
}

static void a_stop_is_announced(void **state) {
    (void)state;
    Table table = sit_down(NULL, NULL);
    assert_int_equal(test_server_end(table.server, SIGTERM), 0);
    assert_int_equal(test_client_await(&table.alice, COFFER_EVENT_DISCONNECTED)->reason,
                     COFFER_SHUTTING_DOWN);
    leave(&table);
}

static void a_session_outlives_its_ticket(void **state) {
    (void)state;
    Table table = sit_down(NULL, NULL);
    TestClient *alice = &table.alice;
    time_t expiry = time(NULL) + 3;
    coffer_make_ticket(alice->ticket, coffer_dev_secret(), "alice", COFFER_PLAYER, expiry);
    coffer_destroy(alice->client);
    alice->client = coffer_create();
    coffer_connect(alice->client, table.server->address, alice->ticket);
    test_client_await(alice, COFFER_EVENT_CONNECTED);
    for (int64_t started_ms = test_now_ms(); time(NULL) <= expiry;
         test_keep_waiting(started_ms, "the expiry")) {
        coffer_poll(alice->client);
    }
    coffer_reconnect(alice->client);
    assert_int_equal(test_client_answer(alice, coffer_click(alice->client, coffer_main(0)))->reason,
                     COFFER_OK);
    leave(&table);
}

static void after_a_sessions_life_it_asks_for_a_ticket(void **state) {
    (void)state;
    Table table = sit_down("--session-life", "3");
    TestClient *alice = &table.alice;
    test_server_end(table.server, SIGKILL);
    coffer_reconnect(alice->client);
    assert_int_equal(test_client_answer(alice, coffer_click(alice->client, coffer_main(0)))->reason,
                     COFFER_OUTCOME_UNKNOWN);
    assert_int_equal(test_client_await(alice, COFFER_EVENT_NEEDS_TICKET)->reason,
                     COFFER_SESSION_EXPIRED);
    test_server_start(table.server);
    assert_int_equal(coffer_set_ticket(alice->client, alice->ticket), COFFER_OK);
    test_client_await(alice, COFFER_EVENT_CONNECTED);
    assert_int_equal(coffer_predicted(alice->client, coffer_main(0)).count, 10);
    leave(&table);
}

static void snapshots_also_come_by_the_clock(void **state) {
    (void)state;
    Table table = sit_down("--snapshot-interval", "1");
    assert_int_equal(test_client_await(&table.alice, COFFER_EVENT_SNAPSHOT)->cause,
                     COFFER_CAUSE_PERIODIC);
    leave(&table);
}

static void change_events_fire_after_the_whole_message(void **state) {
    (void)state;
    Table table = sit_down(NULL, NULL);
    CofferClient *alice = table.alice.client;
    coffer_create_chest(table.game.client, "box", NULL, 1, true);
    test_client_answer(&table.game, coffer_sync(table.game.client));
    int64_t box = test_client_answer(&table.alice, coffer_open(alice, "box"))->value;
    coffer_shift_click(alice, coffer_main(0), box);
    const CofferEvent *first = test_client_await(&table.alice, COFFER_EVENT_ITEM_REMOVED);
    assert_string_equal(first->slot.container, "main");
    assert_true(first->slot.inventory == COFFER_OWN && first->slot.index == 0 &&
                first->count == 10);
    assert_int_equal(coffer_confirmed(alice, coffer_slot(box, NULL, 0)).count, 10);
    leave(&table);
}

static void the_catalog_can_be_read_and_cached(void **state) {
    (void)state;
    Table table = sit_down(NULL, NULL);
    CofferClient *alice = table.alice.client;
    const CofferItem *potion = coffer_find_item(alice, "potion");
    assert_string_equal(coffer_item_name(potion), "Healing Potion");
    assert_string_equal(coffer_item_data(potion), "{\"heal\":25}");
    assert_ptr_equal(coffer_recipe_output(alice, "potion", 0).item, potion);
    assert_int_equal(coffer_craftable(alice, coffer_recipe(alice, 0)), 10);

    const char *texts[] = {coffer_catalog_text(alice), "{\"items\":[{\"key\":\"outdated\"}]}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        TestClient bob = test_client_connect(table.server, "bob", COFFER_PLAYER);
        assert_int_equal(coffer_offer_catalog(bob.client, "{"), COFFER_BAD_CATALOG);
        assert_int_equal(coffer_offer_catalog(bob.client, texts[i]), COFFER_OK);
        test_client_await(&bob, COFFER_EVENT_CONNECTED);
        assert_string_equal(coffer_catalog_text(bob.client), texts[0]);
        coffer_destroy(bob.client);
    }
    leave(&table);
}

static void a_long_queue_runs_in_order_up_to_its_limit(void **state) {
    (void)state;
    enum { PENDING_MAX = 65536 };
    Table table = sit_down(NULL, NULL);
    CofferClient *game = table.game.client;
    CofferRequest last = 0;
    for (int i = 0; i < PENDING_MAX; i++) {
        last = i % 2 ? coffer_remove(game, coffer_player("bob"), "gold", 1)
                     : coffer_add(game, coffer_player("bob"), "gold", 2);
    }
    assert_int_equal(test_client_answer(&table.game, coffer_sync(game))->reason,
                     COFFER_LIMIT_REACHED);
    test_client_answer(&table.game, last);
    assert_int_equal(test_client_answer(&table.game, coffer_supply(game, "gold"))->value,
                     PENDING_MAX / 2);
    leave(&table);
}

static void bad_arguments_get_a_reason_and_no_crash(void **state) {
    (void)state;
    TestClient nobody = {.client = coffer_create()};
    CofferClient *client = nobody.client;
    assert_int_equal(coffer_make_ticket(nobody.ticket, "s", "", COFFER_PLAYER, 1), COFFER_BAD_NAME);
    assert_int_equal(coffer_connect(client, "127.0.0.1", "x"), COFFER_BAD_ADDRESS);
    assert_int_equal(coffer_connect(client, NULL, NULL), COFFER_BAD_ADDRESS);
    assert_int_equal(coffer_connect(client, "127.0.0.1:9", "not.a.ticket"), COFFER_BAD_TICKET);
    assert_int_equal(test_client_answer(&nobody, coffer_craft(client, NULL, 1))->reason,
                     COFFER_NOT_CONNECTED);
    assert_null(coffer_predicted(client, coffer_main(-1)).item);
    assert_null(coffer_confirmed(client, coffer_cursor()).item);
    assert_int_equal(coffer_craftable(client, "planks"), 0);
    coffer_destroy(client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_back_by_itself_after_a_kill_in_silence),
        cmocka_unit_test(a_stop_is_announced),
        cmocka_unit_test(a_session_outlives_its_ticket),
        cmocka_unit_test(after_a_sessions_life_it_asks_for_a_ticket),
        cmocka_unit_test(snapshots_also_come_by_the_clock),
        cmocka_unit_test(change_events_fire_after_the_whole_message),
        cmocka_unit_test(the_catalog_can_be_read_and_cached),
        cmocka_unit_test(a_long_queue_runs_in_order_up_to_its_limit),
        cmocka_unit_test(bad_arguments_get_a_reason_and_no_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
