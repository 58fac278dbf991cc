// The feed of events.
#include "documents/commits.h"
#include "feed_host.h"
#include "random.h"
#include "replication/events.h"

static Link *listen_as(const char *consumer, int64_t after) {
    Link *link = link_open((FeedWanted){FEED_EVENTS, after, slice_of(consumer)});
    host_drain();
    return link;
}

static int64_t newest(void) {
    return host.engine->world->counters.events;
}

static void happen(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        event_record(host.engine, (WireEvent){.kind = EVENT_EXPIRED, .chest = slice_of("pile.1")},
                     (Slice){0});
    }
}

static void confirm(const char *consumer, int64_t number) {
    ASK(SECTION_OF(CONFIRM, confirm, slice_of(consumer), .number = number));
}

static void it_starts_now_or_after_an_event(void **state) {
    (void)state;
    happen(3000);
    host_settle();
    host_restart(); // so that they have to be loaded
    Link *from_now = listen_as(NULL, FEED_FROM_NOW);
    Link *from_third = listen_as(NULL, 2);
    assert_int_equal(from_now->value, 3000);
    assert_int_equal(listen_as(NULL, 3001)->refusal, REASON_EVENTS_GONE);
    assert_int_equal(world_count(host.engine, &CONSUMERS_LIST), 0);
    happen(2);
    host_drain();
    link_assert_numbers(from_now, 3001, 3002);
    link_assert_numbers(from_third, 3, 3002);
}

static void a_consumer_goes_on_after_what_it_has_confirmed(void **state) {
    (void)state;
    happen(5);
    link_assert_numbers(listen_as("quests", FEED_FROM_NOW), 1, 5);
    listen_as("idle", FEED_FROM_NOW);
    confirm("quests", 3);
    host_settle();
    host_restart();
    link_assert_numbers(listen_as("quests", FEED_FROM_NOW), 4, 5);
    link_assert_numbers(listen_as("quests", 4), 5, 5);
    assert_int_equal(listen_as("quests", 2)->refusal, REASON_EVENTS_GONE);
    link_assert_numbers(listen_as(NULL, 0), 1, 5);
}

static void only_the_game_may_make_consumers_and_only_so_many(void **state) {
    (void)state;
    FeedWanted wanted = {FEED_EVENTS, FEED_FROM_NOW, slice_of("quests")};
    assert_int_equal(link_open_as(host_claims("sam", ROLE_SUPPORT), wanted)->refusal,
                     REASON_NOT_ALLOWED);
    assert_int_equal(link_open_as(host_claims("vic", ROLE_VIEWER), wanted)->refusal,
                     REASON_NOT_ALLOWED);
    assert_int_equal(listen_as("quests", 1)->refusal, REASON_EVENTS_GONE);
    assert_int_equal(listen_as("a\nb", 0)->refusal, REASON_BAD_NAME);
    assert_int_equal(world_count(host.engine, &CONSUMERS_LIST), 0);
    for (int i = 0; i < CONSUMERS_MAX; i++) {
        char name[16];
        snprintf(name, sizeof name, "c%d", i);
        link_close(link_open((FeedWanted){FEED_EVENTS, 0, slice_of(name)}));
    }
    assert_int_equal(listen_as("quests", 0)->refusal, REASON_LIMIT_REACHED);
    assert_int_equal(listen_as("c0", 0)->closed, REASON_OK);
}

static void a_quick_consumer_takes_nothing_from_a_reader(void **state) {
    (void)state;
    link_close(listen_as("quests", FEED_FROM_NOW));
    Link *link = listen_as(NULL, FEED_FROM_NOW);
    happen(10);
    confirm("quests", 10);
    host_drain();
    link_assert_numbers(link, 1, 10);
    assert_int_equal(host.stats.kept_events, 0);
    assert_int_equal(listen_as(NULL, 9)->refusal, REASON_EVENTS_GONE);

    happen(10);
    confirm("quests", 20);
    host_settle();
    assert_int_equal(host.stats.kept_events, 10);
    link_close(link);
    host_tick(1);
    assert_int_equal(host.stats.kept_events, 0);
}

static void a_reader_holds_no_quota_and_is_told_of_a_gap(void **state) {
    (void)state;
    host.settings.max_events = 100;
    host_restart();
    Link *link = listen_as(NULL, FEED_FROM_NOW);
    happen(100);
    host_drain();
    happen(101);
    assert_int_equal(events_count_kept(host.engine->world), 100);
    host_drain();
    link_assert_numbers(link, 1, 100);
    assert_int_equal(link->closed, REASON_EVENTS_GONE);
}

static void it_steps_over_the_numbers_that_a_restore_has_skipped(void **state) {
    (void)state;
    happen(2);
    events_skip_to(host.engine->world, 1000);
    Link *link = listen_as(NULL, FEED_FROM_NOW);
    assert_int_equal(link->value, 2);
    assert_int_equal(listen_as(NULL, 3)->refusal, REASON_EVENTS_GONE);
    happen(2);
    host_drain();
    link_assert_numbers(link, 1001, 1002);

    events_skip_to(host.engine->world, 2000);
    host.engine->world->counters.deleted_events = 2000; // as a repair may leave it
    Link *links[] = {listen_as(NULL, 1002), listen_as("quests", FEED_FROM_NOW)};
    happen(1);
    host_drain();
    link_assert_numbers(links[0], 2001, 2001);
    link_assert_numbers(links[1], 2001, 2001);
}

static void a_damaged_event_is_lost_and_a_failing_store_ends_it(void **state) {
    (void)state;
    happen(3);
    commits_erase(host.engine, slice_of(EVENT_PREFIX "2"));
    host_settle();
    host_restart();
    host.fails_reads = true;
    assert_int_equal(listen_as(NULL, 0)->closed, REASON_LOAD_FAILED);
    host.fails_reads = false;
    Link *link = listen_as(NULL, 0);
    link_assert_numbers(link, 1, 3);
    assert_int_equal(link_section(link, 1).event.kind, EVENT_LOST);
}

typedef struct {
    const char *consumer;
    Link *link;
    size_t taken;
    int64_t after;
} Listener;

// Only one without a consumer, and only while it is away, can find that events are gone.
static void look_after(Listener *listener) {
    for (; listener->taken < listener->link->messages.count; listener->taken++) {
        assert_int_equal(link_number(listener->link, listener->taken), ++listener->after);
    }
    if (listener->link->closed == REASON_EVENTS_GONE) {
        assert_true(listener->link->refusal && listener->consumer == NULL);
        assert_true(listener->after < host.engine->world->counters.deleted_events);
        host.holds_commits = false;
        host_settle();
        listener->after = newest();
    }
    if (listener->link->closed) {
        listener->link =
            link_open((FeedWanted){FEED_EVENTS, listener->after, slice_of(listener->consumer)});
        listener->taken = 0;
    }
}

static void take_step(uint64_t *seed, Listener *listeners, size_t count) {
    Link *link = listeners[random_below(seed, count)].link;
    uint32_t choice = random_below(seed, 100);
    if (choice < 25) {
        happen(1 + random_below(seed, 40));
    } else if (choice < 45) {
        confirm("quests", listeners[0].after);
    } else if (choice < 48) {
        host_restart();
    } else if (choice < 56 && !link->closed) {
        link_close(link);
    } else if (choice < 64) {
        host.holds_commits = !host.holds_commits;
    } else {
        host_tick(1);
    }
}

static void none_is_missed_and_none_comes_twice(void **state) {
    (void)state;
    uint64_t seed = 1;
    Listener listeners[] = {
        {"quests", listen_as("quests", 0)}, {NULL, listen_as(NULL, 0)}, {NULL, listen_as(NULL, 0)}};
    for (int step = 0; step < 1500; step++) {
        take_step(&seed, listeners, COUNT_OF(listeners));
        for (size_t i = 0; i < COUNT_OF(listeners); i++) {
            look_after(&listeners[i]);
        }
    }
    host.holds_commits = false;
    host_drain();
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        look_after(&listeners[i]);
        assert_int_equal(listeners[i].after, newest());
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(it_starts_now_or_after_an_event),
        HOST_TEST(a_consumer_goes_on_after_what_it_has_confirmed),
        HOST_TEST(only_the_game_may_make_consumers_and_only_so_many),
        HOST_TEST(a_quick_consumer_takes_nothing_from_a_reader),
        HOST_TEST(a_reader_holds_no_quota_and_is_told_of_a_gap),
        HOST_TEST(it_steps_over_the_numbers_that_a_restore_has_skipped),
        HOST_TEST(a_damaged_event_is_lost_and_a_failing_store_ends_it),
        HOST_TEST(none_is_missed_and_none_comes_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
