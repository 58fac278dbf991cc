#include "inbox.h"

#include "codec.h"
#include "events.h"
#include "joining.h"
#include "login.h"
#include "news.h"
#include "request.h"
#include "state.h"
#include "watching.h"

#include <string.h>

static void drop_message(Connection *connection, Inbound *inbound) {
    if (inbound == STAILQ_FIRST(&connection->inbox) && connection->scan) {
        store_job_destroy(connection->scan);
        connection->scan = NULL;
    }
    STAILQ_REMOVE(&connection->inbox, inbound, Inbound, next);
    connection->inbox_count--;
    connection->inbox_bytes -= inbound->size;
    connection->core->settings.stats->waiting_messages--;
    free(inbound);
}

void inbox_clear(Connection *connection) {
    while (connection->inbox_count) {
        drop_message(connection, STAILQ_FIRST(&connection->inbox));
    }
}

static void take_upload(Connection *connection, const WireUpload *part) {
    Buffer *upload = &connection->upload;
    upload->size = part->offset ? upload->size : 0;
    if (connection->player) {
        return; // the import itself is refused
    }
    if ((size_t)part->offset != upload->size ||
        upload->size + part->bytes.size > UPLOAD_BYTES_MAX) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    } else {
        buffer_append(upload, part->bytes);
    }
}

// Returns false if the message must be tried again.
static bool handle(Connection *connection, const Inbound *inbound) {
    Reader message = reader_of((Slice){inbound->bytes, inbound->size});
    Section first;
    if (wire_get(&message, &first)) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    } else if (first.type == SECTION_REQUEST) {
        return request_handle(connection, &first.request, message, inbound->arrived_us);
    } else if (first.type == SECTION_UPLOAD) {
        take_upload(connection, &first.upload);
    } else if (first.type == SECTION_FETCH) {
        joining_fetch(connection, &first.fetch);
    } else if (first.type == SECTION_JOIN) {
        joining_join(connection, &first.join);
    } else if (first.type == SECTION_GOODBYE) {
        login_goodbye(connection, first.goodbye.final);
    }
    return true;
}

// What a client is due comes before its next message, so that a sync is a barrier for that too.
static bool catch_up(Connection *connection) {
    watches_attach(connection);
    news_announce(connection->core);
    events_deliver(connection);
    return connection_is_served(connection);
}

static int type_of(const Inbound *inbound) {
    return wire_skip(&(Reader){.rest = {inbound->bytes, inbound->size}});
}

// NULL if none can be handled now.
static Inbound *next_message(const Connection *connection) {
    Inbound *first = STAILQ_FIRST(&connection->inbox);
    if (first == NULL || connection->stage == STAGE_JOINED || type_of(first) != SECTION_REQUEST) {
        return first;
    }
    for (Inbound *later = first; later; later = STAILQ_NEXT(later, next)) {
        int type = type_of(later);
        if (type == SECTION_FETCH || type == SECTION_JOIN || type == SECTION_GOODBYE) {
            return later;
        }
    }
    return NULL;
}

void inbox_advance(Connection *connection) {
    if (connection->stage == STAGE_PROVEN && !connection->is_waiting) {
        login_continue(connection);
    }
    while (catch_up(connection)) {
        Inbound *inbound = next_message(connection);
        if (inbound == NULL || !handle(connection, inbound)) {
            break;
        }
        drop_message(connection, inbound);
    }
    if ((connection->inbox_count || connection->next_event) && !connection->is_waiting &&
        !connection->is_held_up) {
        connection->is_held_up = true;
        LIST_ADD(connection->core->held_up, connection->link);
    }
}

void inboxes_retry(Core *core) {
    size_t count = core->held_up.count;
    for (size_t i = 0; i < count; i++) {
        Connection *connection = connection_find(core, core->held_up.at[i]);
        if (connection) {
            connection->is_held_up = false;
            inbox_advance(connection);
        }
    }
    if (count) {
        core->held_up.count -= count;
        memmove(core->held_up.at, core->held_up.at + count, core->held_up.count * sizeof(LinkId));
    }
}

void inbox_wake(Core *core, LinkId link) {
    Connection *connection = connection_find(core, link);
    if (connection) {
        connection->is_waiting = false;
        inbox_advance(connection);
    }
}

static void enqueue(Connection *connection, Slice message) {
    Inbound *inbound = malloc(sizeof *inbound + message.size);
    REQUIRE(inbound != NULL);
    inbound->arrived_us = connection->core->now.steady_us;
    inbound->size = message.size;
    memcpy(inbound->bytes, message.size ? message.data : (const uint8_t *)"", message.size);
    STAILQ_INSERT_TAIL(&connection->inbox, inbound, next);
    connection->inbox_count++;
    connection->inbox_bytes += message.size;
    connection->core->settings.stats->waiting_messages++;
}

// Takes all up to the next request section off the message.
static Slice first_request(Slice *message) {
    Reader reader = reader_of(*message);
    Slice first = *message;
    bool is_request = wire_skip(&reader) == SECTION_REQUEST;
    for (*message = reader.rest;
         is_request && reader.rest.size && wire_skip(&reader) != SECTION_REQUEST;) {
        *message = reader.rest;
    }
    *message = is_request ? *message : (Slice){0};
    first.size -= message->size;
    return first;
}

static void take_requests(Connection *connection, Slice message) {
    do {
        Slice request = first_request(&message);
        if (connection->inbox_count >= INBOX_MESSAGES_MAX ||
            connection->inbox_bytes + request.size > INBOX_BYTES_MAX) {
            connection_end(connection, REASON_FLOODING, false);
        } else {
            enqueue(connection, request);
        }
        if (message.size) {
            inbox_advance(connection);
        }
    } while (message.size && connection->stage != STAGE_ENDED);
}

void core_receive(Core *core, LinkId link, Slice message) {
    Connection *connection = connection_find(core, link);
    core->settings.stats->bytes_received += message.size;
    if (connection == NULL || core->state != CORE_SERVING) {
        return;
    }
    bool is_too_long = message.size > CLIENT_MESSAGE_BYTES_MAX;
    if (connection->stage == STAGE_ANONYMOUS && !is_too_long) {
        login_prove(connection, message);
    } else if (is_too_long || !seal_open(&connection->seal, &message)) {
        connection_end(connection, REASON_BAD_MESSAGE, false);
    } else {
        take_requests(connection, message);
    }
    inbox_advance(connection);
}
