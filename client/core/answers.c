// Takes the server's answer to the oldest request, and tells all that waited for it.
#include "core/client.h"

// A client whose hash differs has drifted, and asks for everything anew.
static bool verify(CofferClient *client, const WireAnswer *answer) {
    bool matches = answer->value == mirror_hash(client);
    if (!matches && !answer->reason) {
        requests_refresh(client);
    }
    return matches;
}

QueuedEvent *requests_answered(CofferClient *client, const WireAnswer *answer) {
    REQUIRE(client->requests.sent > 0);
    client->requests.sent--;
    Pending request = *requests_at(&client->requests, 0);
    following_answered(client, &request, answer);
    if (request.is_own) {
        listening_answered(client, answer);
        requests_drop_first(client);
        return NULL;
    }
    QueuedEvent *event =
        requests_add_answer(client, answer->sequence, reason_from_wire(answer->reason));
    // Only now, so that the events which a refused listen held up follow its answer.
    listening_answered(client, answer);
    event->shown.leftover = answer->leftover;
    event->shown.value = request.verifies ? verify(client, answer) : answer->value;
    if (answer->container.size) {
        event_set_slot(event, OWN_INVENTORY, answer->container, answer->slot);
    }
    requests_drop_first(client);
    return event;
}
