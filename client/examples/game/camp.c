#include "camp.h"

enum { CHEST_SLOTS = 9, WOOD_A_DAY = 5 };

void camp_update(Camp *camp) {
    for (const CofferEvent *event; (event = coffer_poll(camp->client));) {
        if (event->type == COFFER_EVENT_CONNECTED && camp->listening == 0) {
            coffer_ensure_chest(camp->client, "camp", NULL, CHEST_SLOTS, true);
            camp->listening = coffer_listen(camp->client, NULL);
        } else if (event->type == COFFER_EVENT_PLAYER_ARRIVED) {
            coffer_add(camp->client, coffer_player(event->player), "wood", WOOD_A_DAY);
        } else if (event->type == COFFER_EVENT_PLAYER_LEFT) {
            camp->departures++;
        } else if (event->type == COFFER_EVENT_ANSWER && event->reason == COFFER_OK) {
            camp->is_open |= event->request == camp->listening;
        } else if (event->type == COFFER_EVENT_ANSWER || event->type == COFFER_EVENT_ENDED) {
            camp->failure = event->reason;
        }
    }
}
