#include "client.h"
#include "codec.h"
#include "snapshot.h"

#include <string.h>

size_t coffer_pending(const CofferClient *client) {
    return client->requests.queue.count - client->requests.first;
}

const Pending *requests_at(const Requests *requests, size_t index) {
    return &requests->queue.at[requests->first + index];
}

void coffer_guard(CofferClient *client, int64_t inventory, int64_t revision) {
    Requests *requests = &client->requests;
    Section guard = {.type = SECTION_GUARD, .guard = {inventory, revision}};
    Reason fault = ++requests->guard_count > GUARDS_MAX ? REASON_LIMIT_REACHED
                                                        : wire_try_put(&requests->guards, &guard);
    requests->guard_fault = fault ? fault : requests->guard_fault;
}

static QueuedEvent *add_answer(CofferClient *client, int64_t sequence, Reason reason) {
    QueuedEvent *event = event_add(client, COFFER_EVENT_ANSWER);
    event->shown.request = sequence;
    event->shown.reason = (CofferReason)reason;
    return event;
}

static Reason check_sendable(const CofferClient *client, Reason fault) {
    if (!client->login.has_session || client->catalog == NULL) {
        return REASON_NOT_CONNECTED;
    }
    if (coffer_pending(client) >= PENDING_MAX) {
        return REASON_LIMIT_REACHED;
    }
    return fault ? fault : client->requests.guard_fault;
}

CofferRequest requests_make(CofferClient *client, const Section *operation, Reason fault) {
    Requests *requests = &client->requests;
    Pending pending = {.sequence = ++requests->last_sequence, .body = requests->guards};
    fault = check_sendable(client, fault);
    fault = fault ? fault : wire_try_put(&pending.body, operation);
    requests->guards = (Buffer){0};
    requests->guard_count = 0;
    requests->guard_fault = REASON_OK;
    if (fault) {
        buffer_free(&pending.body);
        add_answer(client, pending.sequence, fault);
        return pending.sequence;
    }
    pending.catalog = client->catalog->hash;
    pending.verifies = operation->type == SECTION_SYNC && operation->sync.with_hash;
    LIST_ADD(requests->queue, pending);
    requests_send_more(client);
    return pending.sequence;
}

void requests_send_more(CofferClient *client) {
    Requests *requests = &client->requests;
    // The server keeps the answers of one window, so no more may be in flight.
    while (client->phase == PHASE_READY &&
           requests->sent < MIN_OF(coffer_pending(client), ANSWER_WINDOW)) {
        const Pending *pending = requests_at(requests, requests->sent++);
        WIRE_PUT(&client->message, REQUEST, request, .sequence = pending->sequence,
                 .floor = requests_at(requests, 0)->sequence - 1, .catalog = pending->catalog);
        buffer_append(&client->message, buffer_slice(&pending->body));
        client_send(client);
    }
}

bool requests_await(const Requests *requests, int64_t sequence) {
    return requests->sent > 0 && requests_at(requests, 0)->sequence == sequence;
}

static void drop_first(CofferClient *client) {
    Requests *requests = &client->requests;
    prediction_forget(&client->mirror);
    buffer_free(&requests->queue.at[requests->first++].body);
    if (requests->first >= coffer_pending(client)) {
        requests->queue.count -= requests->first;
        memmove(requests->queue.at, requests->queue.at + requests->first,
                requests->queue.count * sizeof(Pending));
        requests->first = 0;
    }
}

QueuedEvent *requests_answered(CofferClient *client, const WireAnswer *answer) {
    QueuedEvent *event = add_answer(client, answer->sequence, (Reason)answer->reason);
    event->shown.count = answer->leftover;
    event->shown.value = requests_at(&client->requests, 0)->verifies
                             ? answer->value == snapshot_hash(&client->mirror.reach)
                             : answer->value;
    if (answer->container.size) {
        event_set_slot(event, OWN_INVENTORY, answer->container, answer->slot);
    }
    client->requests.sent--;
    drop_first(client);
    return event;
}

void requests_abandon(CofferClient *client) {
    while (coffer_pending(client)) {
        add_answer(client, requests_at(&client->requests, 0)->sequence, REASON_OUTCOME_UNKNOWN);
        drop_first(client);
    }
}

void requests_free(Requests *requests) {
    REQUIRE(requests->queue.count == 0);
    free(requests->queue.at);
    buffer_free(&requests->guards);
}
