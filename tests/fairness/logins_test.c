// One player logs in 30 times at once, and then twice a second.
#include "fixture.h"
#include "greed.h"

enum { AT_ONCE = 30, MANY_LOGINS = 120 };

static int64_t floods(const World *world) {
    return world_metric(world, "coffer_connections_ended_total{reason=\"flooding\"}");
}

// libcoffer tries again without telling, so the metrics must. It cannot while nobody polls it.
static bool gets_in_at_once(const World *world, User *newcomer) {
    for (int64_t started_ms = test_now_ms(); floods(world) == 0;) {
        user_poll(newcomer);
        if (coffer_state(newcomer->client) == COFFER_READY) {
            return true;
        }
        user_keep_waiting(newcomer, started_ms, "a login to end either way");
    }
    return false;
}

// The server resends its goodbye to a client that leaves without hearing it. A later client that
// gets the same port may take those datagrams for its own, lose its link, and so log in twice.
static void leave_once_replaced(User *user) {
    test_client_await(&(TestClient){user->client}, COFFER_EVENT_ENDED);
    user_leave(user);
}

// Each login replaces the one before, until one is turned away. Returns how many got in.
static int log_in_over_and_over(const World *world, User *live, User *turned_away) {
    int logins = 0;
    for (; logins < MANY_LOGINS; logins++) {
        User newcomer = user_connect(world->server, GREEDY, COFFER_PLAYER);
        if (!gets_in_at_once(world, &newcomer)) {
            *turned_away = newcomer;
            break;
        }
        if (live->client) {
            leave_once_replaced(live);
        }
        *live = newcomer;
    }
    return logins;
}

static void a_login_too_many_is_put_off_and_harms_nobody(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User live = {0};
    User turned_away = {0};
    assert_in_range(log_in_over_and_over(world, &live, &turned_away), AT_ONCE, MANY_LOGINS - 1);
    user_succeed(&live, coffer_click(live.client, coffer_main(0)));
    assert_int_equal(live.drops, 0);
    User alice = world_join(world, "alice");
    assert_int_equal(floods(world), 1);

    user_await_ready(&turned_away);
    user_leave(&turned_away);
    user_leave(&alice);
    user_leave(&live);
    world_stop(world);
}

static void without_a_rate_limit_logins_have_none(void **state) {
    (void)state;
    World *world = world_start(NULL, OPTIONS("--rate-limit=0"));
    User live = {0};
    User turned_away = {0};
    assert_int_equal(log_in_over_and_over(world, &live, &turned_away), MANY_LOGINS);
    user_leave(&live);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_login_too_many_is_put_off_and_harms_nobody),
        cmocka_unit_test(without_a_rate_limit_logins_have_none),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
