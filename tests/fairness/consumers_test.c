// A consumer that has left is named before it holds the world back, and a lossy one never does.
#include "fixture.h"
#include "greed.h"

enum { EVENTS = 200, TENTH = EVENTS / 10 };

#define EVENT_OPTIONS OPTIONS("--rate-limit=0", "--max-events=200")

static User listen_as(World *world, const char *consumer) {
    User listener = user_log_in(world->server, "listener", COFFER_GAME);
    user_succeed(&listener, coffer_listen(listener.client, consumer));
    return listener;
}

// The game itself keeps up: it hears each event, and confirms it. Returns how many uses succeed.
static int64_t play(World *world, User *player, int64_t uses) {
    User *game = &world->game;
    user_succeed(game, coffer_listen(game->client, "punctual"));
    int64_t done = 0;
    for (; done < uses && greed_until_refused(&WAVING, player, 1); done++) {
        int64_t heard = game->last_event;
        user_succeed(game, coffer_sync(game->client));
        assert_true(game->last_event > heard);
        user_succeed(game, coffer_confirm(game->client, "punctual", game->last_event));
    }
    return done;
}

// The gauge may be a moment behind the answers. The name is as the metrics write it.
static void await_unconfirmed(const World *world, const char *consumer, int64_t events) {
    char *series = alloc_printf("coffer_unconfirmed_events{consumer=\"%s\"}", consumer);
    for (int64_t started_ms = test_now_ms(); world_metric(world, series) != events;) {
        test_keep_waiting(started_ms, series);
    }
    free(series);
}

static bool is_warned_of(const World *world, const char *consumer) {
    return world_has_logged(world, "warning", consumer);
}

static void a_consumer_that_has_left_is_named_before_anyone_is_refused(void **state) {
    (void)state;
    World *world = world_start(NULL, EVENT_OPTIONS);
    User analytics = listen_as(world, "analytics");
    user_leave(&analytics);
    User alice = world_join(world, "alice");
    assert_int_equal(play(world, &alice, TENTH - 1), TENTH - 1);
    await_unconfirmed(world, "analytics", TENTH - 1);
    assert_false(is_warned_of(world, "analytics"));
    assert_int_equal(play(world, &alice, 1), 1);
    await_unconfirmed(world, "analytics", TENTH);
    await_unconfirmed(world, "punctual", 0);
    for (int64_t started_ms = test_now_ms(); !is_warned_of(world, "analytics");) {
        test_keep_waiting(started_ms, "the warning");
    }
    assert_false(is_warned_of(world, "punctual"));
    user_leave(&alice);
    world_stop(world);
}

static void a_consumers_name_is_escaped_in_the_metrics(void **state) {
    (void)state;
    World *world = world_start(NULL, EVENT_OPTIONS);
    User odd = listen_as(world, "a\"b\\c");
    User alice = world_join(world, "alice");
    assert_int_equal(play(world, &alice, 3), 3);
    await_unconfirmed(world, "a\\\"b\\\\c", 3);
    user_leave(&alice);
    user_leave(&odd);
    world_stop(world);
}

static World *start_with_a_lossy_consumer(void) {
    World *world = world_start(NULL, EVENT_OPTIONS);
    User analytics = listen_as(world, "analytics");
    user_succeed(&analytics, coffer_set_lossy(analytics.client, "analytics", true));
    user_leave(&analytics);
    return world;
}

static void a_lossy_consumer_holds_nothing_back_even_after_a_restart(void **state) {
    (void)state;
    enum { USES = EVENTS + TENTH };
    World *world = start_with_a_lossy_consumer();
    world_restart(world, EVENT_OPTIONS);
    User alice = world_join(world, "alice");
    assert_int_equal(play(world, &alice, USES), USES);
    assert_false(is_warned_of(world, "analytics"));

    User analytics = listen_as(world, "analytics");
    assert_int_equal(play(world, &alice, 1), 1);
    user_succeed(&analytics, coffer_sync(analytics.client));
    assert_int_equal(analytics.last_event, USES + 1);
    user_leave(&analytics);
    user_leave(&alice);
    world_stop(world);
}

static void a_lossy_consumer_alone_holds_nothing_back(void **state) {
    (void)state;
    World *world = start_with_a_lossy_consumer();
    User alice = world_join(world, "alice");
    assert_int_equal(greed_until_refused(&WAVING, &alice, 2 * EVENTS), 2 * EVENTS);
    user_leave(&alice);
    world_stop(world);
}

static void a_consumer_that_is_lossy_no_longer_holds_events_again(void **state) {
    (void)state;
    World *world = start_with_a_lossy_consumer();
    user_succeed(&world->game, coffer_set_lossy(world->game.client, "analytics", false));
    User alice = world_join(world, "alice");
    assert_int_equal(play(world, &alice, EVENTS), EVENTS / 4);
    assert_met_a_limit(&alice);
    user_leave(&alice);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_consumer_that_has_left_is_named_before_anyone_is_refused),
        cmocka_unit_test(a_consumers_name_is_escaped_in_the_metrics),
        cmocka_unit_test(a_lossy_consumer_holds_nothing_back_even_after_a_restart),
        cmocka_unit_test(a_lossy_consumer_alone_holds_nothing_back),
        cmocka_unit_test(a_consumer_that_is_lossy_no_longer_holds_events_again),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
