#include "core/client.h"
#include "proto/codec.h"

#include <string.h>

size_t coffer_pending(const CofferClient *client) {
    return client->requests.queue.count - client->requests.first;
}

const Pending *requests_at(const Requests *requests, size_t index) {
    return &requests->queue.at[requests->first + index];
}

Pending *requests_find_last(const Requests *requests, CofferRequest id) {
    Pending *last = requests->queue.count > requests->first
                        ? &requests->queue.at[requests->queue.count - 1]
                        : NULL;
    return last && last->sequence == id && !last->repeats ? last : NULL;
}

bool requests_are_pending(const Requests *requests, CofferRequest id) {
    return requests->queue.count > requests->first && requests_at(requests, 0)->sequence <= id;
}

bool requests_next_is_real(const Requests *requests) {
    return !requests->whole.is_batch && !requests->whole.is_dry_run;
}

void client_send(CofferClient *client) {
    seal_close(&client->seal, &client->message, 0);
    client->host.send(client->host.context, buffer_slice(&client->message));
    client->message.size = 0;
}

QueuedEvent *requests_add_answer(CofferClient *client, int64_t sequence, Reason reason) {
    QueuedEvent *event = event_add(client, COFFER_EVENT_ANSWER);
    event->shown.request = sequence;
    event->shown.reason = (CofferReason)reason;
    return event;
}

static Reason check_sendable(CofferClient *client, int type, Reason fault) {
    if (!client->login.has_session || client->catalog == NULL) {
        return REASON_NOT_CONNECTED;
    }
    if (coffer_pending(client) >= PENDING_MAX) {
        return composing_refuse(&client->requests, REASON_LIMIT_REACHED,
                                "requests without an answer: at most %d", PENDING_MAX);
    }
    if (client->requests.whole.fault) {
        return client->requests.whole.fault;
    }
    if (fault) {
        return fault;
    }
    return composing_fault(&client->requests.next, type);
}

static Reason encode(Requests *requests, const Section *operation, Buffer *body) {
    enum { FRAME_BYTES = 6 + 3 * 8 + SEAL_TAG_BYTES }; // the request section, and the tag
    buffer_append(body, buffer_slice(&requests->whole.options));
    buffer_append(body, buffer_slice(&requests->next.guards));
    Reason fault = composing_put(requests, body, operation);
    buffer_append(body, buffer_slice(&requests->whole.steps));
    if (!fault && body->size + FRAME_BYTES > CLIENT_MESSAGE_BYTES_MAX) {
        return composing_refuse(requests, REASON_LIMIT_REACHED, "bytes of a request: at most %d",
                                CLIENT_MESSAGE_BYTES_MAX - FRAME_BYTES);
    }
    return fault;
}

static bool shares_messages(const CofferClient *client) {
    return client->host.is_flushed && client->update_choices & COFFER_MERGED;
}

CofferRequest requests_make(CofferClient *client, const Section *operation, Reason fault) {
    Requests *requests = &client->requests;
    if (requests->whole.is_batch) {
        composing_add_step(requests, operation, fault);
        return 0;
    }
    Pending pending = {.sequence = ++requests->last_sequence};
    fault = check_sendable(client, operation->type, fault);
    if (!fault) {
        fault = encode(requests, operation, &pending.body);
    }
    if (fault) {
        QueuedEvent *answer = requests_add_answer(client, pending.sequence, fault);
        answer->shown.value = fault == requests->whole.fault ? requests->whole.faulty_step : 0;
        if (fault == requests->whole.explained) {
            event_set_text(answer, buffer_slice(&requests->whole.cause));
        }
        buffer_free(&pending.body);
    } else {
        pending.catalog = composing_catalog(client)->hash;
        pending.verifies = operation->type == SECTION_SYNC && operation->sync.with_hash;
        pending.upload = requests->next.upload;
        requests->next.upload = (Buffer){0};
        LIST_ADD(requests->queue, pending);
    }
    composing_forget_request(requests);
    if (!shares_messages(client) || requests->sent == 0) {
        requests_send_more(client);
    }
    return pending.sequence;
}

CofferRequest requests_make_own(CofferClient *client, const Section *operation) {
    Pending pending = {++client->requests.last_sequence, .catalog = client->catalog->hash,
                       .is_own = true};
    wire_put(&pending.body, operation);
    LIST_ADD(client->requests.queue, pending);
    return pending.sequence;
}

Pending requests_repeat(const CofferClient *client, CofferRequest query, const Section *operation) {
    const Requests *requests = &client->requests;
    // Its own sequence only keeps the queue in order, and so is that of whatever comes next.
    int64_t next =
        coffer_pending(client) ? requests_at(requests, 0)->sequence : requests->last_sequence + 1;
    Pending repeat = {next, query, client->catalog->hash, .is_own = true};
    wire_put(&repeat.body, operation);
    return repeat;
}

void requests_put_first(Requests *requests, PendingList *repeats) {
    REQUIRE(requests->sent == 0);
    for (size_t i = requests->first; i < requests->queue.count; i++) {
        LIST_ADD(*repeats, requests->queue.at[i]);
    }
    free(requests->queue.at);
    requests->queue = *repeats;
    requests->first = 0;
}

static int64_t sequence_on_wire(const Pending *pending) {
    return pending->repeats ? pending->repeats : pending->sequence;
}

static void send_upload(CofferClient *client, Slice bytes) {
    for (size_t offset = 0; offset < bytes.size; offset += UPLOAD_PART_BYTES) {
        Slice part = {bytes.data + offset, MIN_OF(bytes.size - offset, UPLOAD_PART_BYTES)};
        WIRE_PUT(&client->message, UPLOAD, upload, (int64_t)offset, .bytes = part);
        client_send(client);
    }
}

void requests_send_more(CofferClient *client) {
    enum { SHARED_BYTES_MAX = 1300 }; // so that ENet need not cut it up
    Requests *requests = &client->requests;
    // The server keeps the answers of one window, so no more may be in flight.
    while (client->phase == PHASE_READY &&
           requests->sent < MIN_OF(coffer_pending(client), ANSWER_WINDOW)) {
        const Pending *pending = requests_at(requests, requests->sent);
        // Behind a request that waits, an upload would count as a flood.
        if (pending->upload.size && requests->sent) {
            break;
        }
        if (client->message.size && client->message.size + pending->body.size > SHARED_BYTES_MAX) {
            client_send(client);
        }
        requests->sent++;
        send_upload(client, buffer_slice(&pending->upload));
        WIRE_PUT(&client->message, REQUEST, request, .sequence = sequence_on_wire(pending),
                 .floor = requests_at(requests, 0)->sequence - 1, .catalog = pending->catalog);
        buffer_append(&client->message, buffer_slice(&pending->body));
        if (!shares_messages(client)) {
            client_send(client);
        }
    }
    if (client->message.size) {
        client_send(client);
    }
}

void client_flush(CofferClient *client) {
    requests_send_more(client);
}

void requests_refresh(CofferClient *client) {
    Requests *requests = &client->requests;
    if (!requests_are_pending(requests, requests->refresh)) {
        requests->refresh = requests_make_own(client, &(Section){.type = SECTION_REFRESH});
    }
}

bool requests_await(const Requests *requests, size_t index, int64_t sequence) {
    return index < requests->sent && sequence_on_wire(requests_at(requests, index)) == sequence;
}

void requests_drop_first(CofferClient *client) {
    Requests *requests = &client->requests;
    prediction_forget(&client->mirror);
    buffer_free(&requests->queue.at[requests->first].upload);
    buffer_free(&requests->queue.at[requests->first++].body);
    if (requests->first >= coffer_pending(client)) {
        requests->queue.count -= requests->first;
        memmove(requests->queue.at, requests->queue.at + requests->first,
                requests->queue.count * sizeof(Pending));
        requests->first = 0;
    }
}

void requests_link_lost(CofferClient *client) {
    client->requests.sent = 0;
    while (coffer_pending(client) && requests_at(&client->requests, 0)->repeats) {
        requests_drop_first(client);
    }
}

void requests_abandon(CofferClient *client) {
    while (coffer_pending(client)) {
        const Pending *pending = requests_at(&client->requests, 0);
        if (!pending->is_own) {
            requests_add_answer(client, pending->sequence, REASON_OUTCOME_UNKNOWN);
        }
        requests_drop_first(client);
    }
}

void requests_free(Requests *requests) {
    REQUIRE(requests->queue.count == 0);
    free(requests->queue.at);
    composing_forget_request(requests);
}

CofferRequest coffer_send_batch(CofferClient *client) {
    NextRequest *whole = &client->requests.whole;
    whole->is_batch = false;
    return requests_make(client, SECTION_OF(BATCH, batch, .steps = whole->step_count), REASON_OK);
}
