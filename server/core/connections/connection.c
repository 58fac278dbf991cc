#include "codec.h"
#include "events.h"
#include "following.h"
#include "inbox.h"
#include "login.h"
#include "news.h"
#include "publish.h"
#include "state.h"
#include "trade.h"
#include "views.h"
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

void connection_set_loading(Connection *connection, bool is_loading) {
    Core *core = connection->core;
    if (is_loading && !connection->is_loading) {
        connection->loading_since_us = core->now.steady_us;
        TAILQ_INSERT_TAIL(&core->loading, connection, loading);
    } else if (!is_loading && connection->is_loading) {
        TAILQ_REMOVE(&core->loading, connection, loading);
    }
    connection->is_loading = is_loading;
}

void connection_set_stage(Connection *connection, Stage stage) {
    connection_set_loading(connection, false);
    if (connection->stage == STAGE_ANONYMOUS) {
        TAILQ_REMOVE(&connection->core->anonymous, connection, anonymous);
    }
    count_in_stats(connection, -1);
    connection->stage = stage;
    count_in_stats(connection, 1);
}

static void seal_into_group(Connection *connection, int64_t arrived_us) {
    Core *core = connection->core;
    Group *group = &core->groups.open;
    size_t start = group->messages.size;
    buffer_append(&group->messages, buffer_slice(&core->message));
    core->message.size = 0;
    if (connection->stage != STAGE_ANONYMOUS) {
        seal_close(&connection->seal, &group->messages, start);
    }
    Output output = {connection->link, group->messages.size - start, REASON_OK, arrived_us};
    LIST_ADD(group->outputs, output);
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

void connection_queue(Connection *connection, int64_t arrived_us) {
    if (connection->stage != STAGE_ENDED && backlog(connection) <= BACKLOG_BYTES_MAX &&
        connection->core->message.size + SEAL_TAG_BYTES <= SERVER_MESSAGE_BYTES_MAX) {
        seal_into_group(connection, arrived_us);
    } else {
        connection->core->message.size = 0;
        connection_end(connection, REASON_NOT_READING, false);
    }
}

void connection_emit(Connection *connection) {
    publish_merged(connection);
    connection_queue(connection, -1);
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
        seal_into_group(connection, -1);
    }
    LIST_ADD(core->groups.open.outputs, (Output){connection->link, 0, reason, -1});
    detach(connection, reason);
}

void connection_refuse(Connection *connection, Reason reason, const char *cause) {
    core_log(connection->core, LOG_WARNING, "%s cannot log in: %s", connection->claims.name, cause);
    WIRE_PUT(&connection->core->message, DETAIL, detail, .text = slice_of(cause));
    connection_end(connection, reason, true);
}

void connection_destroy(void *connection) {
    Connection *self = connection;
    count_in_stats(self, -1);
    inbox_clear(self);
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

void connection_tick(Connection *connection) {
    const Core *core = connection->core;
    if (connection->stage == STAGE_ANONYMOUS &&
        core->now.steady_us - connection->accepted_us > LOGIN_MS_MAX * INT64_C(1000)) {
        connection_end(connection, REASON_TOO_SLOW, false);
    } else if (connection->session && core->clock.now_ms >= connection->session->expires_at_ms) {
        connection_end(connection, REASON_SESSION_EXPIRED, true);
    } else {
        publish_by_the_clock(connection);
        inbox_advance(connection);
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

void core_disconnect(Core *core, LinkId link) {
    Connection *connection = connection_find(core, link);
    if (connection) {
        detach(connection, REASON_CONNECTION_LOST);
    }
}
