// Real libcoffer players, each on a socket of its own, with a full inventory, clicking once a
// second. Usage: bench_herd HOST:PORT PLAYERS SECONDS CHURN Each second, CHURN of them log out, and
// new ones log in. It prints "ready" when all are in. It ends early once all have lost their links
// and returned, and prints how many did.
#include "base/alloc.h"
#include "base/require.h"
#include "clock/clock.h"
#include "coffer.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

// A turn through the whole herd can take a second, and a login takes several.
enum { LOGINS_AT_ONCE = 128, LOGIN_TIMEOUT_MS = 30000, DEFAULT_TIMEOUT_MS = 5000 };

typedef struct {
    CofferClient *client;
    int64_t click_ms;
    int64_t connections;
} Player;

typedef struct {
    const char *address;
    Player *players;
    size_t count;
    size_t born;
    size_t ready;
    size_t returned;
} Herd;

static void log_in(Herd *herd) {
    REQUIRE(herd->count > 0);
    char name[32];
    char ticket[COFFER_TICKET_BYTES];
    snprintf(name, sizeof name, "herd.%zu", herd->born);
    Player *player = &herd->players[herd->born++ % herd->count];
    coffer_destroy(player->client);
    *player = (Player){coffer_create(), steady_ms() + (int64_t)(herd->born * 37 % 1000)};
    coffer_set_timeout(player->client, LOGIN_TIMEOUT_MS);
    REQUIRE(!coffer_make_ticket(ticket, coffer_dev_secret(), name, COFFER_CREATIVE_PLAYER,
                                time(NULL) + 3600) &&
            !coffer_connect(player->client, herd->address, ticket));
}

static void play(Herd *herd, Player *player, int64_t now_ms) {
    CofferClient *client = player->client;
    for (const CofferEvent *event; (event = coffer_poll(client));) {
        if (event->type == COFFER_EVENT_ENDED ||
            (event->type == COFFER_EVENT_ANSWER && event->reason)) {
            fprintf(stderr, "a player was told %s\n", coffer_reason_name(event->reason));
            exit(EXIT_FAILURE);
        }
        if (event->type == COFFER_EVENT_CONNECTED && ++player->connections == 1) {
            herd->ready++;
            coffer_set_timeout(client, DEFAULT_TIMEOUT_MS);
            coffer_add(client,
                       coffer_player(coffer_inventory_name(coffer_inventory(client, COFFER_OWN))),
                       "wood", 49 * INT64_C(99));
        }
        herd->returned += event->type == COFFER_EVENT_CONNECTED && player->connections == 2;
    }
    if (player->connections && now_ms >= player->click_ms) {
        player->click_ms = MAX_OF(player->click_ms + 1000, now_ms);
        coffer_click(client, coffer_main(0));
    }
}

static void turn(Herd *herd) {
    for (size_t i = 0; i < MIN_OF(herd->born, herd->count); i++) {
        play(herd, &herd->players[i], steady_ms());
    }
}

int main(int argc, char **argv) {
    struct rlimit files;
    REQUIRE(argc == 5 && getrlimit(RLIMIT_NOFILE, &files) == 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    setvbuf(stdout, NULL, _IOLBF, 0);
    Herd herd = {argv[1], .count = strtoul(argv[2], NULL, 10)};
    herd.players = alloc_zeroed(herd.count, sizeof(Player));
    for (; herd.ready < herd.count; turn(&herd)) {
        while (herd.born < MIN_OF(herd.count, herd.ready + LOGINS_AT_ONCE)) {
            log_in(&herd);
        }
    }
    puts("ready");
    int64_t started_ms = steady_ms();
    for (int64_t passed_ms; herd.returned < herd.count && (passed_ms = steady_ms() - started_ms) <
                                                              1000 * strtol(argv[3], NULL, 10);
         turn(&herd)) {
        while ((int64_t)(herd.born - herd.count) < passed_ms * strtol(argv[4], NULL, 10) / 1000) {
            log_in(&herd);
        }
    }
    printf("%zu returned\n", herd.returned);
    for (size_t i = 0; i < herd.count; i++) {
        coffer_destroy(herd.players[i].client);
    }
    free(herd.players);
    return EXIT_SUCCESS;
}
