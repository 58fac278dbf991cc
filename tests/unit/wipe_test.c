// A wipe leaves nothing deleted in the SQLite store's files, and harms nothing else, while commits
// go on between its slices.
#include "base/map.h"
#include "cmocka_all.h"
#include "os/file.h"
#include "random.h"
#include "sqlite/database.h"
#include "sqlite/sqlite_store.h"
#include "test_server.h"

enum { DOCUMENTS = 4000, PAGE_BYTES = 4096, VALUE_BYTES_MAX = 3 * PAGE_BYTES };

// Each third document has this all through its key and its value, and is deleted.
#define SECRET "secret"

typedef struct {
    char *folder;
    char *path;
    Store *store;
    uint32_t sizes[DOCUMENTS]; // of each one's value; 0 if it is absent
    uint64_t random;
} World;

static void open_store(World *world) {
    Problem problem;
    world->store = sqlite_store_open(world->folder, (Editor){0}, &problem);
    if (world->store == NULL) {
        fail_msg("%s", problem.text);
    }
}

static bool is_secret(uint32_t document) {
    return document % 3 == 0;
}

static void put_words(Buffer *out, uint32_t document, size_t size) {
    size_t end = out->size + size;
    while (out->size < end) {
        buffer_append(out, slice_of(is_secret(document) ? SECRET : "public"));
    }
    out->size = end;
}

// Long keys give the indexes three levels.
static void put_key(Buffer *out, uint32_t document) {
    buffer_printf(out, "%u", document);
    put_words(out, document, 120);
}

static void put_document(World *world, Patches *patches, uint32_t document, uint32_t size) {
    Buffer key = {0};
    Buffer value = {0};
    put_key(&key, document);
    put_words(&value, document, size);
    patches_set(patches, buffer_slice(&key), (Cell){slice_of("value"), buffer_slice(&value)});
    world->sizes[document] = size;
    buffer_free(&key);
    buffer_free(&value);
}

// Without patches, it folds the journal.
static void commit(const World *world, Patches patches) {
    StoreJob job = {JOB_COMMIT, .input = patches.bytes};
    world->store->run(world->store, &job);
    assert_false(job.failed);
    store_job_release(&job);
}

static void change_some(World *world, int count, bool changes_secrets) {
    Patches patches = {0};
    while (count) {
        uint32_t document = random_below(&world->random, DOCUMENTS);
        uint32_t most = random_below(&world->random, 8) ? 400 : VALUE_BYTES_MAX;
        if (changes_secrets || !is_secret(document)) {
            put_document(world, &patches, document, random_below(&world->random, most));
            count--;
        }
    }
    commit(world, patches);
}

static void delete_secrets(World *world) {
    Patches patches = {0};
    for (uint32_t document = 0; document < DOCUMENTS; document += 3) {
        put_document(world, &patches, document, 0);
    }
    commit(world, patches);
}

static int set_up(void **state) {
    World *world = *state = NEW(World);
    world->folder = test_folder_create();
    world->path = alloc_printf("%s/" DATABASE_FILE, world->folder);
    open_store(world);
    for (int round = 0; round < 12; round++) {
        change_some(world, 1000, true);
        commit(world, (Patches){0});
    }
    change_some(world, 1000, true);
    delete_secrets(world);
    return 0;
}

static int tear_down(void **state) {
    World *world = *state;
    world->store->close(world->store);
    test_folder_remove(world->folder);
    free(world->folder);
    free(world->path);
    free(world);
    return 0;
}

static Buffer contents_of(const World *world, const char *suffix) {
    char *path = alloc_printf("%s%s", world->path, suffix);
    Buffer contents = {0};
    assert_true(file_read(path, SIZE_MAX / 2, &contents, &(Problem){0}));
    free(path);
    return contents;
}

static size_t count_secrets(const World *world) {
    static const char *const SUFFIXES[] = {"", "-wal", "-shm"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        Buffer contents = contents_of(world, SUFFIXES[i]);
        for (size_t at = 0; at + strlen(SECRET) <= contents.size; at++) {
            count += memcmp(contents.data + at, SECRET, strlen(SECRET)) == 0;
        }
        buffer_free(&contents);
    }
    return count;
}

static void assert_holds_the_rest(const World *world) {
    for (uint32_t document = 0; document < DOCUMENTS; document++) {
        StoreJob job = {JOB_LOAD};
        put_key(&job.input, document);
        world->store->run(world->store, &job);
        assert_false(job.failed); // so its checksum is right
        assert_int_equal(cells_find(buffer_slice(&job.cells), "value").size,
                         world->sizes[document]);
        store_job_release(&job);
    }
}

typedef struct {
    int64_t progress;
    bool has_met_damage;
} Outcome;

// Goes on until the wipe is done or blocked.
static Outcome wipe(World *world, int changes_between_slices) {
    Outcome outcome = {WIPE_UNFINISHED};
    while (outcome.progress == WIPE_UNFINISHED) {
        StoreJob job = {JOB_WIPE};
        world->store->run(world->store, &job);
        assert_false(job.failed);
        outcome.progress = job.total;
        outcome.has_met_damage |= job.damage.size > 0;
        store_job_release(&job);
        if (changes_between_slices) {
            change_some(world, changes_between_slices, false);
        }
    }
    return outcome;
}

static void assert_wipes_all(World *world, int changes_between_slices) {
    Outcome outcome = wipe(world, changes_between_slices);
    assert_int_equal(outcome.progress, WIPE_DONE);
    assert_false(outcome.has_met_damage);
    assert_int_equal(count_secrets(world), 0);
    change_some(world, 2000, false);
    commit(world, (Patches){0});
    assert_int_equal(count_secrets(world), 0);
    // A start checks all the pages of so small a file.
    world->store->close(world->store);
    open_store(world);
    assert_holds_the_rest(world);
}

static void what_an_earlier_run_has_left_is_wiped(void **state) {
    World *world = *state;
    world->store->close(world->store);
    open_store(world);
    assert_true(count_secrets(world) > 1000);
    assert_wipes_all(world, 0);
}

static void commits_go_on_between_its_slices(void **state) {
    assert_wipes_all(*state, 100);
}

// The pages that a wipe changes are in SQLite's cache too, from which a later commit writes them.
static void old_bytes_do_not_come_back_from_memory(void **state) {
    World *world = *state;
    commit(world, (Patches){0});
    assert_int_equal(wipe(world, 0).progress, WIPE_DONE);
    Patches patches = {0};
    for (uint32_t document = 1; document < DOCUMENTS; document += 30) {
        put_document(world, &patches, document, world->sizes[document] ? 0 : 1);
    }
    commit(world, patches);
    commit(world, (Patches){0});
    assert_int_equal(count_secrets(world), 0);
}

static void it_waits_for_a_reader_of_an_earlier_state(void **state) {
    World *world = *state;
    sqlite3 *reader = NULL;
    assert_true(database_begin_reading(world->path, READ_BESIDE_SERVER, &reader,
                                       &(DatabaseFacts){0}, &(Problem){0}));
    assert_int_equal(wipe(world, 10).progress, WIPE_BLOCKED);
    assert_true(database_check_pages(reader, world->path, &(Problem){0}));
    sqlite3_close(reader);
    assert_wipes_all(world, 10);
}

static void a_stop_in_the_middle_loses_nothing(void **state) {
    World *world = *state;
    for (int slices = 30; slices <= 60; slices += 10) {
        for (int i = 0; i < slices; i++) {
            StoreJob job = {JOB_WIPE};
            world->store->run(world->store, &job);
            store_job_release(&job);
        }
        change_some(world, 100, false);
        world->store->close(world->store);
        open_store(world);
    }
    assert_wipes_all(world, 0);
}

// The count of a leaf's rows is lowered, so that its last row looks like room to spare.
static void a_page_that_does_not_add_up_is_left_as_it_is(void **state) {
    enum { TABLE_LEAF = 13 };
    World *world = *state;
    assert_int_equal(wipe(world, 0).progress, WIPE_DONE);
    Buffer before = contents_of(world, "");
    size_t at = PAGE_BYTES;
    while (before.data[at] != TABLE_LEAF || before.data[at + 4] < 5) {
        at += PAGE_BYTES;
    }
    before.data[at + 4]--;
    FILE *file = fopen(world->path, "r+");
    assert_int_equal(fseek(file, (long)at, SEEK_SET), 0);
    assert_int_equal(fwrite(before.data + at, PAGE_BYTES, 1, file), 1);
    assert_int_equal(fclose(file), 0);

    assert_true(wipe(world, 0).has_met_damage);
    Buffer after = contents_of(world, "");
    assert_memory_equal(after.data + at, before.data + at, PAGE_BYTES);
    buffer_free(&before);
    buffer_free(&after);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(what_an_earlier_run_has_left_is_wiped),
        TEST(commits_go_on_between_its_slices),
        TEST(old_bytes_do_not_come_back_from_memory),
        TEST(it_waits_for_a_reader_of_an_earlier_state),
        TEST(a_stop_in_the_middle_loses_nothing),
        TEST(a_page_that_does_not_add_up_is_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
