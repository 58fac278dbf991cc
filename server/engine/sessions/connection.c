#include "sessions/connection.h"

#include "documents/commits.h"
#include "proto/codec.h"
#include "sessions/players.h"

#include <utlist.h>

struct Connections {
    Map by_link;
    SortedNames players;
    Connection *anonymous; // the oldest first
    Connection *in_turn;
    LIST(Connection *) ended;
};

Connections *connections_create(void) {
    return NEW(Connections);
}

static void count_in_stats(const Connection *connection, int64_t change) {
    Stats *stats = connection->engine->settings.stats;
    if (connection->stage == STAGE_ENDED) {
        return;
    }
    if (connection->stage == STAGE_ANONYMOUS) {
        stats->anonymous += change;
    } else if (connection->actor.role == ACTOR_PLAYER) {
        stats->players += change;
    } else {
        stats->games += change;
    }
}

static void destroy(void *entry) {
    Connection *connection = entry;
    count_in_stats(connection, -1);
    attachments_free(&connection->attachments);
    waiter_drop_scan(&connection->actor.waiter);
    seal_stop(&connection->seal);
    free(connection);
}

void connections_destroy(Connections *connections) {
    map_clear(&connections->by_link, destroy);
    sorted_names_clear(&connections->players);
    free(connections->ended.at);
    free(connections);
}

const Map *connections_all(const Engine *engine) {
    return &engine->connections->by_link;
}

const SortedNames *connections_players(const Engine *engine) {
    return &engine->connections->players;
}

Connection *connections_next_in_turn(Engine *engine) {
    Connection *connection = engine->connections->in_turn;
    REQUIRE(connection != NULL);
    DL_DELETE2(engine->connections->in_turn, connection, prev_in_turn, next_in_turn);
    DL_APPEND2(engine->connections->in_turn, connection, prev_in_turn, next_in_turn);
    return connection;
}

void connections_free_ended(Engine *engine) {
    Connections *connections = engine->connections;
    LIST_EACH (i, connections->ended) {
        Connection *connection = connections->ended.at[i];
        DL_DELETE2(connections->in_turn, connection, prev_in_turn, next_in_turn);
        destroy(map_remove(&connections->by_link, MAP_KEY(connection->link)));
    }
    connections->ended.count = 0;
}

Connection *connection_accept(Engine *engine, LinkId link) {
    Connections *connections = engine->connections;
    Connection *connection = NEW(Connection);
    *connection = (Connection){engine, link, .credentials.accepted_us = engine->now.steady_us};
    map_put(&connections->by_link, MAP_KEY(link), connection);
    DL_APPEND2(connections->anonymous, connection, prev_anonymous, next_anonymous);
    DL_APPEND2(connections->in_turn, connection, prev_in_turn, next_in_turn);
    count_in_stats(connection, 1);
    if (engine->state != ENGINE_SERVING) {
        bool is_stopping = engine->state == ENGINE_STOPPING || engine->state == ENGINE_STOPPED;
        connection_end(connection, is_stopping ? REASON_SHUTTING_DOWN : REASON_STORE_FAILED, false);
        return connection;
    }
    // Places that no player has can be used for logging in, as all want to after a restart.
    const Stats *stats = engine->settings.stats;
    if (stats->anonymous >
        ANONYMOUS_MAX + MAX_OF(engine->settings.max_clients - stats->players, 0)) {
        connection_end(connections->anonymous, REASON_TOO_SLOW, false);
    }
    return connection;
}

Connection *connection_find(const Engine *engine, LinkId link) {
    Connection *connection = map_get(connections_all(engine), MAP_KEY(link));
    return connection && connection->stage != STAGE_ENDED ? connection : NULL;
}

void connection_set_stage(Connection *connection, Stage stage) {
    REQUIRE(connection->stage != STAGE_ENDED && stage != STAGE_ANONYMOUS);
    waiter_set_retrying(connection->engine, &connection->actor.waiter, false);
    if (connection->stage == STAGE_ANONYMOUS) {
        DL_DELETE2(connection->engine->connections->anonymous, connection, prev_anonymous,
                   next_anonymous);
    }
    count_in_stats(connection, -1);
    connection->stage = stage;
    count_in_stats(connection, 1);
}

void connection_set_player(Connection *connection, Owner *player) {
    REQUIRE(player_connection(player) == NULL);
    connection->actor.player = player;
    player_session(player)->connection = connection;
    cache_pin(connection->engine, &player->cached);
    sorted_names_add(&connection->engine->connections->players, cached_name(&player->cached));
}

static void seal_into_group(Connection *connection, Slice message, int64_t arrived_us) {
    Buffer *messages = commits_messages(connection->engine);
    size_t start = messages->size;
    buffer_append(messages, message);
    if (connection->stage != STAGE_ANONYMOUS) {
        seal_close(&connection->seal, messages, start);
    }
    Output output = {connection->link, messages->size - start, REASON_OK, arrived_us};
    commits_add_output(connection->engine, output);
    connection->bytes_sent += output.size;
}

static void seal_in_parts(Connection *connection, Slice update, size_t part_bytes,
                          int64_t arrived_us) {
    REQUIRE(update.size <= UPDATE_BYTES_MAX);
    Buffer message = {0};
    for (Reader reader = reader_of(update); reader.rest.size;) {
        Slice part = reader_bytes(&reader, MIN_OF(reader.rest.size, part_bytes));
        bool is_last = reader.rest.size == 0;
        message.size = 0;
        WIRE_PUT(&message, UPDATE_PART, update_part, is_last, part);
        seal_into_group(connection, buffer_slice(&message), is_last ? arrived_us : -1);
    }
    buffer_free(&message);
}

static uint64_t backlog(const Connection *connection) {
    const EngineHost *host = &connection->engine->host;
    return connection->bytes_sent - host->delivered(host->context, connection->link);
}

bool connection_is_behind(const Connection *connection) {
    return backlog(connection) > BACKLOG_BYTES_BEHIND;
}

bool connection_is_served(const Connection *connection) {
    return (connection->stage == STAGE_WELCOMED || connection->stage == STAGE_JOINED) &&
           connection->actor.waiter.ticket == 0 && backlog(connection) <= BACKLOG_BYTES_PAUSE;
}

void connection_send_update(Connection *connection, Slice message, size_t part_bytes,
                            int64_t arrived_us) {
    REQUIRE(message.size > 0 && part_bytes <= UPDATE_PART_BYTES);
    if (connection->stage == STAGE_ENDED) {
        return;
    }
    // One long update is no sign of a client that does not read, so only what follows it counts.
    bool is_paused = backlog(connection) > BACKLOG_BYTES_PAUSE;
    connection->bytes_sent_in_pause =
        is_paused ? connection->bytes_sent_in_pause + message.size : 0;
    if (connection->bytes_sent_in_pause > PAUSED_BYTES_MAX || message.size > UPDATE_BYTES_MAX) {
        connection_end(connection, REASON_NOT_READING, false);
    } else if (message.size > part_bytes) {
        seal_in_parts(connection, message, part_bytes, arrived_us);
    } else {
        seal_into_group(connection, message, arrived_us);
    }
}

void connection_send(Connection *connection, Slice message) {
    FEATURES_CALL(connection->engine, before_send, connection);
    connection_send_update(connection, message, UPDATE_PART_BYTES, -1);
}

static void detach(Connection *connection, Reason reason) {
    Engine *engine = connection->engine;
    engine->settings.stats->closes[reason]++;
    if (connection->stage == STAGE_ANONYMOUS) {
        engine_log(engine, LOG_VERBOSE, "a connection ended before its login: %s",
                   reason_name(reason));
    } else {
        // Nothing limits the logins that fail, so they must not be able to fill the log.
        LogLevel level = connection->stage == STAGE_PROVEN ? LOG_VERBOSE : LOG_INFO;
        engine_log(engine, level, "%s left: %s", connection->actor.name, reason_name(reason));
    }
    connection_set_stage(connection, STAGE_ENDED);
    waiter_cancel(engine, &connection->actor.waiter);
    FEATURES_CALL(engine, disconnected, connection, reason);
    if (connection->session) {
        connection->session->connection = NULL;
        cache_unpin(engine, &connection->session->cached);
        connection->session = NULL;
    }
    if (connection->actor.player) {
        sorted_names_remove(&engine->connections->players, slice_of(connection->actor.name));
        player_session(connection->actor.player)->connection = NULL;
        cache_unpin(engine, &connection->actor.player->cached);
        connection->actor.player = NULL;
    }
    LIST_ADD(engine->connections->ended, connection);
}

static void end(Connection *connection, Reason reason, bool final, const char *cause) {
    FEATURES_CALL(connection->engine, before_send, connection);
    if (connection->stage == STAGE_ENDED) {
        return;
    }
    if (connection->stage != STAGE_ANONYMOUS) {
        Buffer message = {0};
        if (cause) {
            WIRE_PUT(&message, DETAIL, detail, .text = slice_of(cause));
        }
        WIRE_PUT(&message, GOODBYE, goodbye, .reason = reason, .final = final);
        seal_into_group(connection, buffer_slice(&message), -1);
        buffer_free(&message);
    }
    commits_add_output(connection->engine, (Output){connection->link, 0, reason, -1});
    detach(connection, reason);
}

void connection_end(Connection *connection, Reason reason, bool final) {
    end(connection, reason, final, NULL);
}

void connection_refuse(Connection *connection, Reason reason, const char *cause) {
    engine_log(connection->engine, LOG_WARNING, "%s cannot log in: %s", connection->actor.name,
               cause);
    end(connection, reason, true, cause);
}

void connection_lose(Connection *connection) {
    detach(connection, REASON_CONNECTION_LOST);
}
