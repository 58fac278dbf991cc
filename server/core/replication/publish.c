#include "publish.h"

#include "codec.h"
#include "events.h"
#include "following.h"
#include "news.h"
#include "recent.h"
#include "rights.h"
#include "snapshot.h"
#include "state.h"
#include "trade.h"
#include "views.h"
#include "watching.h"

void publish_mark(Connection *connection) {
    if (!connection->is_due && connection->stage != STAGE_ENDED) {
        connection->is_due = true;
        LIST_ADD(connection->core->due, connection);
    }
}

void publish_mark_everything(Connection *connection) {
    connection->is_own_due = connection->player != NULL;
    connection->own_known = 0;
    for (size_t i = 0; i < connection->view_count; i++) {
        connection->views[i].is_due = true;
        connection->views[i].known = 0;
    }
    LIST_EACH (i, connection->watches) {
        connection->watches.at[i].is_due = true;
    }
}

void publish_mark_owner(const Owner *owner) {
    if (owner->connection) {
        owner->connection->is_own_due = true;
        publish_mark(owner->connection);
    }
    LIST_EACH (i, owner->viewers) {
        view_of(owner->viewers.at[i], owner)->is_due = true;
        publish_mark(owner->viewers.at[i]);
    }
    LIST_EACH (i, owner->watchers) {
        watch_of(owner->watchers.at[i], owner)->is_stale = true;
        publish_mark(owner->watchers.at[i]);
    }
    followers_mark(owner);
}

static void put_snapshot(Buffer *out, Connection *connection, Cause cause) {
    // Even the game, which has no inventory, learns from a snapshot that it has joined.
    bool is_any_due = watches_refresh(connection) || connection->is_own_due ||
                      connection->due_follows.count || cause == CAUSE_JOIN;
    for (size_t i = 0; i < connection->view_count; i++) {
        is_any_due |= connection->views[i].is_due;
    }
    if (!is_any_due) {
        return;
    }
    WIRE_PUT(out, SNAPSHOT, snapshot, .cause = cause,
             .last_sequence = connection->session->last_sequence);
    if (connection->is_own_due) {
        recent_put(out, connection,
                   (Showing){connection->player, OWN_INVENTORY, &connection->own_known});
        connection->is_own_due = false;
    }
    for (View *view = connection->views; view < connection->views + connection->view_count;
         view++) {
        if (view->is_due) {
            recent_put(out, connection, (Showing){view->chest, view->handle, &view->known});
            view->is_due = false;
        }
    }
    LIST_EACH (i, connection->watches) {
        Watch *watch = &connection->watches.at[i];
        if (watch->is_due) {
            snapshot_put_inventory(out, watch->handle, watch->glimpse);
            watch->is_due = false;
        }
    }
    follows_put_due(out, connection);
}

// Puts the answers that wait in front of the message.
static void take_merged(Connection *connection, Cause *cause, int64_t *arrived_us) {
    Buffer *message = &connection->core->message;
    if (connection->merged.size) {
        buffer_append(&connection->merged, buffer_slice(message));
        message->size = 0;
        buffer_append(message, buffer_slice(&connection->merged));
        connection->merged.size = 0;
        *cause =
            *cause == CAUSE_OTHER || *cause == CAUSE_REQUEST ? connection->merged_cause : *cause;
        *arrived_us = connection->merged_since_us;
    }
}

void publish_to(Connection *connection, Cause cause, int64_t arrived_us) {
    Buffer *message = &connection->core->message;
    take_merged(connection, &cause, &arrived_us);
    rights_recheck_own(connection);
    if (connection->stage == STAGE_JOINED) {
        put_snapshot(message, connection, cause);
    }
    buffer_append(message, buffer_slice(&connection->notices));
    connection->notices.size = 0;
    trade_put_due(message, connection);
    if (message->size) {
        connection_queue(connection, arrived_us);
    }
}

void publish_answer(Connection *connection, Cause cause, int64_t arrived_us) {
    Core *core = connection->core;
    if (!connection->wants_merging || connection->stage != STAGE_JOINED ||
        connection->notices.size) {
        publish_to(connection, cause, arrived_us);
        return;
    }
    if (connection->merged.size == 0) {
        LIST_ADD(core->merging, connection->link);
        connection->merged_since_us = arrived_us;
        connection->merged_cause = cause;
    }
    connection->merged_cause = cause == CAUSE_REFUSAL ? cause : connection->merged_cause;
    buffer_append(&connection->merged, buffer_slice(&core->message));
    core->message.size = 0;
}

void publish_merged(Connection *connection) {
    Core *core = connection->core;
    if (connection->merged.size == 0) {
        return;
    }
    Buffer begun = {0};
    buffer_append(&begun, buffer_slice(&core->message));
    core->message.size = 0;
    publish_to(connection, CAUSE_OTHER, -1);
    buffer_append(&core->message, buffer_slice(&begun));
    buffer_free(&begun);
}

void publish_all_merged(Core *core) {
    LIST_EACH (i, core->merging) {
        Connection *connection = connection_find(core, core->merging.at[i]);
        if (connection) {
            publish_merged(connection);
        }
    }
    core->merging.count = 0;
}

void publish_to_others(Core *core) {
    LIST_EACH (i, core->due) {
        Connection *connection = core->due.at[i];
        if (connection->merged.size == 0 || connection->notices.size) {
            publish_to(connection, CAUSE_OTHER, -1);
        }
        connection->is_due = false;
    }
    core->due.count = 0;
    news_announce(core);
    events_announce(core);
}

void publish_everything(Connection *connection, Cause cause) {
    Core *core = connection->core;
    publish_merged(connection);
    connection->periodic_at_us = core->now.steady_us + core->settings.snapshot_ms * 1000;
    publish_mark_everything(connection);
    publish_to(connection, cause, -1);
    publish_to_others(core);
}

void publish_by_the_clock(Connection *connection) {
    Core *core = connection->core;
    if (connection->stage == STAGE_JOINED && core->settings.snapshot_ms &&
        core->now.steady_us >= connection->periodic_at_us) {
        publish_everything(connection, CAUSE_PERIODIC);
    } else {
        rights_recheck_own(connection);
        publish_to_others(core);
    }
}
