// Calls on an engine whose store the test holds up: their turns, and their ends.
#include "dispatch/calls.h"
#include "feed_host.h"

enum { CROWD = 1000 };

typedef struct {
    Link *link;
    Buffer sections;
    bool has_begun;
    size_t begun_when_answered; // of the crowd
    size_t padding;             // of its answer
} Asked;

static Asked asked[CROWD + 2];

static size_t count_begun(void) {
    size_t count = 0;
    for (size_t i = 0; i < CROWD; i++) {
        count += asked[i].has_begun;
    }
    return count;
}

static CallRequest give_request(void *context, const Catalog *catalog) {
    (void)catalog;
    Asked *call = context;
    call->has_begun = true;
    return (CallRequest){buffer_slice(&call->sections)};
}

static void put_answer(void *context, Catalog *catalog, Slice sections, Buffer *message) {
    Asked *call = context;
    call->begun_when_answered = count_begun();
    link_format(catalog, sections, message);
    size_t start = message->size;
    while (message->size - start < call->padding) {
        WIRE_PUT(message, DETAIL, detail, .text = slice_of("a part of a large answer"));
    }
}

static Asked *begin(size_t index, const char *name, const Section *operation) {
    Asked *call = &asked[index];
    *call = (Asked){link_create()};
    wire_put(&call->sections, operation);
    Claims claims = host_claims(name, ROLE_GAME);
    call_begin(host.engine, call->link->link, &claims,
               (CallHooks){call, request_is_query(operation->type), 0, give_request, put_answer});
    return call;
}

static void await_answer(const Asked *call) {
    for (int rounds = 0; !call->link->is_answered; rounds++) {
        assert_true(rounds < CROWD);
        host_settle();
    }
}

static int tear_down(void **state) {
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        buffer_free(&asked[i].sections);
        asked[i] = (Asked){0};
    }
    return host_tear_down(state);
}

static void no_answer_comes_before_its_commit(void **state) {
    (void)state;
    host.holds_commits = true;
    const Asked *add = begin(0, "shop", ADD(CHEST("a"), GOLD, 1));
    const Asked *look = begin(1, "shop", SECTION_OF(RIGHTS, rights, CHEST("a")));
    host_settle();
    assert_true(add->has_begun && look->has_begun);
    assert_false(add->link->is_answered || look->link->is_answered);
    host.holds_commits = false;
    await_answer(look);
    assert_true(add->link->is_answered && add->link->refusal == REASON_OK);
}

static void a_crowd_fills_no_group_and_another_name_goes_ahead_of_it(void **state) {
    (void)state;
    for (size_t i = 0; i < CROWD; i++) {
        begin(i, "crowd", ADD(CHEST("a"), GOLD, 1));
    }
    assert_in_range(count_begun(), 1, CROWD / 4);
    const Asked *other = begin(CROWD, "shop", ADD(CHEST("b"), GOLD, 1));
    host.holds_commits = true;
    host_settle();
    assert_true(other->has_begun);
    assert_in_range(count_begun(), 1, CROWD / 2);
    host.holds_commits = false;
    await_answer(&asked[CROWD - 1]);
    const Asked *supply = begin(CROWD + 1, "shop", SECTION_OF(SUPPLY, supply, slice_of("gold")));
    await_answer(supply);
    assert_int_equal(supply->link->value, CROWD + 1);
}

static void queries_that_wait_keep_no_change_waiting(void **state) {
    (void)state;
    host.holds_scans = true;
    for (size_t i = 0; i < CROWD; i++) {
        begin(i, "shop", SECTION_OF(RECOUNT, recount, slice_of("gold")));
    }
    await_answer(begin(CROWD, "shop", ADD(CHEST("a"), GOLD, 1)));
    assert_int_equal(count_begun(), 4);
    // Their scans end with nobody to wake, and their places are free.
    for (size_t i = 0; i < CROWD - 1; i++) {
        call_cancel(host.engine, asked[i].link->link);
    }
    host.holds_scans = false;
    await_answer(&asked[CROWD - 1]);
    assert_int_equal(asked[CROWD - 1].link->value, 1);
    assert_false(asked[0].link->is_answered);
}

static void hanging_up_piles_up_no_scans(void **state) {
    (void)state;
    host.holds_scans = true;
    for (size_t i = 0; i < CROWD; i++) {
        const Asked *call = begin(i, "shop", SECTION_OF(RECOUNT, recount, slice_of("gold")));
        host_settle();
        call_cancel(host.engine, call->link->link);
    }
    assert_int_equal(count_begun(), 4);
    host.holds_scans = false;
    await_answer(begin(CROWD, "shop", SECTION_OF(RECOUNT, recount, slice_of("gold"))));
    assert_false(asked[0].link->is_answered);
}

static void large_answers_are_spaced_out(void **state) {
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        begin(i, "reader", SECTION_OF(RIGHTS, rights, PLAYER("ann")))->padding = 1024 * 1024;
    }
    await_answer(&asked[0]);
    await_answer(begin(CROWD, "shop", ADD(CHEST("a"), GOLD, 1)));
    for (int rounds = 0; rounds < CROWD; rounds++) {
        host_settle();
    }
    assert_false(asked[1].link->is_answered);
    host_pass(SECOND_MS);
    await_answer(&asked[1]);
}

static void a_failed_load_is_answered(void **state) {
    (void)state;
    host.fails_reads = true;
    for (size_t i = 0; i < CROWD; i++) {
        begin(i, "shop", ADD(PLAYER("ann"), GOLD, 1));
    }
    for (size_t i = 0; i < CROWD; i++) {
        await_answer(&asked[i]);
        assert_int_equal(asked[i].link->refusal, REASON_LOAD_FAILED);
    }
}

// The same holds for a player who is in another world.
static void a_failed_load_is_answered_before_a_crowd_has_gone(void **state) {
    (void)state;
    await_answer(begin(CROWD, "shop", ADD(CHEST("a"), GOLD, 1)));
    host.fails_reads = true;
    for (size_t i = 0; i < CROWD; i++) {
        begin(i, "crowd", ADD(CHEST("a"), GOLD, 1));
    }
    const Asked *other = begin(CROWD + 1, "shop", ADD(PLAYER("ann"), GOLD, 1));
    await_answer(other);
    assert_int_equal(other->link->refusal, REASON_LOAD_FAILED);
    assert_in_range(other->begun_when_answered, 1, CROWD - 1);
}

#define CALLS_TEST(name) cmocka_unit_test_setup_teardown(name, host_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CALLS_TEST(no_answer_comes_before_its_commit),
        CALLS_TEST(a_crowd_fills_no_group_and_another_name_goes_ahead_of_it),
        CALLS_TEST(queries_that_wait_keep_no_change_waiting),
        CALLS_TEST(hanging_up_piles_up_no_scans),
        CALLS_TEST(large_answers_are_spaced_out),
        CALLS_TEST(a_failed_load_is_answered),
        CALLS_TEST(a_failed_load_is_answered_before_a_crowd_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
