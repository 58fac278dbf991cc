// The engine's catching up and its clock, with two processes of this test's own.
#include "cmocka_all.h"
#include "dispatch/request.h"
#include "documents/schedule.h"
#include "memory_world.h"
#include "wiring/features.h"

enum { TIMES_MAX = 4, HEAVY_CELLS = 1000 };

// What one process has to do in one chest.
typedef struct {
    int64_t times[TIMES_MAX]; // since the test's start, rising, up to a 0
    size_t done;
    int64_t repeats; // of the first time, each of them much work
    bool waits;      // for a change, once it has no times left
    bool is_refused;
    bool is_stuck;
} Plan;

static struct {
    MemoryWorld *world;
    CofferClient *game;
    int64_t start_ms;
    Plan plans[2][2]; // by process, and by chest: "a" or "b"
    Buffer log;       // such as "a:x@100-199 " for each step
} test;

static Plan *plan_of(size_t process, const Owner *owner) {
    static Plan none;
    bool is_chest = owner_kind(owner) == OWNER_CHEST;
    return is_chest ? &test.plans[process][owner->inventory->name[0] - 'a'] : &none;
}

static int64_t due_ms(const Plan *plan) {
    if (plan->times[plan->done]) {
        return test.start_ms + plan->times[plan->done];
    }
    return plan->waits ? DUE_AFTER_A_CHANGE : DUE_NEVER;
}

static Reason run(size_t process, Request *request, Owner *owner, int64_t until_ms) {
    Plan *plan = plan_of(process, owner);
    if (plan->repeats) {
        plan->repeats--;
        request->engine->work.cells += HEAVY_CELLS;
        transaction_touch(request->engine, owner);
        return REASON_OK;
    }
    buffer_printf(&test.log, "%s:%c@%d-%d ", owner->inventory->name, "xy"[process],
                  (int)(request->txn->now_ms - test.start_ms), (int)(until_ms - test.start_ms));
    if (plan->is_refused || plan->is_stuck) {
        return plan->is_refused ? REASON_LIMIT_REACHED : REASON_OK;
    }
    while (due_ms(plan) <= until_ms) {
        plan->done++;
    }
    transaction_touch(request->engine, owner);
    return REASON_OK;
}

static int64_t x_due_ms(Engine *engine, Owner *owner) {
    (void)engine;
    return due_ms(plan_of(0, owner));
}

static int64_t y_due_ms(Engine *engine, Owner *owner) {
    (void)engine;
    return due_ms(plan_of(1, owner));
}

static Reason x_run(Request *request, Owner *owner, int64_t until_ms) {
    return run(0, request, owner, until_ms);
}

static Reason y_run(Request *request, Owner *owner, int64_t until_ms) {
    return run(1, request, owner, until_ms);
}

static Features features(void) {
    static const Process X = {"x", 0, x_due_ms, x_run};
    static const Process Y = {"y", 0, y_due_ms, y_run};
    static const Process *const PROCESSES[] = {&X, &Y, NULL};
    static const Feature OWN = {.processes = PROCESSES};
    static const Feature *table[FEATURES_MAX + 2];
    size_t count = 0;
    for (; ALL_FEATURES[count]; count++) {
        table[count] = ALL_FEATURES[count];
    }
    table[count] = &OWN;
    return table;
}

static CofferClient *invite(const char *name, CofferRole role) {
    CofferClient *client = memory_world_invite(test.world, name, role)->client;
    memory_world_settle(test.world);
    assert_int_equal(coffer_state(client), COFFER_READY);
    return client;
}

static void await_answers(const CofferClient *client) {
    memory_world_settle(test.world);
    assert_int_equal(coffer_pending(client), 0);
}

static int set_up(void **state) {
    (void)state;
    memset(&test, 0, sizeof test);
    test.world =
        memory_world_create_with(memory_catalog("{\"items\": [{\"key\": \"wood\"}]}"), features());
    test.game = invite("game", COFFER_GAME);
    coffer_create_chest(test.game, "a", NULL, 1, true);
    coffer_create_chest(test.game, "b", NULL, 1, true);
    await_answers(test.game);
    test.start_ms = test.world->engine->clock.now_ms;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    memory_world_destroy(test.world);
    buffer_free(&test.log);
    return 0;
}

static void plan(const char *chest, Plan x, Plan y) {
    test.plans[0][chest[0] - 'a'] = x;
    test.plans[1][chest[0] - 'a'] = y;
    schedule_update_all(test.world->engine);
}

static void inspect(const char *chest) {
    coffer_inspect(test.game, coffer_chest(chest));
    await_answers(test.game);
}

// Since the last call.
static void assert_steps(const char *steps) {
    assert_string_equal(buffer_text(&test.log), steps);
    test.log.size = 0;
}

static void an_idle_owner_catches_up_only_when_it_is_wanted(void **state) {
    (void)state;
    plan("a", (Plan){{100, 200}}, (Plan){0});
    memory_world_wait(test.world, 1000);
    assert_steps("");
    inspect("a");
    assert_steps("a:x@100-1000 ");
    inspect("a");
    assert_steps("");
}

static void an_owner_in_use_catches_up_by_itself(void **state) {
    (void)state;
    plan("a", (Plan){{100, 200, 300}}, (Plan){0});
    memory_world_wait(test.world, 150);
    coffer_follow(test.game, coffer_chest("a"));
    await_answers(test.game);
    assert_steps("a:x@100-150 ");
    memory_world_wait(test.world, 49);
    assert_steps("");
    memory_world_wait(test.world, 1);
    assert_steps("a:x@200-200 ");
    coffer_unfollow(test.game, coffer_chest("a"));
    await_answers(test.game);
    memory_world_wait(test.world, 1000);
    assert_steps("");
}

static void a_request_between_two_ticks_waits_for_an_open_chest(void **state) {
    (void)state;
    CofferClient *ann = invite("ann", COFFER_PLAYER);
    coffer_open(ann, "a");
    await_answers(ann);
    plan("a", (Plan){{10}}, (Plan){0});
    test.world->now.steady_us += 10000;
    engine_set_time(test.world->engine, test.world->now);
    coffer_sync(ann);
    await_answers(ann);
    assert_steps("a:x@10-10 ");
}

static void processes_take_turns_by_their_times(void **state) {
    (void)state;
    plan("a", (Plan){{100, 150, 400}}, (Plan){{200, 400, 500}});
    memory_world_wait(test.world, 1000);
    inspect("a");
    assert_steps("a:x@100-200 a:y@200-399 a:x@400-400 a:y@400-1000 ");
}

static void one_that_waits_for_a_change_sees_each_moment(void **state) {
    (void)state;
    plan("a", (Plan){.waits = true}, (Plan){{100, 200}});
    memory_world_wait(test.world, 1000);
    inspect("a");
    assert_steps("a:y@100-100 a:y@200-200 ");
}

static void one_that_is_refused_or_stuck_holds_up_nobody(void **state) {
    (void)state;
    plan("a", (Plan){{100}, .is_refused = true}, (Plan){{200}});
    plan("b", (Plan){{100}, .is_stuck = true}, (Plan){0});
    memory_world_wait(test.world, 500);
    inspect("a");
    inspect("b");
    assert_steps("a:x@100-200 a:y@200-500 b:x@100-500 ");
    test.plans[0][0].is_refused = false;
    memory_world_wait(test.world, 999);
    inspect("a");
    assert_steps("");
    memory_world_wait(test.world, 1);
    inspect("a");
    assert_steps("a:x@1500-1500 ");
}

static void an_owner_with_much_to_do_holds_up_no_other(void **state) {
    (void)state;
    CofferClient *other = invite("other", COFFER_GAME);
    plan("a", (Plan){{100}, .repeats = 50}, (Plan){0});
    plan("b", (Plan){{100}}, (Plan){0});
    memory_world_wait(test.world, 100);
    uint64_t commits = test.world->stats.commits.count;
    coffer_inspect(test.game, coffer_chest("a"));
    coffer_inspect(other, coffer_chest("b"));
    await_answers(test.game);
    assert_steps("b:x@100-100 a:x@100-100 ");
    assert_in_range(test.world->stats.commits.count - commits, 20, 60);
}

static void clients_keep_the_world_clock_through_a_pause(void **state) {
    (void)state;
    Engine *engine = test.world->engine;
    memory_world_wait(test.world, 3000);
    assert_int_equal(coffer_clock_ms(test.game), test.start_ms + 3000);
    engine_set_paused(engine, true);
    memory_world_wait(test.world, 50);
    memory_world_wait(test.world, 4000);
    assert_int_equal(coffer_clock_ms(test.game), test.start_ms + 3000);
    engine_set_paused(engine, false);
    memory_world_wait(test.world, 50);
    memory_world_wait(test.world, 950);
    assert_int_equal(coffer_clock_ms(test.game), test.start_ms + 4000);
}

static void only_a_test_clock_can_be_advanced(void **state) {
    (void)state;
    plan("a", (Plan){{5000}}, (Plan){0});
    coffer_advance_clock(test.game, 7);
    await_answers(test.game);
    assert_int_equal(test.world->engine->clock.now_ms, test.start_ms);
    test.world->engine->settings.has_test_clock = true;
    coffer_advance_clock(test.game, 7);
    coffer_advance_clock(test.game, 0);
    await_answers(test.game);
    assert_int_equal(coffer_clock_ms(test.game), test.start_ms + 7000);
    assert_steps("a:x@5000-7000 ");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_idle_owner_catches_up_only_when_it_is_wanted),
        TEST(an_owner_in_use_catches_up_by_itself),
        TEST(a_request_between_two_ticks_waits_for_an_open_chest),
        TEST(processes_take_turns_by_their_times),
        TEST(one_that_waits_for_a_change_sees_each_moment),
        TEST(one_that_is_refused_or_stuck_holds_up_nobody),
        TEST(an_owner_with_much_to_do_holds_up_no_other),
        TEST(clients_keep_the_world_clock_through_a_pause),
        TEST(only_a_test_clock_can_be_advanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
