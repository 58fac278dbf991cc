// Three real nodes, with players hopping among them under load, through every fault in turn.
// Each request moves one coin from its player into the chest of the world that they are in.
#include "cmocka_all.h"
#include "random.h"
#include "relay.h"
#include "test_client.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NODES = 3, PLAYERS = 6, COINS = 1000000, DEPTH = 4, ANSWERS_A_VISIT = 60 };
enum { SILENCE_MS = 3000 };

typedef struct {
    CofferClient *client;
    CofferClient *left; // the login before, which must be told that it lost
    size_t node;
    int64_t since_ms;
    int64_t answers; // on this visit
    int64_t paid[NODES];
    int64_t unknown[NODES];
    size_t left_node;
} Traveller;

typedef struct {
    TestServer *nodes[NODES];
    Relay *relay; // between the first node and the database
    Traveller players[PLAYERS];
    uint64_t random;
    size_t frozen; // NODES for none
    int64_t hops;
    int64_t longest_login_ms;
} Cluster;

static const char *name_of(size_t player) {
    static const char *const NAMES[PLAYERS] = {"ann", "bo", "cy", "di", "ed", "flo"};
    return NAMES[player];
}

static void log_in(Cluster *cluster, size_t index, size_t node) {
    Traveller *player = &cluster->players[index];
    player->client =
        test_client_connect(cluster->nodes[node], name_of(index), COFFER_PLAYER).client;
    coffer_set_timeout(player->client, SILENCE_MS);
    player->node = node;
    player->answers = 0;
    player->since_ms = test_now_ms();
}

static void count_answer(Traveller *player, size_t node, const CofferEvent *event) {
    if (event->type == COFFER_EVENT_ANSWER) {
        assert_true(event->reason == COFFER_OK || event->reason == COFFER_NOT_OPEN ||
                    event->reason == COFFER_OUTCOME_UNKNOWN);
        player->paid[node] +=
            event->reason == COFFER_OK && event->value == 0; // an open has its handle
        player->unknown[node] += event->reason == COFFER_OUTCOME_UNKNOWN;
    }
}

static void hear(Cluster *cluster, Traveller *player) {
    for (const CofferEvent *event; (event = coffer_poll(player->client));) {
        // Only a first login gives up when its node dies. A game would start another.
        assert_true(event->type != COFFER_EVENT_ENDED || player->since_ms);
        count_answer(player, player->node, event);
        player->answers += event->type == COFFER_EVENT_ANSWER;
        if (event->type == COFFER_EVENT_CONNECTED && player->since_ms) {
            cluster->longest_login_ms =
                MAX_OF(cluster->longest_login_ms, test_now_ms() - player->since_ms);
            player->since_ms = 0;
            cluster->hops++;
        }
    }
    for (const CofferEvent *event; player->left && (event = coffer_poll(player->left));) {
        count_answer(player, player->left_node, event);
        assert_true(event->type != COFFER_EVENT_ENDED || event->reason == COFFER_REPLACED);
    }
    if (player->left && coffer_state(player->left) == COFFER_OFFLINE) {
        coffer_destroy(player->left);
        player->left = NULL;
    }
}

// The old login goes on playing, and is not logged out.
static void hop(Cluster *cluster, size_t index) {
    Traveller *player = &cluster->players[index];
    size_t node = (player->node + 1 + random_below(&cluster->random, NODES - 1)) % NODES;
    if (player->left == NULL && node != cluster->frozen) {
        player->left = player->client;
        player->left_node = player->node;
        log_in(cluster, index, node);
    }
}

static void pay(CofferClient *client, size_t index) {
    bool is_ready = client && coffer_state(client) == COFFER_READY;
    int64_t chest = is_ready ? coffer_find_chest(client, "till") : -1;
    if (is_ready && chest < 0 && coffer_pending(client) == 0) {
        coffer_open(client, "till");
    }
    while (chest >= 0 && coffer_pending(client) < DEPTH) {
        coffer_move_some(client, coffer_main(0), coffer_slot(chest, NULL, (int64_t)index), 1);
    }
}

// Returns whether anything is still under way.
static bool turn(Cluster *cluster, bool is_busy) {
    bool is_under_way = false;
    for (size_t i = 0; i < PLAYERS; i++) {
        Traveller *player = &cluster->players[i];
        hear(cluster, player);
        if (coffer_state(player->client) == COFFER_OFFLINE) {
            coffer_destroy(player->client);
            log_in(cluster, i, player->node);
        }
        if (is_busy && player->since_ms == 0 &&
            (player->answers >= ANSWERS_A_VISIT || player->node == cluster->frozen)) {
            hop(cluster, i);
        }
        if (is_busy) {
            pay(player->client, i);
            pay(player->left, i);
        }
        is_under_way |= player->left || coffer_pending(player->client) ||
                        coffer_state(player->client) != COFFER_READY;
    }
    return is_under_way;
}

static void play(Cluster *cluster, int64_t hops) {
    hops += cluster->hops;
    for (int64_t started_ms = test_now_ms(); cluster->hops < hops;
         test_keep_waiting(started_ms, "hops")) {
        turn(cluster, true);
    }
}

static bool is_anyone_stuck(const Cluster *cluster) {
    for (const Traveller *player = cluster->players; player < cluster->players + PLAYERS;
         player++) {
        if (player->left && player->left_node == cluster->frozen
                ? player->since_ms != 0
                : player->node == cluster->frozen && !player->since_ms) {
            return true;
        }
    }
    return false;
}

static void run_until_quiet(Cluster *cluster) {
    for (int64_t started_ms = test_now_ms(); turn(cluster, false);) {
        test_keep_waiting(started_ms, "the last answers");
    }
}

static void count_coins(Cluster *cluster, const char *after) {
    run_until_quiet(cluster);
    int64_t spent[PLAYERS] = {0};
    for (size_t node = 0; node < NODES; node++) {
        TestClient game = test_client_log_in(cluster->nodes[node], "game", COFFER_GAME);
        const CofferInventory *till =
            test_client_answer(&game, coffer_inspect(game.client, coffer_chest("till")))->inspected;
        for (size_t i = 0; i < PLAYERS; i++) {
            const Traveller *player = &cluster->players[i];
            int64_t coins = coffer_container_stack(coffer_container(till, 0), (int64_t)i).count;
            assert_in_range(coins, player->paid[node], player->paid[node] + player->unknown[node]);
            spent[i] += coins;
        }
        coffer_destroy(game.client);
    }
    run_until_quiet(cluster);
    for (size_t i = 0; i < PLAYERS; i++) {
        assert_int_equal(coffer_confirmed(cluster->players[i].client, coffer_main(0)).count,
                         COINS - spent[i]);
    }
    assert_int_equal(test_server_audit(cluster->nodes[1]), 0);
    print_message("after %s: %" PRId64 " hops in all, the longest login %" PRId64 " ms\n", after,
                  cluster->hops, cluster->longest_login_ms);
    cluster->longest_login_ms = 0;
}

static void start_cluster(Cluster *cluster) {
    const char *url = getenv("TEST_DATABASE");
    REQUIRE(url != NULL);
    cluster->relay = relay_start((uint16_t)strtol(strrchr(url, ':') + 1, NULL, 10));
    char *relayed =
        alloc_printf("postgresql://coffer@127.0.0.1:%u/postgres", relay_port(cluster->relay));
    for (size_t node = 0; node < NODES; node++) {
        TestServer *server = cluster->nodes[node] = test_server_create(
            (const char *[]){"--dev", "--rate-limit=0", "--world", name_of(node), NULL});
        test_server_set_variable(server, "COFFER_DATABASE", node ? url : relayed);
        test_server_start(server);
        TestClient game = test_client_log_in(server, "game", COFFER_GAME);
        for (size_t i = 0; node == 0 && i < PLAYERS; i++) {
            coffer_add(game.client, coffer_player(name_of(i)), "gold", COINS);
        }
        test_client_answer(&game, coffer_create_chest(game.client, "till", NULL, PLAYERS, true));
        coffer_destroy(game.client);
    }
    free(relayed);
    for (size_t i = 0; i < PLAYERS; i++) {
        log_in(cluster, i, i % NODES);
    }
}

static void freeze_and_wake(Cluster *cluster) {
    run_until_quiet(cluster);
    cluster->frozen = cluster->players[0].node;
    pay(cluster->players[0].client, 0);
    assert_int_equal(kill(cluster->nodes[cluster->frozen]->process, SIGSTOP), 0);
    for (int64_t started_ms = test_now_ms(); is_anyone_stuck(cluster);
         test_keep_waiting(started_ms, "a takeover")) {
        turn(cluster, true);
    }
    assert_int_equal(kill(cluster->nodes[cluster->frozen]->process, SIGCONT), 0);
    cluster->frozen = NODES;
}

static void restart_database(void) {
    pid_t process = fork();
    if (process == 0) {
        execlp("sh", "sh", "-c", "$TEST_DATABASE_CONTROL restart -m immediate", NULL);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    assert_true(waitpid(process, &status, 0) == process && status == 0);
}

static void no_answered_request_is_lost_or_doubled(void **state) {
    (void)state;
    Cluster cluster = {.random = 1, .frozen = NODES};
    start_cluster(&cluster);
    play(&cluster, 30);
    count_coins(&cluster, "no fault");
    for (size_t node = 0; node < NODES; node++) {
        play(&cluster, 4);
        test_server_end(cluster.nodes[node], SIGKILL);
        test_server_start(cluster.nodes[node]);
    }
    count_coins(&cluster, "a kill of each node");
    freeze_and_wake(&cluster);
    play(&cluster, PLAYERS);
    count_coins(&cluster, "a frozen node");
    for (int cuts = 0; cuts < 3; cuts++) {
        relay_cut_in_a_commit(cluster.relay);
        while (relay_cuts(cluster.relay) == cuts) {
            play(&cluster, 1);
        }
    }
    count_coins(&cluster, "three commits without a reply");
    play(&cluster, 3);
    restart_database();
    play(&cluster, PLAYERS);
    count_coins(&cluster, "a crash of the database");
    for (size_t i = 0; i < PLAYERS; i++) {
        coffer_destroy(cluster.players[i].client);
    }
    for (size_t node = 0; node < NODES; node++) {
        test_server_destroy(cluster.nodes[node]);
    }
    relay_stop(cluster.relay);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_answered_request_is_lost_or_doubled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
