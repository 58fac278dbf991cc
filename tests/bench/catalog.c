// How long a game's frame waits while its client takes a changed catalog, against reading that
// catalog in one piece. Usage: bench_catalog ADDRESS CATALOG_FILE CHANGED_FILE
#include "base/alloc.h"
#include "base/require.h"
#include "clock/clock.h"
#include "coffer.h"

#include <poll.h>
#include <stdio.h>

enum { FRAMES_OF_TIDYING = 100 }; // in which the old catalog is freed

// Plays frames until the event has come. Returns the longest time that one spent in polls.
static int64_t longest_frame_until(CofferClient *client, CofferEventType type) {
    int64_t longest_us = 0;
    for (bool has_come = false; !has_come;) {
        poll(&(struct pollfd){(int)coffer_socket(client), POLLIN}, 1, 16);
        int64_t started_us = steady_us();
        for (const CofferEvent *event; (event = coffer_poll(client));) {
            has_come |= event->type == type;
        }
        int64_t took_us = steady_us() - started_us;
        longest_us = MAX_OF(longest_us, took_us);
        REQUIRE(coffer_state(client) != COFFER_OFFLINE);
    }
    return longest_us;
}

int main(int count, char **arguments) {
    REQUIRE(count == 4);
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), "game", COFFER_GAME, INT32_MAX);
    CofferClient *client = coffer_create();
    REQUIRE(coffer_connect(client, arguments[1], ticket) == COFFER_OK);
    longest_frame_until(client, COFFER_EVENT_CONNECTED);

    REQUIRE(rename(arguments[3], arguments[2]) == 0);
    coffer_reload(client);
    int64_t longest_us = longest_frame_until(client, COFFER_EVENT_CATALOG);
    for (int frame = 0; frame < FRAMES_OF_TIDYING; frame++) {
        coffer_sync(client);
        int64_t frame_us = longest_frame_until(client, COFFER_EVENT_ANSWER);
        longest_us = MAX_OF(longest_us, frame_us);
    }

    int64_t started_us = steady_us();
    REQUIRE(coffer_offer_catalog(client, coffer_catalog_text(client)) == COFFER_OK);
    printf("{\"longest_ms\": %.1f, \"whole_ms\": %.1f}\n", (double)longest_us / 1000,
           (double)(steady_us() - started_us) / 1000);
    coffer_destroy(client);
    return EXIT_SUCCESS;
}
