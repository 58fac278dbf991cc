// A player who moves gold in and out of a chest, as tests/together/one_chest.sh describes.
#include "base/require.h"

#include <coffer.h>
#include <windows.h>

enum { MOVES_AFTER_RECONNECTING = 30 };

typedef struct {
    CofferClient *client;
    CofferRequest move;
    bool is_taking;
    int moves;
    int connections;
    int late_successes;
} Sharer;

static void hear(Sharer *sharer, const CofferEvent *event) {
    if (event->type == COFFER_EVENT_CONNECTED) {
        sharer->connections++;
        puts("> ready");
    } else if (event->type == COFFER_EVENT_ENDED) {
        printf("> ended %s\n", coffer_reason_name(event->reason));
        exit(EXIT_FAILURE);
    } else if (event->type != COFFER_EVENT_ANSWER || event->request != sharer->move) {
        return;
    } else if (event->reason == COFFER_OK) {
        sharer->late_successes += sharer->connections > 1;
        puts(sharer->is_taking ? "> took" : "> gave");
    } else {
        printf("> refused %s\n", coffer_reason_name(event->reason));
    }
    fflush(stdout);
}

static void ask(Sharer *sharer) {
    int64_t chest = coffer_find_chest(sharer->client, "box");
    if (chest <= COFFER_OWN) {
        coffer_open(sharer->client, "box");
        return;
    }
    CofferSlot own = coffer_main(0);
    CofferSlot shared = coffer_slot(chest, "main", 0);
    sharer->is_taking = ++sharer->moves % 3 == 0;
    sharer->move = sharer->is_taking ? coffer_move_some(sharer->client, shared, own, 1)
                                     : coffer_move_some(sharer->client, own, shared, 1);
}

int main(void) {
    Sharer sharer = {coffer_create()};
    REQUIRE(!coffer_connect(sharer.client, getenv("COFFER_SERVER"), getenv("COFFER_TICKET")));
    while (sharer.late_successes < MOVES_AFTER_RECONNECTING) {
        if (coffer_state(sharer.client) == COFFER_READY && coffer_pending(sharer.client) == 0) {
            ask(&sharer);
        }
        Sleep(5);
        for (const CofferEvent *event; (event = coffer_poll(sharer.client));) {
            hear(&sharer, event);
        }
    }
    printf("> holds %lld\n", (long long)coffer_confirmed(sharer.client, coffer_main(0)).count);
    coffer_destroy(sharer.client);
    return EXIT_SUCCESS;
}
