// Finds or starts the server, and runs the frames. See README.md.
#include "camp.h"
#include "player.h"

#include <coffer_server.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#endif

enum { FRAME_MS = 16, TICKET_SECONDS = 24 * 3600 };

// Where the server is, and how to get in.
typedef struct {
    CofferServer *embedded; // NULL if it is in another process
    const char *address;
    const char *player_ticket;
    const char *game_ticket; // NULL for a guest
    const char *listen;      // NULL unless a guest is awaited
} Way;

static void wait_for_frame(void) {
#ifdef _WIN32
    Sleep(FRAME_MS);
#else
    poll(NULL, 0, FRAME_MS);
#endif
}

static CofferReason log_in(const Way *way, const char *ticket, CofferClient **client) {
    *client = way->embedded ? coffer_create_with_transport(coffer_server_transport(),
                                                           coffer_server_endpoint(way->embedded))
                            : coffer_create();
    return coffer_connect(*client, way->address, ticket);
}

static CofferReason invite_guest(const Way *way) {
    char cause[256];
    int64_t port = coffer_server_listen(way->embedded, way->listen, cause, sizeof cause);
    if (port == 0) {
        fprintf(stderr, "%s\n", cause);
        return COFFER_BAD_ADDRESS;
    }
    char ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(way->embedded, ticket, "bob", COFFER_PLAYER, TICKET_SECONDS);
    printf("bob can join at port %lld with %s\n", (long long)port, ticket);
    fflush(stdout);
    return COFFER_OK;
}

static CofferReason open_camp(const Way *way, Camp *camp) {
    camp->failure = log_in(way, way->game_ticket, &camp->client);
    while (!camp->failure && !camp->is_open) {
        camp_update(camp);
        wait_for_frame();
    }
    return camp->failure || way->listen == NULL ? camp->failure : invite_guest(way);
}

static int play(const Way *way) {
    Camp camp = {0};
    Player player = {0};
    CofferReason failure = way->game_ticket ? open_camp(way, &camp) : COFFER_OK;
    if (!failure) {
        failure = log_in(way, way->player_ticket, &player.client);
    }
    int guests = way->listen ? 1 : 0;
    while (!failure && !(player.is_done && camp.departures >= guests)) {
        if (camp.client) {
            camp_update(&camp);
        }
        player_update(&player);
        failure = camp.failure ? camp.failure : player.failure;
        wait_for_frame();
    }
    coffer_destroy(player.client);
    coffer_destroy(camp.client);
    if (failure) {
        fprintf(stderr, "%s\n", coffer_reason_text(failure));
    }
    return failure ? 1 : 0;
}

static int play_embedded(const char *save, const char *listen) {
    CofferServerOptions options = {sizeof options, .folder = save, .catalog = "catalog.json"};
    char cause[256];
    CofferServer *server = coffer_server_start(&options, cause, sizeof cause);
    if (server == NULL) {
        fprintf(stderr, "%s\n", cause);
        return 1;
    }
    char player_ticket[COFFER_TICKET_BYTES];
    char game_ticket[COFFER_TICKET_BYTES];
    coffer_server_make_ticket(server, player_ticket, "ann", COFFER_PLAYER, TICKET_SECONDS);
    coffer_server_make_ticket(server, game_ticket, "camp", COFFER_GAME, TICKET_SECONDS);
    int status = play(&(Way){server, COFFER_SERVER_LOCAL, player_ticket, game_ticket, listen});
    coffer_server_stop(server);
    return status;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "alone") == 0) {
        return play_embedded(argv[2], NULL);
    }
    if (argc == 4 && strcmp(argv[1], "host") == 0) {
        return play_embedded(argv[2], argv[3]);
    }
    if ((argc == 4 || argc == 5) && strcmp(argv[1], "join") == 0) {
        return play(&(Way){NULL, argv[2], argv[3], argv[4]});
    }
    fputs("Usage: game alone SAVE | host SAVE HOST:PORT | join HOST:PORT TICKET [GAME_TICKET]\n",
          stderr);
    return 2;
}
