// The SQLite store against a plain array, and against files that have come to harm.
#include "base/map.h"
#include "cmocka_all.h"
#include "os/file.h"
#include "random.h"
#include "sqlite/database.h"
#include "sqlite/sqlite_store.h"
#include "test_server.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DOCUMENTS = 300, CELLS = 4, VALUE_BYTES = 700, PAGE_BYTES = 4096 };

// A cell's value is VALUE_BYTES of one byte; 0 stands for no cell.
typedef struct {
    char *folder;
    char *path;
    uint8_t cells[DOCUMENTS][CELLS];
    uint64_t random;
} World;

static int set_up(void **state) {
    World *world = *state = NEW(World);
    world->folder = test_folder_create();
    world->path = alloc_printf("%s/" DATABASE_FILE, world->folder);
    return 0;
}

static int tear_down(void **state) {
    World *world = *state;
    test_folder_remove(world->folder);
    free(world->folder);
    free(world->path);
    free(world);
    return 0;
}

static Store *open_store(const World *world) {
    Problem problem;
    Store *store = sqlite_store_open(world->folder, (Editor){0}, &problem);
    if (store == NULL) {
        fail_msg("%s", problem.text);
    }
    return store;
}

static void commit(Store *store, Patches *patches, int64_t clock_ms) {
    StoreJob job = {.kind = JOB_COMMIT, .input = patches->bytes, .clock_ms = clock_ms};
    if (store) {
        store->run(store, &job);
    }
    REQUIRE(!job.failed);
    store_job_release(&job);
}

// With no store, only the array changes.
static void change_at_random(World *world, Store *store, int commits) {
    for (; commits; commits--) {
        Patches patches = {0};
        for (int i = 0; i < 100; i++) {
            uint32_t document = random_below(&world->random, DOCUMENTS);
            uint8_t cell = (uint8_t)random_below(&world->random, CELLS);
            uint8_t value[VALUE_BYTES];
            memset(value, (int)random_below(&world->random, 10), sizeof value);
            if (random_below(&world->random, 20) == 0) {
                patches_erase(&patches, MAP_KEY(document));
                memset(world->cells[document], 0, CELLS);
            } else {
                patches_set(&patches, MAP_KEY(document),
                            (Cell){MAP_KEY(cell), {value, value[0] ? sizeof value : 0}});
                world->cells[document][cell] = value[0];
            }
        }
        commit(store, &patches, 0);
    }
}

static void change_and_crash(World *world, int commits) {
    pid_t child = fork();
    if (child == 0) {
        change_at_random(world, open_store(world), commits);
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    change_at_random(world, NULL, commits);
}

static void add_sizes(StoreJob *job, Slice key, Slice cells) {
    (void)key;
    job->total += (int64_t)cells.size;
}

// Returns how many documents are reported as damaged. Each of the others must be as the array has
// it; their bytes are added to `bytes`.
static int count_damaged(const World *world, Store *store, int64_t *bytes) {
    int damaged = 0;
    for (uint32_t document = 0; document < DOCUMENTS; document++) {
        StoreJob job = {.kind = JOB_LOAD};
        buffer_append(&job.input, MAP_KEY(document));
        store->run(store, &job);
        uint8_t found[CELLS] = {0};
        Cell cell;
        for (Reader reader = reader_of(buffer_slice(&job.cells)); cell_next(&reader, &cell);) {
            found[cell.name.data[0]] = cell.value.data[VALUE_BYTES - 1];
        }
        if (job.failed) {
            assert_int_not_equal(job.damage.size, 0);
            damaged++;
        } else {
            assert_memory_equal(found, world->cells[document], CELLS);
        }
        *bytes += (int64_t)job.cells.size;
        store_job_release(&job);
    }
    return damaged;
}

static void assert_holds_the_array(const World *world, Store *store) {
    int64_t bytes = 0;
    assert_int_equal(count_damaged(world, store, &bytes), 0);
    StoreJob scan = {.kind = JOB_SCAN, .visit = add_sizes};
    store->run(store, &scan);
    assert_int_equal(scan.total, bytes);
}

static int64_t ask(const World *world, const char *sql) {
    sqlite3 *db = NULL;
    sqlite3_stmt *statement = NULL;
    sqlite3_open(world->path, &db);
    assert_int_equal(sqlite3_prepare_v2(db, sql, -1, &statement, NULL), SQLITE_OK);
    int64_t answer = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    sqlite3_close(db);
    return answer;
}

static void it_holds_what_was_committed_through_folds_crashes_and_stops(void **state) {
    World *world = *state;
    for (int round = 0; round < 3; round++) {
        change_and_crash(world, 320); // about 19 MB, which is past the journal's size
        assert_in_range(ask(world, "SELECT sum(length(patches)) FROM journal"), 1,
                        33 * 1024 * 1024);
        Store *store = open_store(world);
        assert_holds_the_array(world, store);
        change_at_random(world, store, 20);
        assert_holds_the_array(world, store);
        store->close(store);
        assert_int_equal(ask(world, "SELECT sum(length(patches)) FROM journal"), 0);
    }
}

static Buffer contents_of(const World *world, const char *suffix) {
    char *path = alloc_printf("%s%s", world->path, suffix);
    Buffer contents = {0};
    file_read(path, SIZE_MAX, &contents, &(Problem){0});
    free(path);
    return contents;
}

static void write_documents(Store *store, uint32_t first, uint32_t count, size_t bytes) {
    static const uint8_t VALUE[64 * 1024];
    Patches patches = {0};
    for (uint32_t document = first; document < first + count; document++) {
        patches_set(&patches, MAP_KEY(document), (Cell){slice_of("cell"), {VALUE, bytes}});
    }
    commit(store, &patches, 0);
}

// The log never shrinks, so its size tells of the largest commit.
static void no_commit_pays_for_the_whole_journal(void **state) {
    Store *store = open_store(*state);
    write_documents(store, 1, 10, 100);
    for (int i = 0; i < 600; i++) {
        write_documents(store, 0, 1, 60000);
    }
    assert_in_range(ask(*state, "SELECT sum(length(patches)) FROM journal"), 1, 17 * 1024 * 1024);
    Buffer log = contents_of(*state, "-wal");
    assert_in_range(log.size, 1, 2 * 1024 * 1024);
    buffer_free(&log);
    store->close(store);
}

static void large_documents_do_not_wait_in_memory(void **state) {
    Store *store = open_store(*state);
    for (uint32_t document = 0; document < 200; document++) {
        write_documents(store, document, 1, 20000);
    }
    assert_in_range(ask(*state, "SELECT count(*) FROM document"), 130, 200);
    store->close(store);
}

static void a_damaged_document_is_named_and_can_be_erased(void **state) {
    Store *store = open_store(*state);
    Patches patches = {0};
    patches_set(&patches, slice_of("session/x"), (Cell){slice_of("cell"), slice_of("value")});
    commit(store, &patches, 0);
    store->close(store);
    store = open_store(*state);
    ask(*state, "UPDATE document SET checksum = 1");
    StoreJob load = {.kind = JOB_LOAD};
    buffer_append(&load.input, slice_of("session/x"));
    store->run(store, &load);
    assert_string_equal(load.problem.text, "the document session/x is damaged");
    assert_int_not_equal(cells_find(buffer_slice(&load.damage), "session/x").size, 0);
    patches = (Patches){0};
    patches_erase(&patches, slice_of("session/x"));
    commit(store, &patches, 0);
    store->close(store);
    assert_int_equal(ask(*state, "SELECT count(*) FROM document"), 0);
    store_job_release(&load);
}

// Puts `contents` in the file's place, and expects a refusal that leaves it so.
static void assert_refused(const World *world, const char *suffix, Slice contents,
                           const char *cause) {
    char *path = alloc_printf("%s%s", world->path, suffix);
    Problem problem;
    assert_true(file_write_private(path, contents, &problem));
    Buffer database = contents_of(world, "");
    assert_null(sqlite_store_open(world->folder, (Editor){0}, &problem));
    if (!strstr(problem.text, cause)) {
        fail_msg("\"%s\" does not say \"%s\"", problem.text, cause);
    }
    Buffer after[] = {contents_of(world, suffix), contents_of(world, "")};
    assert_true(slice_equal(buffer_slice(&after[0]), contents));
    assert_true(slice_equal(buffer_slice(&after[1]), buffer_slice(&database)));
    buffer_free(&after[0]);
    buffer_free(&after[1]);
    buffer_free(&database);
    free(path);
}

static Buffer stopped_database(World *world) {
    Store *store = open_store(world);
    change_at_random(world, store, 3);
    store->close(store);
    ask(world, "VACUUM"); // so that every page is in use
    return contents_of(world, "");
}

static void a_database_that_is_cut_short_is_refused(void **state) {
    Buffer whole = stopped_database(*state);
    size_t sizes[] = {0,
                      1,
                      99,
                      PAGE_BYTES,
                      whole.size / 2 / PAGE_BYTES * PAGE_BYTES,
                      whole.size - PAGE_BYTES,
                      whole.size - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_refused(*state, "", (Slice){whole.data, sizes[i]}, "is left as it is");
    }
    buffer_free(&whole);
}

static void a_damaged_page_is_refused_and_never_misread(void **state) {
    World *world = *state;
    Buffer whole = stopped_database(world);
    for (size_t page = 0; page < whole.size / PAGE_BYTES; page += 1 + page / 8) {
        Buffer damaged = {0};
        buffer_append(&damaged, buffer_slice(&whole));
        memset(damaged.data + page * PAGE_BYTES, 0x5a, PAGE_BYTES);
        assert_refused(world, "", buffer_slice(&damaged), "is left as it is");
        // A large database is not checked at the start, and neither is one that is inspected.
        Store *store = sqlite_store_inspect(world->folder, READ_ALONE, &(Problem){0});
        if (store) {
            count_damaged(world, store, &(int64_t){0});
            store->close(store);
        }
        buffer_free(&damaged);
    }
    buffer_free(&whole);
}

static void count_document(StoreJob *job, Slice key, Slice cells) {
    (void)key;
    job->total += cells.size > 0;
}

static void no_flipped_bit_in_an_index_hides_a_document(void **state) {
    static const char *const ROOTS[] = {
        "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_document_1'",
        "SELECT rootpage FROM sqlite_schema WHERE name = 'document_twin'"};
    World *world = *state;
    Buffer file = stopped_database(world);
    int64_t documents = ask(world, "SELECT count(*) FROM document");
    int64_t roots[] = {ask(world, ROOTS[0]), ask(world, ROOTS[1])};
    int noticed = 0;
    for (int i = 0; i < 400; i++) {
        // The page's header and first pointers, or else anywhere in it.
        size_t offset = random_below(&world->random, i % 4 < 2 ? 32 : PAGE_BYTES);
        uint8_t *byte = file.data + (roots[i % 2] - 1) * PAGE_BYTES + offset;
        uint8_t bit = (uint8_t)(1 << random_below(&world->random, 8));
        *byte ^= bit;
        FILE *damaged = fopen(world->path, "wb");
        assert_int_equal(fwrite(file.data, file.size, 1, damaged), 1);
        fclose(damaged);
        *byte ^= bit;

        Store *store = sqlite_store_inspect(world->folder, READ_ALONE, &(Problem){0});
        assert_non_null(store);
        assert_int_equal(count_damaged(world, store, &(int64_t){0}), 0);
        StoreJob scan = {.kind = JOB_SCAN, .visit = count_document};
        store->run(store, &scan);
        assert_false(scan.failed);
        assert_int_equal(scan.total, documents);
        noticed += scan.damage.size > 0;
        store_job_release(&scan);
        store->close(store);
    }
    assert_in_range(noticed, 100, 400);
    buffer_free(&file);
}

static void changes_to_a_damaged_document_do_not_stop_saving(void **state) {
    World *world = *state;
    Store *store = open_store(world);
    write_documents(store, 0, 2, 100);
    store->close(store);
    ask(world, "UPDATE document SET checksum = 1 WHERE key = x'00000000'");
    store = open_store(world);
    write_documents(store, 0, 1, 200);
    for (int i = 0; i < 600; i++) { // past the journal's size
        write_documents(store, 1, 1, 60000);
    }
    assert_in_range(ask(world, "SELECT sum(length(patches)) FROM journal"), 1, 17 * 1024 * 1024);
    store->close(store);
}

static void assert_refused_after(World *world, const char *sql, const char *cause) {
    Buffer whole = stopped_database(world);
    ask(world, sql);
    Buffer changed = contents_of(world, "");
    assert_refused(world, "", buffer_slice(&changed), cause);
    assert_true(file_write_private(world->path, buffer_slice(&whole), &(Problem){0}));
    buffer_free(&whole);
    buffer_free(&changed);
}

static void a_changed_commit_a_newer_format_and_a_strangers_file_are_refused(void **state) {
    assert_refused_after(*state, "UPDATE journal SET patches = x'00'", "checksum");
    assert_refused_after(*state, "PRAGMA user_version = 3", "from a newer Coffer");
    assert_refused_after(*state, "PRAGMA application_id = 0", "it is not Coffer's");
}

// SQLite alone would take each of these for a crash, and quietly lose answered commits.
static void a_log_that_is_cut_short_or_damaged_is_refused(void **state) {
    World *world = *state;
    change_and_crash(world, 5);
    Buffer log = contents_of(world, "-wal");
    assert_refused(world, "-wal", (Slice){log.data, log.size / 2}, "commits that it once had");
    assert_refused(world, "-wal", (Slice){log.data, 0}, "commits that it once had");
    log.data[log.size / 2] ^= 1;
    assert_refused(world, "-wal", buffer_slice(&log), "commits that it once had");
    buffer_free(&log);
}

static int (*open_file)(sqlite3_vfs *, const char *, sqlite3_file *, int, int *);

// SQLite gives a temporary file no name.
static int open_named_file(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags,
                           int *granted) {
    file->pMethods = NULL;
    return name ? open_file(system, name, file, flags, granted) : SQLITE_CANTOPEN;
}

// An upgrade from the first format makes such an index.
static void a_large_index_needs_no_file_outside_the_folder(void **state) {
    const World *world = *state;
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    open_file = system->xOpen;
    system->xOpen = open_named_file;
    sqlite3 *db = NULL;
    Problem problem = {""};
    if (database_begin_new(world->path, (DatabaseFacts){STORED_FORMAT}, &db, &problem)) {
        database_run(db,
                     "CREATE TABLE t AS WITH n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n LIMIT "
                     "8000) SELECT randomblob(500) AS key FROM n; CREATE INDEX i ON t(key)",
                     &problem);
    }
    sqlite3_close(db);
    system->xOpen = open_file;
    assert_string_equal(problem.text, "");
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(it_holds_what_was_committed_through_folds_crashes_and_stops),
        TEST(no_commit_pays_for_the_whole_journal),
        TEST(large_documents_do_not_wait_in_memory),
        TEST(a_large_index_needs_no_file_outside_the_folder),
        TEST(a_damaged_document_is_named_and_can_be_erased),
        TEST(a_database_that_is_cut_short_is_refused),
        TEST(a_damaged_page_is_refused_and_never_misread),
        TEST(no_flipped_bit_in_an_index_hides_a_document),
        TEST(changes_to_a_damaged_document_do_not_stop_saving),
        TEST(a_changed_commit_a_newer_format_and_a_strangers_file_are_refused),
        TEST(a_log_that_is_cut_short_or_damaged_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
