// What holds for every kind of feed: who may have one, how many, for how long, and at what cost.
#include "feed_host.h"
#include "feeds/pacing.h"

#define ALL_KINDS                                                                                  \
    {                                                                                              \
        {FEED_EVENTS, FEED_FROM_NOW}, {FEED_LEDGER, 0}, {                                          \
            FEED_INVENTORY, .owner = CHEST("a")                                                    \
        }                                                                                          \
    }

static Link *follow_as(const char *name, Role role, const char *chest) {
    return link_open_as(host_claims(name, role),
                        (FeedWanted){FEED_INVENTORY, .owner = CHEST(chest)});
}

static void all_but_players_may_read(void **state) {
    (void)state;
    FeedWanted kinds[] = ALL_KINDS;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            Link *link = link_open_as(host_claims("ann", role), kinds[i]);
            assert_true(link->is_answered);
            assert_int_equal(link->closed, role == ROLE_PLAYER ? REASON_NOT_ALLOWED : REASON_OK);
        }
    }
    assert_int_equal(host_gauge("streams"), 9);
}

// Opens feeds under ever new names, and returns how many were accepted.
static int fill_up(Role role) {
    for (int count = 0;; count++) {
        char name[16];
        snprintf(name, sizeof name, "n%d", count);
        Reason refusal = follow_as(name, role, "a")->refusal;
        if (refusal) {
            assert_int_equal(refusal, REASON_LIMIT_REACHED);
            return count;
        }
    }
}

static void nobody_can_use_up_the_others_feeds(void **state) {
    (void)state;
    Link *last = NULL;
    for (int i = 0; i < FEEDS_OF_A_NAME_MAX; i++) {
        last = follow_as("vic", ROLE_VIEWER, "a");
    }
    assert_string_equal(follow_as("vic", ROLE_VIEWER, "a")->detail,
                        "streams of one name: at most 32");
    link_close(last);
    feed_close(host.engine, last->link); // which is no feed's any more
    assert_int_equal(follow_as("vic", ROLE_VIEWER, "a")->closed, REASON_OK);
    assert_int_equal(fill_up(ROLE_SUPPORT), FEEDS_MAX - FEEDS_KEPT_FOR_GAME - FEEDS_OF_A_NAME_MAX);
    assert_int_equal(fill_up(ROLE_GAME), FEEDS_KEPT_FOR_GAME);
    assert_int_equal(host_gauge("streams"), FEEDS_MAX);
}

static void a_feed_ends_with_its_ticket(void **state) {
    (void)state;
    Claims claims = host_claims("vic", ROLE_VIEWER);
    claims.expires_at = host.now.unix_ms / 1000 + 10;
    Link *link = link_open_as(claims, (FeedWanted){FEED_LEDGER, 0});
    host_pass(9 * SECOND_MS);
    assert_int_equal(link->closed, REASON_OK);
    host_pass(SECOND_MS);
    assert_int_equal(link->closed, REASON_TICKET_EXPIRED);
}

static void fill_big_chest(void) {
    ASK(SECTION_OF(CREATE_CHEST, create_chest, slice_of("big"), .slots = 4096));
    ASK(ADD(CHEST("big"), SWORD, 4000));
}

static void a_reader_that_has_stopped_is_dropped(void **state) {
    (void)state;
    fill_big_chest();
    Link *stopped = follow_as("vic", ROLE_VIEWER, "big");
    Link *slow = follow_as("vic", ROLE_VIEWER, "big");
    stopped->is_stalled = slow->is_stalled = true;
    host_tick(2);
    host_pass(FEED_UNREAD_MS_MAX - SECOND_MS);
    assert_int_equal(stopped->closed, REASON_OK);
    slow->delivered++;
    host_pass(2 * SECOND_MS);
    assert_int_equal(stopped->closed, REASON_NOT_READING);
    assert_int_equal(slow->closed, REASON_OK);
}

static void stopping_ends_every_feed(void **state) {
    (void)state;
    ASK(ADD(CHEST("b"), WOOD, 1));
    ASK(ADD(CHEST("b"), WOOD, 1));
    host.holds_scans = true;
    FeedWanted kinds[] = ALL_KINDS;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        link_open(kinds[i]);
    }
    link_open((FeedWanted){FEED_LEDGER, 1}); // which has no answer yet
    host_tick(1);
    engine_stop(host.engine);
    host_settle();
    assert_int_equal(engine_state(host.engine), ENGINE_STOPPED);
    link_open(kinds[0]);
    host.holds_scans = false;
    host_settle();
    LIST_EACH (i, host.links) {
        assert_int_equal(host.links.at[i]->closed, REASON_SHUTTING_DOWN);
    }
}

// Changes two chests before each tick, and returns the work of the ticks.
static int64_t keep_busy(int ticks) {
    int64_t spent_ns = 0;
    for (int i = 0; i < ticks; i++) {
        ASK(ADD(CHEST("big"), GOLD, 1));
        ASK(ADD(CHEST("a"), GOLD, 1));
        host_settle();
        int64_t before_ns = work_ns(&host.engine->work);
        host_tick(1);
        spent_ns += work_ns(&host.engine->work) - before_ns;
    }
    return spent_ns;
}

static void many_heavy_feeds_get_a_bounded_share_and_all_get_a_turn(void **state) {
    (void)state;
    enum { TICKS = 40, HEAVY = 64 };
    fill_big_chest();
    Link *heavy[HEAVY];
    for (int i = 0; i < HEAVY; i++) {
        heavy[i] = follow_as(i % 2 ? "vic" : "val", ROLE_VIEWER, "big");
    }
    Link *light = follow_as("sam", ROLE_SUPPORT, "a");
    keep_busy(TICKS);
    size_t before = light->messages.count;
    int64_t share_ns = INT64_C(1000000) * TICKS * ENGINE_TICK_MS / PACING_SHARE;
    assert_in_range(keep_busy(TICKS), share_ns / 2, share_ns + PACING_CREDIT_NS_MAX);
    assert_true(light->messages.count - before >= TICKS * 3 / 4);
    for (int i = 0; i < HEAVY; i++) {
        assert_in_range(heavy[i]->messages.count, 1, TICKS / 2);
    }
}

static void a_debt_outlasts_its_feed_and_delays_nobody_else(void **state) {
    (void)state;
    fill_big_chest();
    Link *link = follow_as("vic", ROLE_VIEWER, "big");
    host_tick(1);
    Feed *feed = map_get(&feeds_find(host.engine)->by_link, MAP_KEY(link->link));
    feed->subscriber->credit_ns = -20 * PACING_CREDIT_NS_MAX; // as after a much longer message
    link_close(link);
    host_tick(1);
    link = follow_as("vic", ROLE_VIEWER, "big");
    Link *other = follow_as("sam", ROLE_SUPPORT, "a");
    host_tick(5);
    assert_int_equal(link->messages.count, 0);
    assert_int_equal(other->messages.count, 1);
    host_drain();
    assert_int_equal(link->messages.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(all_but_players_may_read),
        HOST_TEST(nobody_can_use_up_the_others_feeds),
        HOST_TEST(a_feed_ends_with_its_ticket),
        HOST_TEST(a_reader_that_has_stopped_is_dropped),
        HOST_TEST(stopping_ends_every_feed),
        HOST_TEST(many_heavy_feeds_get_a_bounded_share_and_all_get_a_turn),
        HOST_TEST(a_debt_outlasts_its_feed_and_delays_nobody_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
