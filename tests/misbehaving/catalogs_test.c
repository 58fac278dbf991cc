// Requests that are made under another catalog than the server's. A refusal or a dry run must leave
// nothing behind that changes how a later one is read.
#include "arena.h"
#include "os/file.h"

#include <signal.h>
#include <string.h>

enum { DRY_RUN = 38, SET_SLOT = 136, SET_LAYOUT = 141, CRAFT_IN = 155 };

// Two catalogs that differ only in the container which a ranger's requests mean by naming none.
#define CATALOG_WHERE_RANGERS_HAVE(container)                                                      \
    "{\"items\": [{\"id\": 1, \"key\": \"wood\", \"max_stack\": 99}], \"layouts\": ["              \
    "{\"key\": \"default\", \"containers\": [{\"key\": \"main\", \"slots\": 4}]},"                 \
    "{\"key\": \"ranger\", \"containers\": [{\"key\": \"" container "\", \"slots\": 4}]}]}"

static const char WITH_PACK[] = CATALOG_WHERE_RANGERS_HAVE("pack");
static const char WITH_QUIVER[] = CATALOG_WHERE_RANGERS_HAVE("quiver");

typedef struct {
    TestServer *server;
    char *folder;
    Buffer catalog_path;
    RawClient game;
} World;

static void write_catalog(World *world, const char *text) {
    Problem problem = {0};
    assert_true(file_write_private(buffer_text(&world->catalog_path), slice_of(text), &problem));
}

static RawClient enter_as_game(const World *world) {
    return raw_enter(arena_door(world->server), coffer_dev_secret(), "game", "game");
}

static World world_start(const char *catalog) {
    World world = {.folder = test_folder_create()};
    buffer_printf(&world.catalog_path, "%s/catalog.json", world.folder);
    write_catalog(&world, catalog);
    world.server = test_server_create(
        (const char *[]){"--dev", "--web=0", "--catalog", buffer_text(&world.catalog_path), NULL});
    test_server_start(world.server);
    world.game = enter_as_game(&world);
    return world;
}

static void world_free(World *world) {
    raw_free(&world->game);
    test_server_destroy(world->server);
    test_folder_remove(world->folder);
    free(world->folder);
    buffer_free(&world->catalog_path);
}

static size_t count_reloads(const World *world) {
    char *log = test_server_log(world->server);
    size_t count = 0;
    for (const char *at = log; (at = strstr(at, "reloaded the catalog")); at++) {
        count++;
    }
    free(log);
    return count;
}

// The game then has a new connection, which knows the new catalog.
static void reload(World *world, const char *catalog) {
    size_t before = count_reloads(world);
    raw_free(&world->game);
    write_catalog(world, catalog);
    assert_int_equal(kill(world->server->process, SIGHUP), 0);
    for (int64_t started_ms = test_now_ms(); count_reloads(world) == before;) {
        test_keep_waiting(started_ms, "the reload");
    }
    world->game = enter_as_game(world);
}

static unsigned ask_under(World *world, uint64_t catalog_hash, RawOperation operation) {
    world->game.catalog_hash = catalog_hash;
    return raw_ask(&world->game, operation).reason;
}

static void a_catalog_that_was_unknown_is_understood_once_it_has_served(void **state) {
    (void)state;
    World other = world_start(WITH_QUIVER);
    uint64_t with_quiver = other.game.catalog_hash;
    world_free(&other);

    World world = world_start(WITH_PACK);
    RawOperation add = raw_add("alice", WOOD, 1);
    assert_int_equal(ask_under(&world, with_quiver, add), COFFER_STALE_CATALOG);
    reload(&world, WITH_QUIVER);
    reload(&world, WITH_PACK);
    assert_int_equal(ask_under(&world, with_quiver, add), COFFER_OK);
    assert_int_equal(raw_ask(&world.game, raw_recount("wood")).value, 1);
    world_free(&world);
}

static RawOperation make_ranger(const char *player) {
    return (RawOperation){SET_LAYOUT, {RAW_NAMED(player), RAW_NAMED("ranger")}};
}

static RawOperation set_first_slot(const char *player) {
    return (RawOperation){SET_SLOT,
                          {RAW_PLAYER(player),
                           {RAW_OPTIONAL_NAME},
                           {RAW_SLOT, 0},
                           {RAW_ITEM, WOOD},
                           {RAW_COUNT, 1},
                           RAW_NO_TAGS}};
}

static unsigned ask_dry(RawClient *client, RawOperation operation) {
    raw_draft_header(client, ++client->sequence);
    raw_operation_put(&client->draft, &(RawOperation){DRY_RUN});
    raw_operation_put(&client->draft, &operation);
    return raw_ask_draft(client).reason;
}

static void a_layout_from_a_dry_run_does_not_decide_what_a_slot_means(void **state) {
    (void)state;
    World world = world_start(WITH_PACK);
    uint64_t with_pack = world.game.catalog_hash;
    reload(&world, WITH_QUIVER);
    assert_int_equal(raw_ask(&world.game, make_ranger("alice")).reason, COFFER_OK);
    assert_int_equal(ask_dry(&world.game, make_ranger("bob")), COFFER_OK);
    assert_int_equal(ask_under(&world, with_pack, set_first_slot("alice")), COFFER_STALE_CATALOG);
    assert_int_equal(ask_under(&world, with_pack, set_first_slot("bob")), COFFER_OK);
    world_free(&world);
}

#define CATALOG_THAT_BURNS(inputs)                                                                 \
    "{\"items\": [{\"id\": 1, \"key\": \"wood\", \"type\": \"wood\", \"max_stack\": 99}],"         \
    "\"recipes\": [{\"key\": \"burn\", " inputs ", \"outputs\": {\"wood\": 1}}]}"

static void a_craft_is_stale_once_its_kinds_or_their_counts_have_changed(void **state) {
    (void)state;
    World world = world_start(CATALOG_THAT_BURNS("\"any\": {\"wood\": 2}"));
    uint64_t first = world.game.catalog_hash;
    RawOperation craft = {CRAFT_IN,
                          {RAW_PLAYER("alice"), {RAW_RECIPE, 0}, {RAW_COUNT, 1}, {RAW_FLAG}}};
    assert_int_equal(raw_ask(&world.game, raw_add("alice", WOOD, 9)).reason, COFFER_OK);
    reload(&world, CATALOG_THAT_BURNS("\"any\": {\"wood\": 2}, \"name\": \"Burn\""));
    assert_int_equal(ask_under(&world, first, craft), COFFER_OK);
    reload(&world, CATALOG_THAT_BURNS("\"any\": {\"wood\": 3}"));
    assert_int_equal(ask_under(&world, first, craft), COFFER_STALE_CATALOG);
    reload(&world, CATALOG_THAT_BURNS("\"inputs\": {\"wood\": 2}"));
    assert_int_equal(ask_under(&world, first, craft), COFFER_STALE_CATALOG);
    world_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_catalog_that_was_unknown_is_understood_once_it_has_served),
        cmocka_unit_test(a_layout_from_a_dry_run_does_not_decide_what_a_slot_means),
        cmocka_unit_test(a_craft_is_stale_once_its_kinds_or_their_counts_have_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
