#include "codec.h"
#include "events.h"
#include "following.h"
#include "joining.h"
#include "login.h"
#include "news.h"
#include "publish.h"
#include "request.h"
#include "rights.h"
#include "state.h"
#include "trade.h"
#include "watching.h"

#include <string.h>

Connection *connection_find(const Core *core, LinkId link) {
    Connection *connection = map_get(&core->connections, MAP_KEY(link));
    return connection && connection->stage != STAGE_ENDED ? connection : NULL;
}

static void count_in_stats(const Connection *connection, int64_t change) {
    Stats *stats = connection->core->settings.stats;
    if (connection->stage == STAGE_ANONYMOUS) {
        stats->anonymous += change;
    } else if (connection->stage != STAGE_ENDED) {
        *(connection->claims.role == ROLE_GAME ? &stats->games : &stats->players) += change;
    }
}

void connection_set_stage(Connection *connection, Stage stage) {
    if (connection->stage == STAGE_ANONYMOUS) {
        TAILQ_REMOVE(&connection->core->anonymous, connection, anonymous);
    }
    count_in_stats(connection, -1);
    connection->stage = stage;
    count_in_stats(connection, 1);
}

static void queue_message(Connection *connection, int64_t arrived_us) {
    Core *core = connection->core;
    Batch *batch = &core->batches.open;
    size_t start = batch->messages.size;
    buffer_append(&batch->messages, buffer_slice(&core->message));
    core->message.size = 0;
    if (connection->stage != STAGE_ANONYMOUS) {
        seal_close(&connection->seal, &batch->messages, start);
    }
    Output output = {connection->link, batch->messages.size - start, REASON_OK, arrived_us};
    LIST_ADD(batch->outputs, output);
    connection->bytes_emitted += output.size;
}

static uint64_t backlog(const Connection *connection) {
    const CoreHost *host = &connection->core->host;
    return connection->bytes_emitted - host->delivered(host->context, connection->link);
}

bool connection_is_served(const Connection *connection) {
    return (connection->stage == STAGE_WELCOMED || connection->stage == STAGE_JOINED) &&
           !connection->is_waiting && backlog(connection) <= BACKLOG_BYTES_PAUSE;
}

void connection_emit(Connection *connection, int64_t arrived_us) {
    publish_merged(connection);
    if (connection->stage != STAGE_ENDED && backlog(connection) <= BACKLOG_BYTES_MAX &&
        connection->core->message.size + SEAL_TAG_BYTES <= SERVER_MESSAGE_BYTES_MAX) {
        queue_message(connection, arrived_us);
    } else {
        connection->core->message.size = 0;
        connection_end(connection, REASON_NOT_READING, false);
    }
}

static void detach(Connection *connection, Reason reason) {
    Core *core = connection->core;
    core->settings.stats->closes[reason]++;
    if (connection->stage == STAGE_ANONYMOUS) {
        core_log(core, LOG_VERBOSE, "a connection ended before its login: %s", reason_name(reason));
    } else {
        core_log(core, LOG_INFO, "%s left: %s", connection->claims.name, reason_name(reason));
    }
    connection_set_stage(connection, STAGE_ENDED);
    connection->merged.size = 0;
    while (connection->view_count) {
        view_close(connection, 0, reason);
    }
    if (connection->player) {
        news_tell(connection, NEWS_LEFT, NULL, reason);
    }
    trade_end(connection, REASON_CONNECTION_LOST);
    watches_detach(connection);
    follows_end_all(connection);
    events_stop_listening(connection);
    login_detach(connection);
    LIST_ADD(core->ended, connection);
}

void connection_end(Connection *connection, Reason reason, bool final) {
    Core *core = connection->core;
    publish_merged(connection);
    if (connection->stage == STAGE_ENDED) {
        return;
    }
    if (connection->stage != STAGE_ANONYMOUS) {
        WIRE_PUT(&core->message, GOODBYE, goodbye, .reason = reason, .final = final);
        queue_message(connection, -1);
    }
    LIST_ADD(core->batches.open.outputs, (Output){connection->link, 0, reason, -1});
    detach(connection, reason);
}

static void drop_first_message(Connection *connection) {
    Inbound *first = STAILQ_FIRST(&connection->inbox);
    STAILQ_REMOVE_HEAD(&connection->inbox, next);
    connection->inbox_count--;
    connection->inbox_bytes -= first->size;
    connection->core->settings.stats->waiting_messages--;
    free(first);
    if (connection->scan) {
        store_job_destroy(connection->scan);
        connection->scan = NULL;
    }
}

void connection_destroy(void *connection) {
    Connection *self = connection;
    count_in_stats(self, -1);
    while (self->inbox_count) {
        drop_first_message(self);
    }
    seal_stop(&self->seal);
    LIST_EACH (i, self->watches) {
        inventory_destroy(self->watches.at[i].glimpse);
    }
    trader_destroy(self->trader);
    free(self->watches.at);
    map_clear(&self->follows, free);
    free(self->due_follows.at);
    map_clear(&self->flags, NULL);
    buffer_free(&self->upload);
    buffer_free(&self->notices);
    buffer_free(&self->merged);
    free(self);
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

static void advance(Connection *connection) {
    if (connection->stage == STAGE_PROVEN && !connection->is_waiting) {
        login_continue(connection);
    }
    while (catch_up(connection) && connection->inbox_count &&
           handle(connection, STAILQ_FIRST(&connection->inbox))) {
        drop_first_message(connection);
    }
    if ((connection->inbox_count || connection->next_event) && !connection->is_waiting &&
        !connection->is_held_up) {
        connection->is_held_up = true;
        LIST_ADD(connection->core->held_up, connection->link);
    }
}

void connections_retry_held_up(Core *core) {
    size_t count = core->held_up.count;
    for (size_t i = 0; i < count; i++) {
        Connection *connection = connection_find(core, core->held_up.at[i]);
        if (connection) {
            connection->is_held_up = false;
            advance(connection);
        }
    }
    if (count) {
        core->held_up.count -= count;
        memmove(core->held_up.at, core->held_up.at + count, core->held_up.count * sizeof(LinkId));
    }
}

void connection_wake(Core *core, LinkId link) {
    Connection *connection = connection_find(core, link);
    if (connection) {
        connection->is_waiting = false;
        advance(connection);
    }
}

void connection_tick(Connection *connection) {
    const Core *core = connection->core;
    if (connection->stage == STAGE_ANONYMOUS &&
        core->now.steady_us - connection->accepted_us > LOGIN_MS_MAX * INT64_C(1000)) {
        connection_end(connection, REASON_TOO_SLOW, false);
    } else if (connection->session && core->now.unix_ms >= connection->session->expires_at_ms) {
        connection_end(connection, REASON_SESSION_EXPIRED, true);
    } else {
        publish_by_the_clock(connection);
        advance(connection);
    }
}

void core_accept(Core *core, LinkId link, const uint8_t nonce[NONCE_BYTES]) {
    Connection *connection = NEW(Connection);
    *connection = (Connection){.core = core, .link = link, .accepted_us = core->now.steady_us};
    memcpy(connection->nonce, nonce, NONCE_BYTES);
    STAILQ_INIT(&connection->inbox);
    map_put(&core->connections, MAP_KEY(link), connection);
    TAILQ_INSERT_TAIL(&core->anonymous, connection, anonymous);
    TAILQ_INSERT_TAIL(&core->in_turn, connection, in_turn);
    count_in_stats(connection, 1);
    if (core->state != CORE_SERVING) {
        bool is_stopping = core->state == CORE_STOPPING || core->state == CORE_STOPPED;
        connection_end(connection, is_stopping ? REASON_SHUTTING_DOWN : REASON_STORE_FAILED, false);
        return;
    }
    // Places that no player has can be used for logging in, as all want to after a restart.
    const Stats *stats = core->settings.stats;
    if (stats->anonymous > ANONYMOUS_MAX + MAX_OF(core->settings.max_clients - stats->players, 0)) {
        connection_end(TAILQ_FIRST(&core->anonymous), REASON_TOO_SLOW, false);
    }
    login_challenge(connection);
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
            advance(connection);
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
    advance(connection);
}

void core_disconnect(Core *core, LinkId link) {
    Connection *connection = connection_find(core, link);
    if (connection) {
        detach(connection, REASON_CONNECTION_LOST);
    }
}
