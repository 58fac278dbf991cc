// Plays the example game at random, while killing it and cofferd in turn. `sandbox_test 100` kills
// 100 times. No ore may be lost or doubled between the world and the inventories.
#include "cmocka_all.h"
#include "os/file.h"
#include "random.h"
#include "test_client.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_KILLS = 18, PLAYERS = 3, SLOTS = 6, BLOCKS = 12, LAVA = 14, ORE = 8, STALL_MS = 3000 };

static const char *const NAMES[PLAYERS] = {"alice", "bob", "carol"};

typedef struct {
    TestServer *server;
    char *world;
    char *game_log;
    pid_t game;
    TestClient referee;
    TestClient players[PLAYERS];
    uint64_t random;
    int64_t blocks_changed;
    int64_t piles_made;
    int64_t piles_revisited;
} Match;

static void start_game(Match *match) {
    const char *between_saves_ms = random_below(&match->random, 2) ? "15" : "2000";
    int log = open(match->game_log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    REQUIRE(log >= 0);
    match->game = fork();
    if (match->game == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(log, STDOUT_FILENO);
        execl(SANDBOX_PATH, "sandbox", match->server->address, match->world, between_saves_ms,
              NULL);
        _exit(EXIT_FAILURE);
    }
    close(log);
}

static bool is_game_ready(const Match *match) {
    Buffer said = {0};
    file_read(match->game_log, SIZE_MAX, &said, &(Problem){0});
    bool is_ready = strstr(buffer_text(&said), "ready\n") != NULL;
    buffer_free(&said);
    return is_ready;
}

static int end_game(const Match *match, int signal) {
    int status = 0;
    assert_int_equal(kill(match->game, signal), 0);
    assert_int_equal(waitpid(match->game, &status, 0), match->game);
    return status;
}

static void clear_junk(const Match *match, CofferTarget target) {
    coffer_keep(match->referee.client, "ore");
    coffer_keep_bound(match->referee.client);
    coffer_clear(match->referee.client, target);
}

static void act(Match *match, size_t player) {
    CofferClient *client = match->players[player].client;
    CofferSlot slot = coffer_main(random_below(&match->random, SLOTS));
    const CofferItem *item = coffer_predicted(client, slot).item;
    bool is_compass = item && strcmp(coffer_item_key(item), "compass") == 0;
    char aim[8];
    int size = snprintf(aim, sizeof aim, "%d",
                        is_compass ? LAVA : (int)random_below(&match->random, BLOCKS));
    if (random_below(&match->random, 4) == 0) {
        if (random_below(&match->random, 2)) {
            coffer_click(client, slot);
        } else {
            coffer_right_click(client, slot);
        }
    } else if (!is_compass || random_below(&match->random, 8) == 0) {
        coffer_use_at(client, slot, aim, (size_t)size);
    }
    // Worn-out tools are replaced, and full pockets make ore spill.
    if (coffer_pending(match->referee.client) == 0 && random_below(&match->random, 4) == 0) {
        CofferOwner owner = coffer_player(NAMES[player]);
        clear_junk(match, coffer_by_slot(owner, NULL, slot.index));
        coffer_add(match->referee.client, owner, "pickaxe", 2);
    }
}

static void hear_as_referee(Match *match, const CofferEvent *event) {
    match->blocks_changed += event->type == COFFER_EVENT_NOTED;
    if (event->type == COFFER_EVENT_DROPPED) {
        match->piles_made++;
        coffer_confirm(match->referee.client, "referee", event->value);
        size_t finder = (size_t)random_below(&match->random, PLAYERS);
        coffer_pick_up(match->players[finder].client, event->chest);
        // So that the ore comes back into play.
        clear_junk(match, coffer_all_of(coffer_chest(event->chest)));
        clear_junk(match, coffer_all_of(coffer_player(NAMES[finder])));
        coffer_collect(match->referee.client, event->chest, NAMES[finder]);
    }
}

// Returns whether any request is unanswered.
static bool take_turn(Match *match, bool is_busy) {
    size_t pending = 0;
    for (size_t i = 0; i < PLAYERS; i++) {
        CofferClient *client = match->players[i].client;
        for (int burst = 0; is_busy && burst < 4 && coffer_pending(client) < 8; burst++) {
            act(match, i);
        }
        while (coffer_poll(client)) {
        }
        pending += coffer_pending(client);
    }
    for (const CofferEvent *event; (event = coffer_poll(match->referee.client));) {
        hear_as_referee(match, event);
    }
    return pending + coffer_pending(match->referee.client) > 0;
}

// Ore that a finder had no room for stays in its pile, and with all of it there no block can
// change.
static void collect_an_old_pile(Match *match) {
    if (match->piles_made && coffer_pending(match->referee.client) == 0) {
        char pile[32];
        snprintf(pile, sizeof pile, "pile.%" PRId64,
                 1 + match->piles_revisited++ % match->piles_made);
        const char *finder = NAMES[random_below(&match->random, PLAYERS)];
        clear_junk(match, coffer_all_of(coffer_player(finder)));
        coffer_collect(match->referee.client, pile, finder);
        coffer_add(match->referee.client, coffer_player(finder), "pickaxe", 2);
    }
}

static void play(Match *match, int64_t more_changes) {
    int64_t wanted = match->blocks_changed + more_changes;
    for (int64_t started_ms = test_now_ms(); match->blocks_changed < wanted;
         test_keep_waiting(started_ms, "blocks to change")) {
        if (test_now_ms() - started_ms > STALL_MS) {
            collect_an_old_pile(match);
        }
        take_turn(match, true);
    }
    take_turn(match, true);
}

static void restart_cofferd(Match *match) {
    test_server_end(match->server, SIGKILL);
    test_server_start(match->server);
    coffer_reconnect(match->referee.client);
    for (size_t i = 0; i < PLAYERS; i++) {
        coffer_reconnect(match->players[i].client);
    }
}

static void run_until_quiet(Match *match) {
    coffer_sync(match->referee.client);
    for (int64_t started_ms = test_now_ms(); take_turn(match, false);) {
        test_keep_waiting(started_ms, "the last answers");
    }
}

// The game saves when it is told to stop.
static void count_ore(Match *match) {
    for (int64_t started_ms = test_now_ms(); !is_game_ready(match);
         test_keep_waiting(started_ms, "the game")) {
        take_turn(match, false);
    }
    run_until_quiet(match);
    play(match, 1);
    run_until_quiet(match);
    assert_int_equal(end_game(match, SIGTERM), 0);
    Buffer world = {0};
    assert_true(file_read(match->world, SIZE_MAX, &world, &(Problem){0}));
    int64_t ore =
        test_client_answer(&match->referee, coffer_recount(match->referee.client, "ore"))->value;
    for (const char *at = buffer_text(&world); (at = strstr(at, "ore")); at++) {
        ore++;
    }
    assert_int_equal(ore, ORE);
    buffer_free(&world);
    start_game(match);
}

static void ore_stays_constant(void **state) {
    long kills = *(long *)*state;
    Match match = {.random = 1};
    match.server = test_server_create(
        (const char *[]){"--dev", "--rate-limit=0", "--catalog", SANDBOX_CATALOG, NULL});
    match.world = alloc_printf("%s/world.txt", match.server->folder);
    match.game_log = alloc_printf("%s/game.log", match.server->folder);
    test_server_start(match.server);
    match.referee = test_client_log_in(match.server, "referee", COFFER_GAME);
    coffer_listen(match.referee.client, "referee");
    for (size_t i = 0; i < PLAYERS; i++) {
        match.players[i] = test_client_log_in(match.server, NAMES[i], COFFER_PLAYER);
    }
    start_game(&match);
    for (long kill = 1; kill <= kills; kill++) {
        play(&match, 1 + random_below(&match.random, 20));
        if (kill % 2) {
            restart_cofferd(&match);
        } else {
            assert_true(WIFSIGNALED(end_game(&match, SIGKILL)));
            start_game(&match);
        }
        if (kill % 6 == 0 || kill == kills) {
            count_ore(&match);
        }
    }
    assert_true(match.piles_made > 0);
    print_message("%ld kills, %" PRId64 " blocks mined or placed, %" PRId64 " piles\n", kills,
                  match.blocks_changed, match.piles_made);
    end_game(&match, SIGKILL);
    coffer_destroy(match.referee.client);
    for (size_t i = 0; i < PLAYERS; i++) {
        coffer_destroy(match.players[i].client);
    }
    test_server_destroy(match.server);
    free(match.world);
    free(match.game_log);
}

int main(int argc, char **argv) {
    long kills = argc > 1 ? strtol(argv[1], NULL, 10) : USUAL_KILLS;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(ore_stays_constant, &kills)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
