// Usage: sandbox HOST:PORT WORLD_FILE [MILLISECONDS_BETWEEN_SAVES]
#include "play.h"
#include "system.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CONSUMER "world"

enum { PATIENCE_MS = 3000 };

typedef struct {
    CofferClient *coffer;
    World world;
    const char *address;
    const char *path;
    CofferRequest replay;
    CofferRequest caught_up; // 0 once it is answered
    CofferRequest last;
    long long patient_until_ms;
    bool has_ended;
} Game;

static volatile sig_atomic_t is_told_to_stop;

static void stop_soon(int signal_number) {
    is_told_to_stop = signal_number;
}

_Noreturn static void fail(const char *what, const char *why) {
    fprintf(stderr, "sandbox: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static const char *fresh_ticket(void) {
    static char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), "sandbox", COFFER_GAME, time(NULL) + 60);
    return ticket;
}

static void begin(Game *game) {
    coffer_set_timeout(game->coffer, 1000); // Coffer is near, so a second's silence is a restart
    coffer_take_over(game->coffer);
    game->replay = coffer_replay(game->coffer, CONSUMER, game->world.last_event);
    game->caught_up = coffer_sync(game->coffer);
}

// Coffer keeps each event until it is confirmed, so that comes after the save.
static void save(Game *game) {
    if (!world_save(&game->world, game->path)) {
        fail(game->path, "cannot save the world");
    }
    coffer_confirm(game->coffer, CONSUMER, game->world.last_event);
}

static void hear_answer(Game *game, const CofferEvent *answer) {
    if (answer->request == game->replay && answer->reason != COFFER_OK) {
        fail(game->path, coffer_reason_text(answer->reason));
    }
    if (answer->request == game->caught_up) {
        game->caught_up = 0;
        play_begin(game->coffer);
        puts("ready");
    }
    game->has_ended |= answer->request == game->last;
}

// The library gives up on a first login, so that a player can be told. A server tries again.
static bool is_away(CofferReason reason) {
    return reason == COFFER_UNREACHABLE || reason == COFFER_CONNECTION_LOST;
}

static void hear(Game *game, const CofferEvent *event) {
    if (event->type == COFFER_EVENT_CONNECTED && game->replay == 0) {
        begin(game);
    } else if (event->type == COFFER_EVENT_NEEDS_TICKET) {
        coffer_set_ticket(game->coffer, fresh_ticket());
    } else if (event->type == COFFER_EVENT_ENDED && is_away(event->reason)) {
        fprintf(stderr, "sandbox: waiting for Coffer: %s\n", coffer_reason_text(event->reason));
        coffer_connect(game->coffer, game->address, fresh_ticket());
    } else if (event->type == COFFER_EVENT_ENDED) {
        fail("Coffer", coffer_reason_text(event->reason));
    } else if (event->type == COFFER_EVENT_ANSWER) {
        hear_answer(game, event);
    } else if (event->type == COFFER_EVENT_USED && game->caught_up == 0 && game->last == 0) {
        // A replayed use is stale, and one while stopping would miss the last save. Neither has
        // cost its player anything.
        play_use(game->coffer, &game->world, event);
    }
    play_hear(game->coffer, &game->world, event);
}

// The last save should have every change, so the last sync comes after catching up.
static void wind_down(Game *game) {
    game->patient_until_ms =
        game->patient_until_ms ? game->patient_until_ms : now_ms() + PATIENCE_MS;
    if (game->last == 0 && game->replay && game->caught_up == 0) {
        game->last = coffer_sync(game->coffer);
    }
    // With Coffer away, what it has not told us waits there for the next start.
    game->has_ended |=
        now_ms() > game->patient_until_ms && coffer_state(game->coffer) != COFFER_READY;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fail("usage", "HOST:PORT WORLD_FILE [MILLISECONDS_BETWEEN_SAVES]");
    }
    Game game = {.coffer = coffer_create(), .address = argv[1], .path = argv[2]};
    long long between_saves_ms = argc > 3 ? strtoll(argv[3], NULL, 10) : 10000;
    if (!world_load(&game.world, game.path)) {
        fail(game.path, "cannot read the world");
    }
    CofferReason reason = coffer_connect(game.coffer, argv[1], fresh_ticket());
    if (reason != COFFER_OK) {
        fail(argv[1], coffer_reason_text(reason));
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    signal(SIGINT, stop_soon);
    signal(SIGTERM, stop_soon);
    for (long long saved_ms = now_ms(); !game.has_ended;) {
        wait_for_socket(coffer_socket(game.coffer), 20);
        for (const CofferEvent *event; (event = coffer_poll(game.coffer));) {
            hear(&game, event);
        }
        if (is_told_to_stop) {
            wind_down(&game);
        }
        if (game.has_ended || now_ms() - saved_ms >= between_saves_ms) {
            save(&game);
            saved_ms = now_ms();
        }
    }
    coffer_destroy(game.coffer);
    return EXIT_SUCCESS;
}
