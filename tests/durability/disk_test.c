// The real server and SQLite on a disk that fills up, fails to sync, hangs, or sees a kill at each
// of a commit's writes.
#include "cmocka_all.h"
#include "traffic.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALLS_OF_SEVERAL_COMMITS = 24 };

static char *order_path(const Traffic *traffic) {
    return alloc_printf("%s/disk", traffic->server->folder);
}

// NULL mends the disk.
static void order(const Traffic *traffic, const char *fault) {
    char *path = order_path(traffic);
    unlink(path);
    assert_true(fault == NULL || symlink(fault, path) == 0);
    free(path);
}

static int set_up(void **state) {
    Traffic *traffic = *state = traffic_create();
    char *path = order_path(traffic);
    test_server_set_variable(traffic->server, "FAILING_DISK", path);
    test_server_set_variable(traffic->server, "LD_PRELOAD", FAILING_DISK_PATH);
    test_server_set_variable(traffic->server, "ASAN_OPTIONS", "verify_asan_link_order=0");
    test_server_set_variable(traffic->server, "COFFER_LOG_LEVEL", "verbose");
    free(path);
    traffic_start(traffic);
    traffic_run(traffic, 100);
    traffic_audit(traffic);
    return 0;
}

static int tear_down(void **state) {
    traffic_destroy(*state);
    return 0;
}

static int times_logged(const Traffic *traffic, const char *text) {
    char *log = test_server_log(traffic->server);
    int times = 0;
    for (const char *at = log; (at = strstr(at, text)); at++) {
        times++;
    }
    free(log);
    return times;
}

static void assert_outage_loses_nothing(Traffic *traffic, const char *fault,
                                        const char *complaint) {
    int64_t answers = traffic->answers;
    order(traffic, fault);
    // The commit fails, and so do two tries at recovery.
    for (int64_t started_ms = test_now_ms();
         times_logged(traffic, "Z error") + times_logged(traffic, "still: ") < 3 ||
         !traffic->game.lost_for;) {
        traffic_turn(traffic, true);
        test_keep_waiting(started_ms, complaint);
    }
    assert_int_equal(traffic->answers, answers);
    assert_true(times_logged(traffic, complaint) && !times_logged(traffic, "damaged"));
    assert_int_equal(traffic->game.lost_for, COFFER_STORE_FAILED);
    order(traffic, NULL);
    traffic_run(traffic, 100);
    traffic_audit(traffic);
    test_server_end(traffic->server, SIGKILL);
    test_server_start(traffic->server);
    traffic_reconnect(traffic);
    traffic_audit(traffic);
}

static void a_full_disk_answers_nothing_and_recovers(void **state) {
    assert_outage_loses_nothing(*state, "full", "disk is full");
}

static void a_failing_sync_answers_nothing_and_recovers(void **state) {
    assert_outage_loses_nothing(*state, "sync", "I/O error");
}

static void the_loop_serves_on_while_a_sync_hangs_but_tells_nothing(void **state) {
    Traffic *traffic = *state;
    int64_t answers = traffic->answers;
    order(traffic, "hang");
    traffic_turn(traffic, true);
    coffer_destroy(traffic->players[0].client);
    traffic->players[0].client = coffer_create();
    for (int64_t started_ms = test_now_ms(); !times_logged(traffic, "player0 left");) {
        traffic_turn(traffic, true);
        test_keep_waiting(started_ms, "the logout");
    }
    traffic_turn(traffic, false);
    assert_int_equal(traffic->answers, answers);
    order(traffic, NULL);
    traffic_run(traffic, 1);
}

static bool has_died(const TestServer *server) {
    siginfo_t child = {0};
    waitid(P_PID, (id_t)server->process, &child, WEXITED | WNOHANG | WNOWAIT);
    return child.si_pid != 0;
}

static void a_kill_at_any_write_or_sync_leaves_whole_requests(void **state) {
    Traffic *traffic = *state;
    for (int call = 1; call <= CALLS_OF_SEVERAL_COMMITS; call++) {
        char number[16];
        snprintf(number, sizeof number, "%d", call);
        traffic_run(traffic, 50);
        order(traffic, number);
        for (int64_t started_ms = test_now_ms(); !has_died(traffic->server);
             test_keep_waiting(started_ms, "the kill")) {
            traffic_turn(traffic, true);
        }
        test_server_end(traffic->server, SIGKILL);
        order(traffic, NULL);
        test_server_start(traffic->server);
        traffic_reconnect(traffic);
        traffic_audit(traffic);
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_full_disk_answers_nothing_and_recovers),
        TEST(a_failing_sync_answers_nothing_and_recovers),
        TEST(the_loop_serves_on_while_a_sync_hangs_but_tells_nothing),
        TEST(a_kill_at_any_write_or_sync_leaves_whole_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
