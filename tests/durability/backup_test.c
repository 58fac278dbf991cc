// Backups made under load, each restored and looked into.
#include "cmocka_all.h"
#include "test_client.h"
#include "traffic.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BACKUPS = 4 };

// Runs `cofferd COMMAND FILE --data DATA` while the traffic, if there is any, goes on.
static int run_cofferd(const char *command, const char *file, const char *data, Traffic *traffic) {
    pid_t child = fork();
    if (child == 0) {
        execl(COFFERD_PATH, COFFERD_PATH, command, file, "--data", data, NULL);
        _exit(127);
    }
    int status = 0;
    for (int64_t started_ms = test_now_ms(); waitpid(child, &status, WNOHANG) != child;) {
        if (traffic) {
            traffic_turn(traffic, true);
        }
        test_keep_waiting(started_ms, command);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static int64_t supply_in(TestClient *game, const char *item) {
    return test_client_answer(game, coffer_recount(game->client, item))->value;
}

// Stone only moves, so a torn copy would show in its supply; gold only grows, and so dates the
// copy.
static void assert_restores(const char *file, int64_t stone, int64_t gold_before,
                            int64_t gold_after) {
    Traffic *elsewhere = traffic_create();
    assert_int_equal(run_cofferd("restore", file, elsewhere->server->data, NULL), 0);
    test_server_start(elsewhere->server);
    TestClient game = test_client_log_in(elsewhere->server, "game", COFFER_GAME);
    assert_int_equal(supply_in(&game, "stone"), stone);
    assert_in_range(supply_in(&game, "gold"), gold_before, gold_after);
    coffer_destroy(game.client);
    traffic_destroy(elsewhere);
}

static void a_backup_under_load_is_one_moment_of_the_world(void **state) {
    (void)state;
    Traffic *traffic = traffic_create();
    traffic_start(traffic);
    for (int i = 0; i < BACKUPS; i++) {
        char *file = alloc_printf("%s/backup-%d.db", traffic->server->folder, i);
        traffic_run(traffic, 3000);
        int64_t gold_before = traffic->game.done[KIND_ADD];
        int64_t answers = traffic->answers;
        assert_int_equal(run_cofferd("backup", file, traffic->server->data, traffic), 0);
        assert_true(traffic->answers > answers);
        traffic_audit(traffic);
        assert_restores(file, traffic->game.last_value, gold_before, traffic->game.done[KIND_ADD]);
        free(file);
    }
    traffic_destroy(traffic);
}

static void a_restore_ends_every_session_and_needs_the_server_stopped(void **state) {
    (void)state;
    TestServer *server = test_server_create((const char *[]){"--dev", NULL});
    char *file = alloc_printf("%s/backup.db", server->folder);
    test_server_start(server);
    TestClient game = test_client_log_in(server, "game", COFFER_GAME);
    test_client_answer(&game, coffer_add(game.client, coffer_player("alice"), "wood", 5));
    TestClient earlier = test_client_log_in(server, "alice", COFFER_PLAYER);
    assert_int_equal(run_cofferd("backup", file, server->data, NULL), 0);
    coffer_destroy(earlier.client);
    test_client_answer(&game, coffer_add(game.client, coffer_player("alice"), "wood", 2));
    TestClient alice = test_client_log_in(server, "alice", COFFER_PLAYER);

    assert_int_equal(run_cofferd("restore", file, server->data, NULL), 1);
    test_server_end(server, SIGKILL);
    assert_int_equal(run_cofferd("restore", file, server->data, NULL), 0);
    test_server_start(server);
    coffer_reconnect(game.client);
    coffer_reconnect(alice.client);
    assert_int_equal(test_client_await(&game, COFFER_EVENT_NEEDS_TICKET)->reason,
                     COFFER_SESSION_EXPIRED);
    assert_int_equal(test_client_await(&alice, COFFER_EVENT_NEEDS_TICKET)->reason,
                     COFFER_SESSION_EXPIRED);
    coffer_set_ticket(alice.client, alice.ticket);
    test_client_await(&alice, COFFER_EVENT_CONNECTED);
    assert_int_equal(coffer_confirmed(alice.client, coffer_main(0)).count, 5);

    coffer_destroy(alice.client);
    coffer_destroy(game.client);
    test_server_destroy(server);
    free(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backup_under_load_is_one_moment_of_the_world),
        cmocka_unit_test(a_restore_ends_every_session_and_needs_the_server_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
