// What only a shared store has: leases, fences and holds.
#include "cmocka_all.h"
#include "postgres/postgres_store.h"
#include "postgres/statements.h"
#include "test_server.h"

#define ALICE "player/alice"

static Store *open_node(const char *world, const char *node, int64_t outcome) {
    Store *store = postgres_store_create((PostgresSettings){getenv("TEST_DATABASE"), world, node},
                                         &(Problem){0});
    StoreJob open = {JOB_OPEN};
    store->run(store, &open);
    assert_int_equal(open.total, outcome);
    return store;
}

static void run_sql(Postgres *db, const char *sql) {
    Problem problem;
    if (!postgres_execute(db, sql, &problem)) {
        fail_msg("%s", problem.text);
    }
}

static int set_up(void **state) {
    Postgres *db = *state = NEW(Postgres);
    assert_true(postgres_connect(db, getenv("TEST_DATABASE"), &(Problem){0}));
    run_sql(db, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    return 0;
}

static int tear_down(void **state) {
    postgres_close(*state);
    free(*state);
    return 0;
}

static bool save(Store *store, const char *key, const char *value, Note note) {
    Patches patches = {0};
    patches_set(&patches, slice_of(key), (Cell){slice_of("cell"), slice_of(value)});
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_COMMIT, .input = patches.bytes};
    if (note) {
        cell_put(&job->notes, (Cell){slice_of(key), SLICE_OF_ARRAY((uint8_t[]){(uint8_t)note})});
    }
    store->run(store, job);
    bool is_saved = !job->failed;
    store_job_destroy(job);
    return is_saved;
}

static void expect_load(Store *store, const char *key, Note want, const char *holder,
                        const char *value) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_LOAD, .want = want};
    buffer_append(&job->input, slice_of(key));
    store->run(store, job);
    assert_false(job->failed);
    assert_string_equal(buffer_text(&job->held_by), holder);
    assert_true(slice_is(cells_find(buffer_slice(&job->cells), "cell"), value));
    store_job_destroy(job);
}

static Note note_on_alice(Store *store) {
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_POLL;
    store->run(store, job);
    assert_false(job->failed);
    Slice value = cells_find(buffer_slice(&job->cells), ALICE);
    Note note = value.size ? value.data[0] : NOTE_NONE;
    store_job_destroy(job);
    return note;
}

static void a_hold_passes_to_the_node_that_wants_it(void **state) {
    (void)state;
    Store *north = open_node("north", "a", 1);
    Store *south = open_node("south", "b", 2);
    assert_true(save(north, "chest/box", "north's", NOTE_NONE));
    expect_load(south, "chest/box", NOTE_NONE, "", "");
    expect_load(north, ALICE, NOTE_NONE, "", "");
    assert_true(save(north, ALICE, "1", NOTE_NONE));
    expect_load(south, ALICE, NOTE_NONE, "north", "1");
    assert_int_equal(note_on_alice(north), NOTE_NONE);
    expect_load(south, ALICE, NOTE_ASKED, "north", "1");
    assert_int_equal(note_on_alice(north), NOTE_ASKED);
    assert_true(save(north, ALICE, "2", NOTE_DECLINED));
    assert_int_equal(note_on_alice(north), NOTE_NONE);
    expect_load(south, ALICE, NOTE_DEMANDED, "north", "2");
    assert_int_equal(note_on_alice(north), NOTE_DEMANDED);
    assert_true(save(north, ALICE, "3", NOTE_LET_GO));
    expect_load(north, ALICE, NOTE_NONE, "south", "3");
    expect_load(south, ALICE, NOTE_NONE, "", "3");
    north->close(north);
    south->close(south);
}

static void nodes_queue_for_a_hold_and_demands_go_first(void **state) {
    (void)state;
    static const char *const WORLDS[] = {"north", "south", "east", "west"};
    Store *nodes[COUNT_OF(WORLDS)];
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        nodes[i] = open_node(WORLDS[i], WORLDS[i], (int64_t)i + 1);
    }
    expect_load(nodes[0], ALICE, NOTE_NONE, "", "");
    expect_load(nodes[2], ALICE, NOTE_ASKED, "north", "");
    expect_load(nodes[1], ALICE, NOTE_ASKED, "north", "");
    expect_load(nodes[2], ALICE, NOTE_ASKED, "north", ""); // asking again keeps the place
    expect_load(nodes[3], ALICE, NOTE_DEMANDED, "north", "");
    assert_true(save(nodes[0], ALICE, "1", NOTE_LET_GO));
    expect_load(nodes[0], ALICE, NOTE_ASKED, "west", "1");
    static const size_t ORDER[] = {3, 2, 1, 0};
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        Store *holder = nodes[ORDER[i]];
        expect_load(holder, ALICE, NOTE_NONE, "", "1");
        assert_int_equal(note_on_alice(holder), i + 1 < COUNT_OF(ORDER) ? NOTE_ASKED : NOTE_NONE);
        assert_true(save(holder, ALICE, "1", NOTE_LET_GO));
    }
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        nodes[i]->close(nodes[i]);
    }
}

static void a_reader_reconnects_but_takes_no_hold_once_it_is_fenced_off(void **state) {
    Store *north = open_node("north", "a", 1);
    Store *reader = north->open_reader(north, &(Problem){0});
    assert_true(save(north, "chest/box", "1", NOTE_NONE));
    expect_load(reader, "chest/box", NOTE_NONE, "", "1");
    run_sql(*state, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE "
                    "application_name = 'cofferd' "
                    "AND pid NOT IN (pg_backend_pid(), (SELECT backend FROM coffer_world))");
    expect_load(reader, "chest/box", NOTE_NONE, "", "1");
    run_sql(*state, "UPDATE coffer_world SET fence = fence + 1");
    StoreJob load = {JOB_LOAD};
    buffer_append(&load.input, slice_of(ALICE));
    reader->run(reader, &load);
    assert_true(load.failed);
    store_job_release(&load);
    reader->close(reader);
    north->close(north);
}

static void a_node_whose_lease_has_ended_saves_nothing(void **state) {
    Store *first = open_node("north", "a", 1);
    Store *same_name = open_node("north", "a", OPEN_STANDS_BY);
    assert_true(save(first, "chest/box", "1", NOTE_NONE));
    run_sql(*state, "UPDATE coffer_world SET lease_ends = now()");
    assert_false(save(first, "chest/box", "2", NOTE_NONE));
    Store *second = open_node("north", "b", 1);
    first->close(first);
    run_sql(*state, "UPDATE coffer_world SET fence = fence + 1");
    expect_load(second, "chest/box", NOTE_NONE, "", "1");
    assert_false(save(second, "chest/box", "3", NOTE_NONE));
    second->close(second);
    same_name->close(same_name);
}

// The test's own connection plays a node that froze in the middle of a commit.
static void an_open_transaction_does_not_block_a_takeover(void **state) {
    Store *north = open_node("north", "a", 1);
    Store *south = open_node("south", "b", 2);
    expect_load(north, ALICE, NOTE_NONE, "", "");
    assert_true(save(north, ALICE, "saved", NOTE_NONE));
    run_sql(*state, "UPDATE coffer_world SET lease_ends = now(), (backend, backend_start) = "
                    "(SELECT pid, backend_start FROM pg_stat_activity WHERE pid = "
                    "pg_backend_pid()) WHERE id = 1");
    run_sql(*state, "BEGIN; UPDATE coffer_world SET lease_ends = 'infinity' WHERE id = 1; UPDATE "
                    "coffer_hold SET want = 0; "
                    "UPDATE coffer_cell SET value = 'frozen'");
    expect_load(south, ALICE, NOTE_DEMANDED, "", "saved");
    assert_true(save(south, ALICE, "taken", NOTE_NONE));
    assert_false(postgres_execute(*state, "COMMIT", &(Problem){0}));
    assert_false(save(north, ALICE, "late", NOTE_NONE));
    north->close(north);
    south->close(south);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_hold_passes_to_the_node_that_wants_it),
        TEST(nodes_queue_for_a_hold_and_demands_go_first),
        TEST(a_reader_reconnects_but_takes_no_hold_once_it_is_fenced_off),
        TEST(a_node_whose_lease_has_ended_saves_nothing),
        TEST(an_open_transaction_does_not_block_a_takeover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
