// What scenarios cannot say of the game's requests: their limits, their pages, and two processes.
#include "table.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS_MAX = 128, NOTE_BYTES_MAX = 4096, AIM_BYTES_MAX = 256, PAGE = 256 };

static int64_t gold_of(TestClient *game) {
    return test_client_answer(game, coffer_recount(game->client, "gold"))->value;
}

static CofferRequest send_gold(CofferClient *game, int steps) {
    coffer_begin_batch(game);
    for (int step = 0; step < steps; step++) {
        coffer_add(game, coffer_player(step % 2 ? "bob" : "alice"), "gold", 1);
    }
    return coffer_send_batch(game);
}

static void a_batch_ends_at_its_limit(void **state) {
    TestClient *game = &((Table *)*state)->game;
    assert_int_equal(reason_of(game, send_gold(game->client, 0)), COFFER_OUT_OF_RANGE);
    assert_int_equal(reason_of(game, send_gold(game->client, STEPS_MAX + 1)), COFFER_OUT_OF_RANGE);
    const CofferEvent *answer = test_client_answer(game, send_gold(game->client, STEPS_MAX));
    assert_non_null(coffer_entry(answer, STEPS_MAX - 1));
    assert_null(coffer_entry(answer, STEPS_MAX));
    assert_int_equal(gold_of(game), STEPS_MAX);
}

static void notes_and_aims_are_any_bytes_up_to_their_limits(void **state) {
    Table *table = *state;
    TestClient *game = &table->game;
    char bytes[NOTE_BYTES_MAX + 1];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)i;
    }
    coffer_listen(game->client, "world");
    coffer_with_note(game->client, bytes, NOTE_BYTES_MAX + 1);
    assert_int_equal(reason_of(game, send_gold(game->client, 1)), COFFER_OUT_OF_RANGE);
    coffer_with_note(game->client, bytes, NOTE_BYTES_MAX);
    coffer_set_slot(game->client, coffer_player("alice"), NULL, 0, "potion", 1);
    const CofferEvent *event = test_client_await(game, COFFER_EVENT_NOTED);
    assert_int_equal(event->size, NOTE_BYTES_MAX);
    assert_memory_equal(event->bytes, bytes, NOTE_BYTES_MAX);

    CofferClient *alice = table->alice.client;
    assert_int_equal(
        reason_of(&table->alice, coffer_use_at(alice, coffer_main(0), bytes, AIM_BYTES_MAX + 1)),
        COFFER_OUT_OF_RANGE);
    assert_int_equal(
        reason_of(&table->alice, coffer_use_at(alice, coffer_main(0), bytes, AIM_BYTES_MAX)),
        COFFER_OK);
    event = test_client_await(game, COFFER_EVENT_USED);
    assert_int_equal(event->size, AIM_BYTES_MAX);
    assert_memory_equal(event->bytes, bytes, AIM_BYTES_MAX);
    assert_int_equal(gold_of(game), 0);
}

static CofferReason send_noted_gold(TestClient *game) {
    coffer_with_note(game->client, "paid", 4);
    return reason_of(game, send_gold(game->client, 1));
}

static void a_full_backlog_refuses_notes_and_loses_none(void **state) {
    Table *table = *state;
    TestClient *game = &table->game;
    TestClient away = test_client_log_in(table->server, "away", COFFER_GAME);
    assert_int_equal(reason_of(&away, coffer_listen(away.client, "away")), COFFER_OK);
    coffer_destroy(away.client);
    for (int i = 0; i < EVENTS_MAX; i++) {
        assert_int_equal(send_noted_gold(game), COFFER_OK);
    }
    assert_int_equal(send_noted_gold(game), COFFER_LIMIT_REACHED);
    assert_int_equal(gold_of(game), EVENTS_MAX);
    coffer_replay(game->client, "away", 0);
    for (int number = 1; number <= EVENTS_MAX; number++) {
        assert_int_equal(test_client_await(game, COFFER_EVENT_NOTED)->value, number);
    }
    coffer_confirm(game->client, "away", 1);
    assert_int_equal(send_noted_gold(game), COFFER_OK);
}

static const CofferEvent *order(TestClient *game, int number) {
    char key[32];
    snprintf(key, sizeof key, "order %d", number);
    coffer_with_key(game->client, key);
    return test_client_answer(game, send_gold(game->client, 2));
}

static void a_full_quota_refuses_new_keys_and_keeps_the_old(void **state) {
    Table *table = *state;
    for (int number = 0; number < KEYS_MAX; number++) {
        assert_int_equal(order(&table->game, number)->reason, COFFER_OK);
    }
    test_server_end(table->server, SIGKILL);
    test_server_start(table->server);
    coffer_reconnect(table->game.client);
    assert_int_equal(order(&table->game, KEYS_MAX)->reason, COFFER_LIMIT_REACHED);
    assert_true(order(&table->game, 0)->is_repeated);
    assert_int_equal(gold_of(&table->game), 2 * KEYS_MAX);
}

// Its exit status counts the orders that it was the first to send.
static pid_t start_ordering(const TestServer *server) {
    pid_t process = fork();
    if (process == 0) {
        TestClient game = test_client_log_in(server, "shop", COFFER_GAME);
        int applied = 0;
        for (int number = 0; number < KEYS_MAX; number++) {
            const CofferEvent *answer = order(&game, number);
            REQUIRE(answer->reason == COFFER_OK && coffer_entry(answer, 1));
            applied += !answer->is_repeated;
        }
        _exit(applied);
    }
    return process;
}

static int orders_applied_by_two_processes(const TestServer *server) {
    pid_t processes[] = {start_ordering(server), start_ordering(server)};
    int applied = 0;
    for (size_t i = 0; i < COUNT_OF(processes); i++) {
        int status = 0;
        assert_true(waitpid(processes[i], &status, 0) > 0 && WIFEXITED(status));
        applied += WEXITSTATUS(status);
    }
    return applied;
}

static void a_key_applies_once_across_processes_and_a_restart(void **state) {
    Table *table = *state;
    assert_int_equal(orders_applied_by_two_processes(table->server), KEYS_MAX);
    test_server_end(table->server, SIGKILL);
    test_server_start(table->server);
    assert_int_equal(orders_applied_by_two_processes(table->server), 0);
    coffer_reconnect(table->game.client);
    assert_int_equal(gold_of(&table->game), 2 * KEYS_MAX);
}

typedef CofferRequest AskForPage(CofferClient *game, const char *after);

static CofferRequest ask_for_chests(CofferClient *game, const char *after) {
    return coffer_list_chests(game, "n", after);
}

static CofferRequest ask_for_rights(CofferClient *game, const char *after) {
    return coffer_list_rights(game, coffer_chest("other"), after);
}

static void expect_pages(TestClient *game, AskForPage *ask, int total) {
    char name[16] = "";
    int seen = 0;
    for (bool has_more = true; has_more;) {
        const CofferEvent *page = test_client_answer(game, ask(game->client, name));
        for (size_t i = 0; coffer_entry(page, i); i++) {
            snprintf(name, sizeof name, "n%04d", seen++);
            assert_string_equal(coffer_entry(page, i)->name, name);
        }
        has_more = page->value;
        assert_int_equal(has_more, seen < total);
        assert_true(!has_more || seen % PAGE == 0);
    }
    assert_int_equal(seen, total);
}

static void long_lists_come_in_pages(void **state) {
    enum { TOTAL = 2 * PAGE + 1 };
    TestClient *game = &((Table *)*state)->game;
    coffer_create_chest(game->client, "other", NULL, 1, false);
    for (int i = TOTAL; i-- > 0;) {
        char name[16];
        snprintf(name, sizeof name, "n%04d", i);
        coffer_create_chest(game->client, name, NULL, 1, false);
        coffer_allow_chest(game->client, "other", name, 0);
    }
    expect_pages(game, ask_for_chests, TOTAL);
    expect_pages(game, ask_for_rights, TOTAL);
}

static void what_a_request_cannot_obey_refuses_it(void **state) {
    TestClient *game = &((Table *)*state)->game;
    CofferClient *client = game->client;
    assert_int_equal(reason_of(game, send_gold(client, 2)), COFFER_OK);
    coffer_keep(client, "gold");
    assert_int_equal(reason_of(game, coffer_remove(client, coffer_player("bob"), "gold", 1)),
                     COFFER_MALFORMED);
    coffer_with_tags(client, NULL, 0);
    assert_int_equal(reason_of(game, coffer_sync(client)), COFFER_MALFORMED);
    coffer_with_session(client);
    assert_int_equal(reason_of(game, send_gold(client, 1)), COFFER_MALFORMED);
    coffer_guard(client, COFFER_OWN, 999);
    assert_int_equal(reason_of(game, coffer_make_pile(client, "gold", 1, 0, true)),
                     COFFER_MALFORMED);
    coffer_begin_batch(client);
    coffer_guard(client, COFFER_OWN, 999);
    coffer_make_pile(client, "gold", 1, 0, true);
    assert_int_equal(reason_of(game, coffer_send_batch(client)), COFFER_MALFORMED);
    coffer_guard(client, COFFER_OWN, 1);
    assert_int_equal(reason_of(game, coffer_undo(client, &(CofferRecordId){1, 1}, 1)),
                     COFFER_MALFORMED);
    assert_int_equal(reason_of(game, coffer_allow_flag(client, "coffer:admin", "bob", 0)),
                     COFFER_NOT_ALLOWED);
    assert_int_equal(gold_of(game), 2);
}

static void a_refused_listen_leaves_the_earlier_one_on(void **state) {
    enum { CONSUMERS_MAX = 64 };
    TestClient *game = &((Table *)*state)->game;
    for (int i = 0; i < CONSUMERS_MAX; i++) {
        char name[16];
        snprintf(name, sizeof name, "world %d", i);
        assert_int_equal(reason_of(game, coffer_listen(game->client, name)), COFFER_OK);
    }
    coffer_with_note(game->client, "1", 1);
    send_gold(game->client, 1);
    assert_int_equal(reason_of(game, coffer_listen(game->client, "one more")),
                     COFFER_LIMIT_REACHED);
    assert_string_equal(test_client_await(game, COFFER_EVENT_NOTED)->bytes, "1");
    coffer_reconnect(game->client);
    coffer_with_note(game->client, "2", 1);
    send_gold(game->client, 1);
    assert_string_equal(test_client_await(game, COFFER_EVENT_NOTED)->bytes, "2");
}

static void refused_replays_fall_back_to_the_last_listen_that_stands(void **state) {
    TestClient *game = &((Table *)*state)->game;
    CofferClient *client = game->client;
    coffer_listen(client, "world");
    coffer_replay(client, "world", 999);
    assert_int_equal(reason_of(game, coffer_replay(client, "other", 999)), COFFER_EVENTS_GONE);
    assert_int_equal(reason_of(game, coffer_replay(client, "world", 999)), COFFER_EVENTS_GONE);
    coffer_with_note(client, "1", 1);
    send_gold(client, 1);
    assert_string_equal(test_client_await(game, COFFER_EVENT_NOTED)->bytes, "1");

    coffer_replay(client, "other", 999);
    assert_int_equal(reason_of(game, coffer_forget_consumer(client, "world")), COFFER_OK);
    assert_int_equal(reason_of(game, coffer_confirm(client, "world", 1)), COFFER_NO_SUCH_CONSUMER);
}

static void a_resent_request_waits_for_the_events_that_were_missed(void **state) {
    Table *table = *state;
    CofferClient *client = table->game.client;
    TestClient other = test_client_log_in(table->server, "other", COFFER_GAME);
    assert_int_equal(reason_of(&table->game, coffer_replay(client, "world", 0)), COFFER_OK);
    for (int64_t number = 1; number <= 2; number++) {
        coffer_reconnect(client);
        assert_int_equal(send_noted_gold(&other), COFFER_OK);
        CofferRequest sync = coffer_sync(client);
        int64_t heard = 0;
        for (const CofferEvent *event = NULL; !event || event->type != COFFER_EVENT_ANSWER;) {
            event = test_client_next(&table->game);
            heard = event->type == COFFER_EVENT_NOTED ? event->value : heard;
            assert_true(event->type != COFFER_EVENT_ANSWER || event->request == sync);
        }
        assert_int_equal(heard, number);
    }
    coffer_destroy(other.client);
}

static void a_listen_that_is_to_be_refused_does_not_hold_up_missed_events(void **state) {
    Table *table = *state;
    CofferClient *client = table->game.client;
    TestClient other = test_client_log_in(table->server, "other", COFFER_GAME);
    assert_int_equal(reason_of(&table->game, coffer_listen(client, "world")), COFFER_OK);
    coffer_reconnect(client);
    assert_int_equal(send_noted_gold(&other), COFFER_OK);
    coffer_replay(client, "other", 999);
    CofferRequest sync = coffer_sync(client);
    int heard = 0;
    for (const CofferEvent *event = NULL; !event || event->request != sync;) {
        event = test_client_next(&table->game);
        heard += event->type == COFFER_EVENT_NOTED;
    }
    assert_int_equal(heard, 1);
    coffer_destroy(other.client);
}

static void a_resent_sync_waits_for_what_is_followed(void **state) {
    Table *table = *state;
    CofferClient *client = table->game.client;
    TestClient other = test_client_log_in(table->server, "other", COFFER_GAME);
    int64_t handle =
        test_client_answer(&table->game, coffer_follow(client, coffer_player("alice")))->value;
    coffer_reconnect(client);
    assert_int_equal(reason_of(&other, send_gold(other.client, 1)), COFFER_OK);
    assert_int_equal(reason_of(&table->game, coffer_sync(client)), COFFER_OK);
    assert_int_equal(coffer_confirmed(client, (CofferSlot){handle, NULL, 0}).count, 1);
    coffer_destroy(other.client);
}

static void a_players_refused_follow_hides_no_open_chest(void **state) {
    Table *table = *state;
    CofferClient *alice = table->alice.client;
    for (int i = 0; i < 10; i++) { // so that the chest's handle is above alice's sequence
        send_gold(table->game.client, 1);
    }
    reason_of(&table->game, coffer_create_chest(table->game.client, "box", NULL, 1, true));
    int64_t handle = test_client_answer(&table->alice, coffer_open(alice, "box"))->value;
    CofferRequest request = 0;
    while (request < handle) {
        request = coffer_follow(alice, coffer_player("bob"));
        assert_non_null(coffer_inventory(alice, handle));
        assert_int_equal(reason_of(&table->alice, request), COFFER_NOT_ALLOWED);
    }
    assert_int_equal(request, handle);
}

static void write_catalog(const char *path, int gold_id) {
    FILE *file = fopen(path, "w");
    fprintf(file,
            "{\"items\": [{\"key\": \"gold\", \"id\": %d, \"max_stack\": 999},"
            " {\"key\": \"lead\", \"id\": %d}]}",
            gold_id, gold_id - 1);
    fclose(file);
}

// Each grant is made before the client has heard of the reload ahead of it, in which lead takes
// gold's id.
static void no_grant_is_lost_to_a_reload(void **state) {
    (void)state;
    enum { RELOADS = 20, GRANTS = 10 };
    char *folder = test_folder_create();
    char *path = alloc_printf("%s/catalog.json", folder);
    write_catalog(path, 2);
    TestServer *server = test_server_create((const char *[]){"--dev", "--catalog", path, NULL});
    test_server_start(server);
    TestClient game = test_client_log_in(server, "game", COFFER_GAME);
    for (int reload = 1; reload <= RELOADS; reload++) {
        write_catalog(path, 2 + reload);
        coffer_reload(game.client);
        CofferRequest first = send_gold(game.client, 1);
        for (int i = 1; i < GRANTS; i++) {
            coffer_add(game.client, coffer_player("alice"), "gold", 1);
        }
        for (int i = 0; i < GRANTS; i++) {
            assert_int_equal(reason_of(&game, first + i), COFFER_OK);
        }
    }
    assert_int_equal(gold_of(&game), RELOADS * GRANTS);
    coffer_destroy(game.client);
    test_server_destroy(server);
    test_folder_remove(folder);
    free(path);
    free(folder);
}

static void an_event_made_before_each_round_does_not_starve_the_socket(void **state) {
    TestClient bob = test_client_connect(((Table *)*state)->server, "bob", COFFER_PLAYER);
    for (int64_t started_ms = test_now_ms(); coffer_state(bob.client) != COFFER_READY;
         test_keep_waiting(started_ms, "the login")) {
        coffer_craft(bob.client, "nothing", 1); // refused at once
        while (coffer_poll(bob.client)) {
        }
    }
    assert_non_null(coffer_inventory(bob.client, COFFER_OWN));
    coffer_destroy(bob.client);
}

static void a_chest_with_a_layout_is_created_once(void **state) {
    TestClient *game = &((Table *)*state)->game;
    CofferClient *client = game->client;
    assert_int_equal(reason_of(game, coffer_create_chest(client, "a", "none", 0, true)),
                     COFFER_UNKNOWN_LAYOUT);
    assert_int_equal(reason_of(game, coffer_create_chest(client, "a", "furnace", 0, true)),
                     COFFER_OK);
    assert_int_equal(reason_of(game, coffer_create_chest(client, "a", "furnace", 0, true)),
                     COFFER_ALREADY_EXISTS);
    const CofferEvent *answer = test_client_answer(game, coffer_inspect(client, coffer_chest("a")));
    assert_string_equal(coffer_inventory_layout(answer->inspected), "furnace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TABLE_TEST(a_batch_ends_at_its_limit),
        TABLE_TEST(notes_and_aims_are_any_bytes_up_to_their_limits),
        TABLE_TEST(a_full_backlog_refuses_notes_and_loses_none),
        TABLE_TEST(a_full_quota_refuses_new_keys_and_keeps_the_old),
        TABLE_TEST(a_key_applies_once_across_processes_and_a_restart),
        TABLE_TEST(long_lists_come_in_pages),
        TABLE_TEST(what_a_request_cannot_obey_refuses_it),
        TABLE_TEST(a_refused_listen_leaves_the_earlier_one_on),
        TABLE_TEST(refused_replays_fall_back_to_the_last_listen_that_stands),
        TABLE_TEST(a_resent_request_waits_for_the_events_that_were_missed),
        TABLE_TEST(a_listen_that_is_to_be_refused_does_not_hold_up_missed_events),
        TABLE_TEST(a_resent_sync_waits_for_what_is_followed),
        TABLE_TEST(a_players_refused_follow_hides_no_open_chest),
        cmocka_unit_test(no_grant_is_lost_to_a_reload),
        TABLE_TEST(a_chest_with_a_layout_is_created_once),
        TABLE_TEST(an_event_made_before_each_round_does_not_starve_the_socket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
