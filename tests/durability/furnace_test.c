// A real server is killed at seeded moments while a furnace works. After each restart the furnace
// has made just what the world clock and its ore allow, and the audit is clean.
#include "cmocka_all.h"
#include "random.h"
#include "test_client.h"

#include <signal.h>

enum { KILLS = 12, ORE = 40, COAL = 50, CRAFT_MS = 100000, TURNS_MAX = 4 };

static const char CATALOG_PATH[] = SOURCE_DIR "/tests/scenarios/catalogs/forge.json";

static int64_t count_of(const TestClient *game, const CofferInventory *oven, const char *item) {
    return coffer_count(oven, coffer_find_item(game->client, item));
}

static const CofferInventory *inspect(TestClient *game) {
    const CofferEvent *answer =
        test_client_answer(game, coffer_inspect(game->client, coffer_chest("oven")));
    assert_int_equal(answer->reason, COFFER_OK);
    return answer->inspected;
}

// Returns the ingots. The client's clock is a moment off, so the craft under way says exactly how
// many there must be, and the clock that this is the right craft.
static int64_t check_furnace(TestClient *game, int64_t lit_ms) {
    enum { SLACK_MS = 5000 };
    int64_t before_ms = coffer_clock_ms(game->client) - SLACK_MS;
    const CofferInventory *oven = inspect(game);
    int64_t after_ms = coffer_clock_ms(game->client) + SLACK_MS;
    int64_t ingots = count_of(game, oven, "ingot");
    assert_int_equal(count_of(game, oven, "ore"), ORE - ingots);
    assert_int_equal(count_of(game, oven, "coal"), COAL - ingots);
    assert_true(lit_ms + ingots * CRAFT_MS <= after_ms);
    CofferOrder order = coffer_order(oven, 0);
    assert_int_equal(order.times, ingots < ORE);
    if (order.times) {
        assert_int_equal(order.begins_ms, lit_ms + ingots * CRAFT_MS);
        assert_true(order.ends_ms > before_ms);
    }
    return ingots;
}

// The kill comes after a seeded number of turns: before, amid or after the commits that these make.
static void work_and_die(TestServer *server, TestClient *game, uint64_t *random) {
    coffer_advance_clock(game->client, 1 + random_below(random, 4 * CRAFT_MS / 1000));
    coffer_inspect(game->client, coffer_chest("oven"));
    coffer_advance_clock(game->client, 1 + random_below(random, CRAFT_MS / 1000));
    coffer_inspect(game->client, coffer_chest("oven"));
    size_t unanswered = random_below(random, TURNS_MAX + 1);
    coffer_poll(game->client);
    for (int64_t started_ms = test_now_ms(); coffer_pending(game->client) > unanswered;
         test_keep_waiting(started_ms, "answers")) {
        coffer_poll(game->client);
    }
    test_server_end(server, SIGKILL);
    coffer_destroy(game->client);
}

static void a_killed_furnace_makes_what_its_time_allows(void **state) {
    (void)state;
    TestServer *server = test_server_create(
        (const char *[]){"--dev", "--test-clock", "--catalog", CATALOG_PATH, NULL});
    test_server_start(server);
    TestClient game = test_client_log_in(server, "game", COFFER_GAME);
    coffer_create_chest(game.client, "oven", "furnace", 0, true);
    coffer_add(game.client, coffer_chest("oven"), "coal", COAL);
    coffer_add(game.client, coffer_chest("oven"), "ore", ORE);
    int64_t lit_ms = coffer_order(inspect(&game), 0).begins_ms;

    uint64_t random = 22;
    int64_t ingots = 0;
    for (int kill = 0; kill < KILLS; kill++) {
        work_and_die(server, &game, &random);
        assert_int_equal(test_server_audit(server), 0);
        test_server_start(server);
        game = test_client_log_in(server, "game", COFFER_GAME);
        int64_t before = ingots;
        ingots = check_furnace(&game, lit_ms);
        assert_true(ingots >= before);
    }
    assert_in_range(ingots, 1, ORE - 1);
    test_client_answer(&game, coffer_advance_clock(game.client, (int64_t)ORE * CRAFT_MS / 1000));
    assert_int_equal(check_furnace(&game, lit_ms), ORE);
    coffer_destroy(game.client);
    test_server_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_furnace_makes_what_its_time_allows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
