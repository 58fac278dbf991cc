// The ledger at length: searches in pages, the largest undo, retention, and an audit that must
// fail.
#include "sqlite/sqlite_store.h"
#include "table.h"

#include <signal.h>
#include <string.h>

enum { UNDONE_MAX = 1000 };

typedef LIST(CofferRecordId) Ids;

// Each add is one record. They go to seven players in turn.
static void make_records(TestClient *game, int count) {
    CofferRequest last = 0;
    for (int i = 0; i < count; i++) {
        last = coffer_add_exact(game->client, coffer_player((char[]){(char)('a' + i % 7), '\0'}),
                                "gold", 1);
    }
    assert_int_equal(reason_of(game, last), COFFER_OK);
}

static Ids search_all(TestClient *game, CofferSearch search) {
    Ids ids = {0};
    for (bool has_more = true; has_more;) {
        const CofferEvent *page = test_client_answer(game, coffer_history(game->client, &search));
        assert_int_equal(page->reason, COFFER_OK);
        for (size_t i = 0; coffer_record(page, i); i++) {
            CofferRecordId id = coffer_record(page, i)->id;
            assert_true(ids.count == 0 || id.number > ids.at[ids.count - 1].number);
            LIST_ADD(ids, id);
        }
        has_more = coffer_search_on(page, &search);
    }
    return ids;
}

static size_t count_all(TestClient *game, CofferSearch search) {
    Ids ids = search_all(game, search);
    free(ids.at);
    return ids.count;
}

static void a_long_search_finds_each_record_once(void **state) {
    enum { RECORDS = 7 * 2000 };
    TestClient *game = &((Table *)*state)->game;
    make_records(game, RECORDS);
    Ids all = search_all(game, (CofferSearch){.by = "game", .item = "gold"});
    assert_int_equal(all.count, RECORDS);
    assert_int_equal(count_all(game, (CofferSearch){.owner = coffer_player("c"), .by = "game"}),
                     RECORDS / 7);
    assert_int_equal(count_all(game, (CofferSearch){.owner = coffer_chest("c")}), 0);
    int64_t middle_ms = all.at[RECORDS / 2].unix_ms;
    size_t before = count_all(game, (CofferSearch){.until_ms = middle_ms, .by = "game"});
    assert_true(before <= RECORDS / 2 && all.at[before].unix_ms == middle_ms);
    assert_int_equal(count_all(game, (CofferSearch){.since_ms = middle_ms, .by = "game"}),
                     RECORDS - before);
    free(all.at);
}

static void an_undo_ends_at_its_limit_and_applies_once(void **state) {
    Table *table = *state;
    TestClient *game = &table->game;
    make_records(game, UNDONE_MAX + 1);
    Ids ids = search_all(game, (CofferSearch){.by = "game"});
    assert_int_equal(reason_of(game, coffer_undo(game->client, ids.at, UNDONE_MAX + 1)),
                     COFFER_OUT_OF_RANGE);
    assert_int_equal(
        reason_of(game, coffer_undo(game->client, (CofferRecordId[]){ids.at[0], ids.at[0]}, 2)),
        COFFER_ALREADY_UNDONE);
    assert_int_equal(reason_of(game, coffer_undo(game->client, ids.at + 1, UNDONE_MAX)), COFFER_OK);
    test_server_end(table->server, SIGKILL);
    test_server_start(table->server);
    coffer_reconnect(game->client);
    assert_int_equal(reason_of(game, coffer_undo(game->client, ids.at, 2)), COFFER_ALREADY_UNDONE);
    assert_int_equal(test_client_answer(game, coffer_supply(game->client, "gold"))->value, 1);
    free(ids.at);
}

static void restart_with(Table *table, const char *variable, const char *value) {
    test_server_end(table->server, SIGTERM);
    test_server_set_variable(table->server, variable, value);
    test_server_start(table->server);
    coffer_reconnect(table->game.client);
}

static void await_at_most(TestClient *game, size_t records) {
    for (int64_t started_ms = test_now_ms(); count_all(game, (CofferSearch){0}) > records;) {
        test_keep_waiting(started_ms, "old records to be folded");
    }
}

static void count_document(StoreJob *job, Slice key, Slice cells) {
    job->total += cells.size && key_range_has(&job->range, key);
}

static int64_t count_saved(const TestServer *server, const char *prefix) {
    Store *store = sqlite_store_inspect(server->data, READ_BESIDE_SERVER, &(Problem){0});
    StoreJob scan = {JOB_SCAN, .visit = count_document};
    buffer_append(&scan.range.prefix, slice_of(prefix));
    store->run(store, &scan);
    assert_false(scan.failed);
    store_job_release(&scan);
    store->close(store);
    return scan.total;
}

static void old_records_are_folded_by_size_and_by_age(void **state) {
    enum { RECORDS = 20000, LEAST_RECORD_BYTES = 50 };
    Table *table = *state;
    TestClient *game = &table->game;
    restart_with(table, "COFFER_LEDGER_SIZE", "100000");
    coffer_with_key(game->client, "first");
    make_records(game, 1);
    Ids first = search_all(game, (CofferSearch){.by = "game"});
    make_records(game, RECORDS);
    await_at_most(game, 100000 / LEAST_RECORD_BYTES);
    assert_true(count_all(game, (CofferSearch){0}) > 500);
    assert_true(count_saved(table->server, "index/") > 0);
    assert_int_equal(test_server_audit(table->server), 0);
    assert_int_equal(reason_of(game, coffer_undo(game->client, first.at, 1)),
                     COFFER_NO_SUCH_RECORD);

    restart_with(table, "COFFER_LEDGER_AGE", "1");
    await_at_most(game, 0);
    assert_int_equal(count_saved(table->server, "index/"), 0);
    coffer_with_key(game->client, "first");
    make_records(game, 1);
    assert_int_equal(
        coffer_flow(test_client_answer(game, coffer_list_flows(game->client, "gold", NULL)), 0)
            ->made,
        RECORDS + 1);
    free(first.at);
}

static void save_cell(const TestServer *server, const char *key, const char *name, Slice value) {
    Store *store = sqlite_store_open(server->data, (Editor){0}, &(Problem){0});
    Patches patches = {0};
    patches_set(&patches, slice_of(key), (Cell){slice_of(name), value});
    StoreJob commit = {JOB_COMMIT, .input = patches.bytes};
    store->run(store, &commit);
    assert_false(commit.failed);
    store->close(store);
    buffer_free(&patches.bytes);
}

static void expect_difference(const TestServer *server, const char *line) {
    assert_int_equal(test_server_audit(server), 1);
    char *report = test_server_log(server);
    if (!strstr(report, line)) {
        fail_msg("expected \"%s\" in: %s", line, report);
    }
    free(report);
}

#define GOLD(count) SLICE_OF_ARRAY(((const uint8_t[]){4, 'g', 'o', 'l', 'd', count, 0, 0, 0, 0}))

static void the_audit_names_a_changed_count(void **state) {
    Table *table = *state;
    TestServer *server = table->server;
    coffer_create_chest(table->game.client, "box", NULL, 1, false);
    coffer_create_chest(table->game.client, "bin", NULL, 1, false);
    assert_int_equal(
        reason_of(&table->game, coffer_add(table->game.client, coffer_chest("box"), "gold", 5)),
        COFFER_OK);
    test_server_end(server, SIGTERM);
    save_cell(server, "chest/box", "s/main:0", GOLD(6));
    expect_difference(server, "gold: @box has 6, but the ledger says 5");
    expect_difference(server, "gold: 6 exist, but 5 were made");

    save_cell(server, "chest/box", "s/main:0", (Slice){0});
    save_cell(server, "chest/bin", "s/main:0", GOLD(5));
    expect_difference(server, "gold: @box has 0, but the ledger says 5");
    expect_difference(server, "gold: @bin has 5, but the ledger says 0");

    save_cell(server, "chest/bin", "s/main:0", (Slice){0});
    save_cell(server, "chest/box", "s/main:0", GOLD(5));
    assert_int_equal(test_server_audit(server), 0);
    save_cell(server, "world", "m/click/gold", SLICE_OF_ARRAY(((const uint8_t[8]){1})));
    expect_difference(server, "gold: 1 were made by click");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TABLE_TEST(a_long_search_finds_each_record_once),
        TABLE_TEST(an_undo_ends_at_its_limit_and_applies_once),
        TABLE_TEST(old_records_are_folded_by_size_and_by_age),
        TABLE_TEST(the_audit_names_a_changed_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
