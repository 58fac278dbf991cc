// What every store must do: SQLite, or PostgreSQL if TEST_DATABASE names one.
#include "base/map.h"
#include "cmocka_all.h"
#include "postgres/postgres_store.h"
#include "random.h"
#include "sqlite/sqlite_store.h"
#include "test_server.h"

#include <sys/wait.h>
#include <unistd.h>

enum { DOCUMENTS = 60, CELLS = 5 };

typedef struct {
    char *folder;
    uint8_t cells[DOCUMENTS][CELLS]; // 0 for none
    bool is_visited[DOCUMENTS];
    uint64_t random;
} World;

static int set_up(void **state) {
    World *world = *state = NEW(World);
    world->folder = test_folder_create();
    return 0;
}

static int tear_down(void **state) {
    World *world = *state;
    test_folder_remove(world->folder);
    free(world->folder);
    free(world);
    return 0;
}

static Store *open_store(const World *world) {
    const char *url = getenv("TEST_DATABASE");
    for (int64_t started_ms = test_now_ms(); url; test_keep_waiting(started_ms, "the lease")) {
        Store *store =
            postgres_store_create((PostgresSettings){url, "main", "test"}, &(Problem){0});
        StoreJob open = {JOB_OPEN};
        store->run(store, &open);
        if (!open.failed) {
            return store;
        }
        store->close(store);
    }
    return sqlite_store_open(world->folder, (Editor){0}, &(Problem){0});
}

static void commit(Store *store, Patches *patches, int64_t clock_ms) {
    StoreJob job = {JOB_COMMIT, clock_ms, .input = patches->bytes};
    if (store) {
        store->run(store, &job);
    }
    REQUIRE(!job.failed);
    buffer_free(&job.input);
}

// Keys, names and values have bytes that are no text. Half of the keys are shared ones.
static void put_key(Buffer *key, size_t document) {
    key->size = 0;
    buffer_append(key, slice_of(document % 2 ? "player/" : "chest/'"));
    buffer_put(key, document * 4, 2);
}

// With no store, only the array changes. A commit often touches a cell, or erases, more than once.
static void change_at_random(World *world, Store *store) {
    Buffer key = {0};
    for (int commits = 0; commits < 30; commits++) {
        Patches patches = {0};
        for (int i = 0; i < 100; i++) {
            size_t document = random_below(&world->random, DOCUMENTS);
            uint8_t cell = (uint8_t)random_below(&world->random, CELLS);
            uint8_t value = (uint8_t)random_below(&world->random, 4);
            put_key(&key, document);
            if (random_below(&world->random, 10) == 0) {
                patches_erase(&patches, buffer_slice(&key));
                memset(world->cells[document], 0, CELLS);
            } else {
                patches_set(&patches, buffer_slice(&key),
                            (Cell){MAP_KEY(cell), {(uint8_t[]){value, 0, 255}, value ? 3 : 0}});
                world->cells[document][cell] = value;
            }
        }
        commit(store, &patches, 0);
    }
    buffer_free(&key);
}

static void expect_cells(const World *world, size_t document, Slice cells) {
    Buffer expected = {0};
    for (uint8_t cell = 0; cell < (uint8_t)CELLS; cell++) {
        if (world->cells[document][cell]) {
            cell_put(&expected,
                     (Cell){MAP_KEY(cell), {(uint8_t[]){world->cells[document][cell], 0, 255}, 3}});
        }
    }
    assert_true(slice_equal(cells, buffer_slice(&expected)));
    buffer_free(&expected);
}

typedef struct {
    StoreJob job;
    World *world;
} Scan;

static void visit(StoreJob *job, Slice key, Slice cells) {
    World *world = ((Scan *)job)->world;
    size_t document = key.data[key.size - 2] / 4;
    assert_false(world->is_visited[document]);
    world->is_visited[document] = true;
    expect_cells(world, document, cells);
}

static void expect_scan(World *world, Store *store, size_t first, size_t limit) {
    Scan scan = {{JOB_SCAN, .range.limit = limit, .visit = visit}, world};
    put_key(&scan.job.range.first, first);
    buffer_append(&scan.job.range.prefix,
                  (Slice){scan.job.range.first.data, scan.job.range.first.size - 2});
    memset(world->is_visited, 0, sizeof world->is_visited);
    store->run(store, &scan.job);
    assert_false(scan.job.failed);
    for (size_t document = first, found = 0; document < DOCUMENTS && (limit == 0 || found < limit);
         document += 2) {
        bool exists = memcmp(world->cells[document], (uint8_t[CELLS]){0}, CELLS) != 0;
        assert_int_equal(world->is_visited[document], exists);
        found += exists;
    }
    buffer_free(&scan.job.range.first);
    buffer_free(&scan.job.range.prefix);
}

static void expect_the_array(World *world, Store *store) {
    Store *reader = store->open_reader(store, &(Problem){0});
    StoreJob *loads[DOCUMENTS];
    for (size_t document = 0; document < DOCUMENTS; document++) {
        loads[document] = NEW(StoreJob);
        loads[document]->kind = JOB_LOAD;
        put_key(&loads[document]->input, document);
    }
    reader->load_all(reader, loads, DOCUMENTS);
    for (size_t document = 0; document < DOCUMENTS; document++) {
        assert_false(loads[document]->failed);
        expect_cells(world, document, buffer_slice(&loads[document]->cells));
        store_job_destroy(loads[document]);
        expect_scan(world, document % 3 ? reader : store, document, document % 7);
    }
    reader->close(reader);
}

static void it_holds_what_was_committed_through_crashes_and_stops(void **state) {
    World *world = *state;
    for (int round = 0; round < 3; round++) {
        pid_t child = fork();
        if (child == 0) {
            change_at_random(world, open_store(world));
            _exit(0);
        }
        int status = -1;
        assert_true(waitpid(child, &status, 0) == child && status == 0);
        change_at_random(world, NULL);
        Store *store = open_store(world);
        expect_the_array(world, store);
        change_at_random(world, store);
        expect_the_array(world, store);
        store->close(store);
    }
}

// Gives the documents "xa" to "xc" the cells "1" to "5", each with that value.
static void fill_letters(Store *store, const char *value) {
    Patches patches = {0};
    for (const char *key = "abc"; *key; key++) {
        for (const char *name = "12345"; *name; name++) {
            patches_set(&patches, (Slice){(uint8_t[]){'x', (uint8_t)*key}, 2},
                        (Cell){{(const uint8_t *)name, 1}, slice_of(value)});
        }
    }
    commit(store, &patches, 0);
}

typedef struct {
    StoreJob job;
    Store *writer; // that changes every document at the first visit; may be NULL
} Listing;

static void list_cells(StoreJob *job, Slice key, Slice cells) {
    Listing *listing = (Listing *)job;
    if (listing->writer) {
        fill_letters(listing->writer, "new");
        commit(listing->writer, &(Patches){0}, 0); // which has SQLite write the images too
        listing->writer = NULL;
    }
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        buffer_printf(&job->cells, "%.*s%.*s=%.*s ", SLICE_ARGS(key), SLICE_ARGS(cell.name),
                      SLICE_ARGS(cell.value));
    }
}

static void expect_listing(Store *store, Listing *listing, const char *expected) {
    Store *reader = store->open_reader(store, &(Problem){0});
    buffer_append(&listing->job.range.prefix, slice_of("x"));
    reader->run(reader, &listing->job);
    assert_false(listing->job.failed);
    assert_string_equal(buffer_text(&listing->job.cells), expected);
    store_job_release(&listing->job);
    reader->close(reader);
}

static void a_scan_sees_one_moment_and_holds_up_no_commit(void **state) {
    Store *store = open_store(*state);
    fill_letters(store, "old");
    commit(store, &(Patches){0}, 0);
    Listing listing = {{JOB_SCAN, .range = {.limit = 3, .cell_limit = 1}, .visit = list_cells},
                       store};
    expect_listing(store, &listing, "xa1=old xb1=old xc1=old ");
    listing = (Listing){{JOB_SCAN, .range = {.limit = 2, .cell_limit = 1}, .visit = list_cells}};
    expect_listing(store, &listing, "xa1=new xb1=new ");
    store->close(store);
}

static void a_scan_can_name_its_keys_and_cells(void **state) {
    Store *store = open_store(*state);
    fill_letters(store, "v");
    Listing listing = {{JOB_SCAN, .range.cell_limit = 2, .visit = list_cells}};
    KeyRange *range = &listing.job.range;
    key_range_add_key(range, slice_of("xa"));
    key_range_add_key(range, slice_of("xabsent"));
    key_range_add_key(range, slice_of("xc"));
    key_range_add_cells(range, slice_of("0"), slice_of("2"));
    key_range_add_cells(range, slice_of("3"), slice_of("9"));
    expect_listing(store, &listing, "xa1=v xa3=v xa4=v xc1=v xc3=v xc4=v ");
    store->close(store);
}

static void it_drops_a_document_only_after_its_expiry(void **state) {
    Store *store = open_store(*state);
    Patches patches = {0};
    int64_t expiry = 5000;
    patches_set(&patches, slice_of("session"), (Cell){slice_of(EXPIRY_CELL), MAP_KEY(expiry)});
    patches_set(&patches, slice_of("session"), (Cell){slice_of("who"), slice_of("alice")});
    commit(store, &patches, 0);
    for (int64_t now = 4000; now <= 6000; now += 2000) {
        store->close(store);
        store = open_store(*state);
        StoreJob upkeep = {getenv("TEST_DATABASE") ? JOB_POLL : JOB_COMMIT, now};
        patches = (Patches){0};
        patches_erase(&patches, slice_of("other"));
        upkeep.input = patches.bytes;
        store->run(store, &upkeep);
        store_job_release(&upkeep);
        StoreJob *load = NEW(StoreJob);
        load->kind = JOB_LOAD;
        buffer_append(&load->input, slice_of("session"));
        store->run(store, load);
        assert_int_equal(load->cells.size > 0, now < expiry);
        store_job_destroy(load);
    }
    store->close(store);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_holds_what_was_committed_through_crashes_and_stops),
        TEST(a_scan_sees_one_moment_and_holds_up_no_commit),
        TEST(a_scan_can_name_its_keys_and_cells),
        TEST(it_drops_a_document_only_after_its_expiry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
