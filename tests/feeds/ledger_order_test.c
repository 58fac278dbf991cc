// Whatever happens, a reader of the ledger who resumes after their last record misses none and gets
// none twice. Give a number of seeds to try more of them.
#include "documents/world.h"
#include "feed_host.h"
#include "random.h"
#include "transaction/pages.h"

enum { READERS = 4, STEPS = 150, LONG_DATA_BYTES = 4000 };

typedef struct {
    RecordId id;
    const char *chest;
} Written;

typedef struct {
    const char *chest; // NULL for all
    Link *link;
    size_t taken;  // of its messages
    int64_t after; // the last number that it has had
    size_t passed; // of the written records
} Follower;

static struct {
    uint64_t random;
    LIST(Written) written;
    Follower followers[READERS];
} run;

static uint64_t seeds = 3;
static int64_t gaps;
static int64_t refusals;

static uint32_t below(uint64_t bound) {
    return random_below(&run.random, bound);
}

static void write_record(const char *chest, const Section *request) {
    const Counters *counters = &host.engine->world->counters;
    Written written = {{counters->records + 1, host.now.unix_ms}, chest};
    ASK(request);
    LIST_ADD(run.written, written);
    gaps += counters->records > written.id.number;
}

static void write_short_records(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *chest = below(40) ? "a" : "b";
        write_record(chest, ADD(CHEST(chest), GOLD, 1));
    }
}

// Enough of them end a page early.
static void write_long_records(void) {
    Buffer data = {0};
    buffer_printf(&data, "\"%0*d\"", LONG_DATA_BYTES, 0);
    for (int i = 0; i < 40; i++) {
        write_record(
            "a", SECTION_OF(ADD, add, ALL_OF(CHEST("a")), SWORD, 1, .data = buffer_slice(&data)));
        write_record("a", REMOVE(CHEST("a"), SWORD, 1));
    }
    buffer_free(&data);
}

static void crash(void) {
    host_restart();
    while (run.written.count &&
           run.written.at[run.written.count - 1].id.number > host.engine->world->counters.records) {
        run.written.count--;
    }
}

static bool is_kept(RecordId id) {
    Reason reason = STILL_WAITING;
    while (reason == STILL_WAITING) {
        host_settle();
        reason = page_find(host.engine, NULL, id, &(SavedRecord){0});
    }
    return reason == REASON_OK;
}

static void pass_over_others(Follower *follower) {
    while (follower->passed < run.written.count && follower->chest &&
           strcmp(run.written.at[follower->passed].chest, follower->chest) != 0) {
        follower->passed++;
    }
}

static void take_messages(Follower *follower) {
    for (; follower->taken < follower->link->messages.count; follower->taken++) {
        pass_over_others(follower);
        assert_true(follower->passed < run.written.count);
        follower->after = link_number(follower->link, follower->taken);
        assert_int_equal(follower->after, run.written.at[follower->passed++].id.number);
    }
}

static void open_link(Follower *follower, int64_t after) {
    follower->link = link_open((FeedWanted){FEED_LEDGER, after, .owner = CHEST(follower->chest)});
    follower->taken = 0;
}

static void start_from_now(Follower *follower) {
    host.holds_commits = false;
    host_settle();
    open_link(follower, FEED_FROM_NOW);
    follower->after = follower->link->value;
    follower->passed = run.written.count;
}

// The newest record whose number is not above that.
static RecordId written_by(int64_t number) {
    size_t i = run.written.count - 1;
    while (run.written.at[i].id.number > number) {
        i--;
    }
    return run.written.at[i].id;
}

static void look_after(Follower *follower) {
    take_messages(follower);
    Reason closed = follower->link->closed;
    if (closed == REASON_NO_SUCH_RECORD) {
        host.holds_commits = false;
        assert_false(is_kept(written_by(follower->after)));
        refusals++;
        start_from_now(follower);
    } else if (closed) {
        assert_true(closed == REASON_CONNECTION_LOST || closed == REASON_NOT_READING);
        open_link(follower, follower->after);
    }
}

static void take_step(void) {
    Link *link = run.followers[below(READERS)].link;
    uint32_t choice = below(100);
    if (choice < 30) {
        write_short_records(1 + below(below(4) ? 5 : 300));
    } else if (choice < 34) {
        write_long_records();
    } else if (choice < 44) {
        host.now.unix_ms += ((int64_t)below(21) - 10) * (below(2) ? PAGE_MS / 4 : HOUR_MS);
        host_pass(0);
    } else if (choice < 48) {
        crash();
    } else if (choice < 56 && !link->closed) {
        link_close(link);
    } else if (choice < 64) {
        link->is_stalled = !link->is_stalled;
    } else if (choice < 70) {
        host.holds_commits = !host.holds_commits;
    } else if (choice < 74) {
        host_pass(5 * SECOND_MS);
    } else {
        host_tick(1);
    }
}

static void play(uint64_t seed, int64_t ledger_bytes) {
    host_set_up(NULL);
    host.settings.ledger_bytes = ledger_bytes;
    host_restart();
    run.random = seed;
    run.written.count = 0;
    write_short_records(1);
    for (size_t i = 0; i < READERS; i++) {
        run.followers[i] = (Follower){i % 2 ? "b" : NULL};
        start_from_now(&run.followers[i]);
    }
    for (int step = 0; step < STEPS; step++) {
        // A request that needs a load cannot wait for a commit that is held.
        if (!owner_find(host.engine, CHEST("a")) || !owner_find(host.engine, CHEST("b"))) {
            host.holds_commits = false;
            ASK(SECTION_OF(INSPECT, inspect, .owner = CHEST("a")));
            ASK(SECTION_OF(INSPECT, inspect, .owner = CHEST("b")));
        }
        take_step();
        for (size_t i = 0; i < READERS; i++) {
            look_after(&run.followers[i]);
        }
    }
    host.holds_commits = false;
    for (size_t i = 0; i < READERS; i++) {
        Follower *follower = &run.followers[i];
        follower->link->is_stalled = false;
        host_drain();
        look_after(follower);
        host_drain();
        look_after(follower);
        pass_over_others(follower);
        assert_int_equal(follower->passed, run.written.count);
    }
    host_tear_down(NULL);
}

static void none_is_missed_and_none_comes_twice(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        play(seed, 0);
    }
    assert_true(gaps > 0 && refusals == 0);
}

static void nor_while_the_ledger_is_folded_behind_them(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        play(seed, seed % 2 ? 20000 : 400000);
    }
    assert_true(refusals > 0);
}

int main(int argc, char **argv) {
    seeds = argc > 1 ? strtoull(argv[1], NULL, 10) : seeds;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_is_missed_and_none_comes_twice),
        cmocka_unit_test(nor_while_the_ledger_is_folded_behind_them),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(run.written.at);
    return failed;
}
