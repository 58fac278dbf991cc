// The ledger's feed: where it may start, what its records look like, and what it reads for them.
#include "documents/commits.h"
#include "documents/world.h"
#include "feed_host.h"
#include "transaction/ledger_index.h"

static Link *read_after(int64_t after) {
    Link *link = link_open((FeedWanted){FEED_LEDGER, after});
    host_drain();
    return link;
}

static Link *read_owner(OwnerName owner) {
    Link *link = link_open((FeedWanted){FEED_LEDGER, 0, .owner = owner});
    host_drain();
    return link;
}

static void write_records(const char *chest, int count) {
    for (int i = 0; i < count; i++) {
        ASK(ADD(CHEST(chest), GOLD, 1));
    }
    host_settle();
}

static void it_starts_now_or_after_a_record(void **state) {
    (void)state;
    write_records("a", 5);
    Link *from_now = read_after(FEED_FROM_NOW);
    Link *from_third = read_after(2);
    assert_int_equal(from_now->value, 5);
    assert_int_equal(read_after(6)->refusal, REASON_NO_SUCH_RECORD);
    assert_string_equal(read_after(6)->detail, "this world has had no record 6");

    int64_t scans = host.scans;
    host.holds_commits = true;
    write_records("a", 2);
    host_tick(2);
    assert_int_equal(from_now->messages.count, 0); // since they are not saved
    host.holds_commits = false;
    host_drain();
    link_assert_numbers(from_now, 6, 7);
    link_assert_numbers(from_third, 3, 7);
    assert_int_equal(host.scans, scans); // whoever keeps up costs the store nothing
}

static void what_is_folded_is_refused_and_not_skipped(void **state) {
    (void)state;
    host.settings.ledger_ms = HOUR_MS;
    host_restart();
    write_records("a", 10);
    host_pass(HOUR_MS / 2);
    write_records("b", 10);
    host_pass(HOUR_MS / 2);
    Link *late = read_after(9);
    assert_int_equal(late->refusal, REASON_NO_SUCH_RECORD);
    assert_non_null(strstr(late->detail, "goes on at 11"));
    link_assert_numbers(read_after(10), 11, 20);
    link_assert_numbers(read_after(0), 11, 20);

    host_pass(HOUR_MS);
    Link *oldest = read_after(0);
    Link *newest = read_after(20);
    assert_int_equal(read_after(19)->refusal, REASON_NO_SUCH_RECORD);
    write_records("a", 1);
    host_drain();
    link_assert_numbers(oldest, 21, 21);
    link_assert_numbers(newest, 21, 21);
}

// The owner's own pages and its index no longer show that anything is missing.
static void an_owners_folded_records_are_not_skipped_either(void **state) {
    (void)state;
    write_records("a", 3);
    write_records("b", 100);
    write_records("a", 1);
    host.settings.ledger_bytes = host.engine->world->counters.record_bytes - 1;
    host_restart();
    host_drain();
    Link *link = link_open((FeedWanted){FEED_LEDGER, 1, .owner = CHEST("a")});
    host_drain();
    assert_int_equal(link->refusal, REASON_NO_SUCH_RECORD);
    link_assert_numbers(read_owner(CHEST("a")), 104, 104);
}

static void numbers_that_a_restore_has_skipped_are_no_start(void **state) {
    (void)state;
    const int64_t floor = INT64_C(1) << 40;
    write_records("a", 3);
    host.engine->world->counters.records = floor;
    world_save_counters(host.engine);
    host_settle();
    host_restart();
    Link *waiting = read_after(3);
    assert_int_equal(read_after(4)->refusal, REASON_NO_SUCH_RECORD);
    write_records("a", 2);
    link_assert_numbers(read_after(3), floor + 1, floor + 2);
    link_assert_numbers(waiting, floor + 1, floor + 2);
    assert_int_equal(read_after(4)->refusal, REASON_NO_SUCH_RECORD);
}

// As a migration makes them, for a clock that went to and fro.
static void spans_may_overlap(void **state) {
    (void)state;
    int64_t first_ms = host.now.unix_ms;
    for (int i = 0; i < 4; i++) {
        host.now.unix_ms = first_ms - (int64_t)(i % 2) * HOUR_MS;
        host_pass(0);
        write_records("a", 2);
    }
    host_restart();
    commits_erase(host.engine, span_key(&(SpanKey){0}, 5));
    commits_erase(host.engine, span_key(&(SpanKey){0}, 7));
    span_put(commits_patches(host.engine), &(Span){1, 6, first_ms});
    span_put(commits_patches(host.engine), &(Span){3, 8, first_ms - HOUR_MS});
    for (int64_t after = 0; after < 8; after++) {
        link_assert_numbers(read_after(after), after + 1, 8);
    }
}

static void assert_is_as_history(const Link *link, OwnerName owner) {
    Buffer listed = {0};
    host_ask((const Section *const[]){SECTION_OF(HISTORY, history, .owner = owner), NULL}, &listed);
    Buffer fed = {0};
    LIST_EACH (i, link->messages) {
        buffer_append(&fed, buffer_slice(&link->messages.at[i]));
    }
    assert_true(fed.size > 0 && slice_equal(buffer_slice(&fed), buffer_slice(&listed)));
    buffer_free(&fed);
    buffer_free(&listed);
}

static void records_are_as_history_gives_them(void **state) {
    (void)state;
    Link *live = read_owner(PLAYER("ann"));
    ASK(ADD(PLAYER("ann"), WOOD, 1));
    ASK(SECTION_OF(MAIL_NEW, mail_new, slice_of("ann"), .item = GOLD, .count = 1));
    ASK(SECTION_OF(WHY, why, .text = slice_of("spam")),
        SECTION_OF(KICK, kick, .player = slice_of("ann")));
    ASK(ADD(PLAYER("bob"), WOOD, 1));
    ASK(SECTION_OF(CREATE_CHEST, create_chest, slice_of("ann"), .slots = 1));
    write_records("ann", 1);
    host_drain();
    link_assert_numbers(live, 1, 3);
    assert_is_as_history(live, PLAYER("ann"));

    ASK(SECTION_OF(ERASE, erase, .player = slice_of("bob")));
    host_reload("{\"items\": [{\"id\": 1, \"key\": \"log\", \"was\": [\"wood\"], \"max_stack\": 9},"
                "{\"id\": 2, \"key\": \"gold\", \"max_stack\": 99}]}");
    while (host_gauge("pending_erasures")) {
        host_tick(1);
    }
    assert_is_as_history(read_owner(PLAYER("ann")), PLAYER("ann"));
    assert_is_as_history(read_after(0), (OwnerName){0});
    assert_int_equal(read_owner(PLAYER("bob"))->messages.count, 0);
}

// As the clean-up after an erasure does, in a commit that has a new record too.
static void a_record_that_is_rewritten_does_not_come_again(void **state) {
    (void)state;
    Link *live = read_after(FEED_FROM_NOW);
    int64_t first_ms = host.now.unix_ms;
    write_records("a", 2);
    host_tick(1);
    ASK(ADD(CHEST("a"), GOLD, 1));
    page_save_record(host.engine, (RecordId){1, first_ms}, buffer_slice(&live->messages.at[0]));
    page_save_record(host.engine, (RecordId){2, first_ms}, buffer_slice(&live->messages.at[1]));
    write_records("a", 1);
    host_drain();
    link_assert_numbers(live, 1, 4);
}

static void a_burst_that_overflows_the_tail_comes_from_the_store(void **state) {
    (void)state;
    enum { PAIRS = 600 };
    Link *live = read_after(FEED_FROM_NOW);
    Buffer data = {0};
    buffer_printf(&data, "\"%04000d\"", 0);
    for (int i = 0; i < PAIRS; i++) {
        ASK(SECTION_OF(ADD, add, ALL_OF(CHEST("a")), SWORD, 1, .data = buffer_slice(&data)));
        ASK(REMOVE(CHEST("a"), SWORD, 1));
    }
    buffer_free(&data);
    host_settle();
    host_drain();
    assert_true(host.pages_scanned > 0);
    assert_int_equal(live->messages.count, 2 * PAIRS);
    for (size_t i = 1; i < live->messages.count; i++) {
        assert_true(link_number(live, i) > link_number(live, i - 1));
    }
}

static void an_owners_feed_reads_few_pages(void **state) {
    (void)state;
    write_records("b", 20 * PAGE_RECORDS);
    write_records("a", 1);
    write_records("b", 20 * PAGE_RECORDS);
    link_assert_numbers(read_owner(CHEST("a")), 20 * PAGE_RECORDS + 1, 20 * PAGE_RECORDS + 1);
    assert_int_equal(host.pages_scanned, 2);
}

static void a_quiet_world_has_more_spans_than_a_slice(void **state) {
    (void)state;
    enum { RECORDS = 3 * PAGE_RECORDS };
    host.holds_commits = true;
    write_records("a", 1);
    for (int i = 1; i < RECORDS; i++) {
        host_pass(PAGE_MS);
        write_records("a", 1);
    }
    host.holds_commits = false;
    host.engine->world->counters.records = INT64_C(1) << 40; // a restore's skip follows the last
    link_assert_numbers(read_after(PAGE_RECORDS - 1), PAGE_RECORDS, RECORDS);
    link_assert_numbers(read_owner(CHEST("a")), 1, RECORDS);
}

static void spoil(Slice key, const char *cell) {
    patches_set(commits_patches(host.engine), key, (Cell){slice_of(cell), slice_of("?")});
    host_settle();
}

static void damage_ends_it_where_it_lies(void **state) {
    (void)state;
    write_records("a", 4 * PAGE_RECORDS);
    KeyRange index = {0};
    index_choose_range(&index, term_of_owner(CHEST("a")), host.now.unix_ms);
    spoil(buffer_slice(&index.first), "x");
    buffer_free(&index.first);
    buffer_free(&index.prefix);
    link_assert_numbers(read_owner(CHEST("a")), 1, 4 * PAGE_RECORDS);

    spoil(span_key(&(SpanKey){0}, 2 * PAGE_RECORDS), "span");
    Link *link = read_after(0);
    link_assert_numbers(link, 1, 2 * PAGE_RECORDS - 1);
    assert_int_equal(link->closed, REASON_LOAD_FAILED);

    spoil(page_key(&(PageKey){0}, (RecordId){PAGE_RECORDS, host.now.unix_ms}), "x");
    link = read_after(1);
    link_assert_numbers(link, 2, PAGE_RECORDS - 1);
    assert_int_equal(link->closed, REASON_LOAD_FAILED);
    link_assert_numbers(read_after(3 * PAGE_RECORDS), 3 * PAGE_RECORDS + 1, 4 * PAGE_RECORDS);

    host.fails_reads = true;
    assert_int_equal(read_after(1)->refusal, REASON_LOAD_FAILED);
}

static void readers_that_are_far_behind_hold_nobody_up(void **state) {
    (void)state;
    write_records("a", 30 * PAGE_RECORDS);
    host.holds_scans = true;
    for (int round = 0; round < 3; round++) {
        Link *links[8];
        for (size_t i = 0; i < COUNT_OF(links); i++) {
            links[i] = link_open((FeedWanted){FEED_LEDGER, 0});
        }
        host_tick(2);
        for (size_t i = 0; i < COUNT_OF(links); i++) {
            link_close(links[i]);
        }
    }
    Link *live = read_after(FEED_FROM_NOW);
    write_records("a", 1);
    host_tick(1);
    assert_int_equal(live->messages.count, 1);
    assert_int_equal(host.jobs.count, 4);

    host.holds_scans = false;
    Link *stalled = link_open((FeedWanted){FEED_LEDGER, 0});
    stalled->is_stalled = true;
    host_drain();
    assert_in_range(stalled->bytes, BACKLOG_BYTES_BEHIND, BACKLOG_BYTES_BEHIND + 1024);
    assert_true(host.pages_scanned <= 16);
    stalled->is_stalled = false;
    host_drain();
    link_assert_numbers(stalled, 1, 30 * PAGE_RECORDS + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(it_starts_now_or_after_a_record),
        HOST_TEST(what_is_folded_is_refused_and_not_skipped),
        HOST_TEST(an_owners_folded_records_are_not_skipped_either),
        HOST_TEST(numbers_that_a_restore_has_skipped_are_no_start),
        HOST_TEST(spans_may_overlap),
        HOST_TEST(records_are_as_history_gives_them),
        HOST_TEST(a_record_that_is_rewritten_does_not_come_again),
        HOST_TEST(a_burst_that_overflows_the_tail_comes_from_the_store),
        HOST_TEST(an_owners_feed_reads_few_pages),
        HOST_TEST(a_quiet_world_has_more_spans_than_a_slice),
        HOST_TEST(damage_ends_it_where_it_lies),
        HOST_TEST(readers_that_are_far_behind_hold_nobody_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
