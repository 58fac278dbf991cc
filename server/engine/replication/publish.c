#include "replication/publish.h"

#include "formats/snapshot.h"
#include "proto/codec.h"
#include "replication/events.h"
#include "replication/following.h"
#include "replication/narrowing.h"
#include "replication/news.h"
#include "replication/recent.h"
#include "replication/recheck.h"
#include "replication/views.h"
#include "replication/watching.h"
#include "sessions/budget.h"

static void put_follow(Buffer *out, Follow *follow) {
    Replica *replica = replica_of(follow->follower);
    follow->is_due = true; // so that the recheck does not list it again
    recheck_banks(follow->follower->engine, follow->owner);
    follow->is_due = false;
    recent_put(follow->follower->engine, out,
               (Showing){follow->owner, follow->handle, &follow->known, true},
               replica->wants_changes_only);
    map_remove(&replica->postponed_follows, MAP_KEY(follow->owner));
}

// All that is due may be more than an update holds. Of what was postponed, only so much goes at
// once that the game's requests need not wait for it.
static void put_follows(Buffer *out, Connection *connection, bool takes_postponed) {
    Replica *replica = replica_of(connection);
    LIST_EACH (i, replica->due_follows) {
        Follow *follow = replica->due_follows.at[i];
        follow->is_due = false;
        if (out->size > FOLLOWED_UPDATE_BYTES) {
            replica_postpone_follow(follow);
        } else {
            put_follow(out, follow);
        }
    }
    replica->due_follows.count = 0;
    while (takes_postponed && map_count(&replica->postponed_follows) &&
           out->size < BACKLOG_BYTES_PAUSE / 2) {
        put_follow(out, map_value(replica->postponed_follows.entries));
    }
}

static bool is_snapshot_due(Connection *connection, const Replica *replica) {
    bool is_due = watches_refresh(connection) || replica->is_own_due || replica->due_follows.count;
    LIST_EACH (i, replica->views) {
        is_due |= replica->views.at[i].is_due;
    }
    return is_due;
}

static void put_view(Engine *engine, Buffer *out, View *view, bool changes_only) {
    if (view->revision) {
        Inventory narrowed = view_narrowed(view);
        snapshot_put_inventory(out, view->handle, &narrowed);
        narrowed_free(&narrowed);
        // What goes with a chest, such as a furnace's craft, would betray a hidden container.
        if (view_shows_all(view)) {
            FEATURES_CALL(engine, put_with_inventory, view->chest, out);
        }
    } else {
        recent_put(engine, out, (Showing){view->chest, view->handle, &view->known}, changes_only);
    }
    view->is_due = view->has_changed = false;
}

static void put_snapshot(Buffer *out, Connection *connection, Cause cause) {
    Replica *replica = replica_of(connection);
    // Even the game, which has no inventory, learns from a snapshot that it has joined.
    bool takes_postponed =
        map_count(&replica->postponed_follows) && !connection_is_behind(connection);
    if (!is_snapshot_due(connection, replica) && !takes_postponed && cause != CAUSE_JOIN) {
        return;
    }
    bool changes_only = replica->wants_changes_only;
    WIRE_PUT(out, SNAPSHOT, snapshot, .cause = cause,
             .last_sequence = connection->session->last_sequence);
    if (replica->is_own_due) {
        recent_put(connection->engine, out,
                   (Showing){connection->actor.player, OWN_INVENTORY, &replica->own_known},
                   changes_only);
        replica->is_own_due = false;
    }
    LIST_EACH (i, replica->views) {
        View *view = &replica->views.at[i];
        if (view->is_due) {
            put_view(connection->engine, out, view, changes_only);
        }
    }
    LIST_EACH (i, replica->watches) {
        Watch *watch = &replica->watches.at[i];
        if (watch->is_due) {
            snapshot_put_inventory(out, watch->handle, watch->visible);
            watch->is_due = false;
        }
    }
    put_follows(out, connection, takes_postponed);
}

// The reply may have no sections, and then nothing is sent unless something is due.
static void send_update(Connection *connection, Reply reply) {
    Publisher *publisher = connection->engine->publisher;
    Replica *replica = replica_of(connection);
    Buffer update = publisher->spare;
    publisher->spare = (Buffer){0};

    Merged *merged = &replica->merged;
    if (merged->answers.size) {
        buffer_append(&update, buffer_slice(&merged->answers));
        merged->answers.size = 0;
        reply.arrived_us = merged->since_us;
        if (reply.cause == CAUSE_OTHER || reply.cause == CAUSE_REQUEST) {
            reply.cause = merged->cause;
        }
    }
    buffer_append(&update, reply.sections);
    recheck_connection(connection);
    if (connection->stage == STAGE_JOINED) {
        put_snapshot(&update, connection, reply.cause);
    }
    buffer_append(&update, buffer_slice(&replica->notices));
    replica->notices.size = 0;
    FEATURES_CALL(connection->engine, put_update, connection, &update);
    if (update.size) {
        // Until it has joined, a client gives each message a deadline, which a slow link must meet.
        size_t part_bytes = reply.cause == CAUSE_JOIN ? JOIN_PART_BYTES : UPDATE_PART_BYTES;
        connection_send_update(connection, buffer_slice(&update), part_bytes, reply.arrived_us);
    }
    update.size = 0;
    buffer_free(&publisher->spare);
    publisher->spare = update;
}

static void send_what_is_due(Connection *connection, Cause cause) {
    send_update(connection, (Reply){.cause = cause, .arrived_us = -1});
}

void publish_reply(Connection *connection, Reply reply) {
    REQUIRE(reply.sections.size > 0);
    Replica *replica = replica_of(connection);
    if (!reply.may_wait || !replica->wants_merging || connection->stage != STAGE_JOINED ||
        replica->notices.size) {
        send_update(connection, reply);
        return;
    }
    Merged *merged = &replica->merged;
    if (merged->answers.size == 0) {
        LIST_ADD(connection->engine->publisher->merging, connection->link);
        merged->since_us = reply.arrived_us;
        merged->cause = reply.cause;
    }
    if (reply.cause == CAUSE_REFUSAL) {
        merged->cause = CAUSE_REFUSAL;
    }
    buffer_append(&merged->answers, reply.sections);
}

void publish_merged(Connection *connection) {
    if (replica_of(connection)->merged.answers.size) {
        send_what_is_due(connection, CAUSE_OTHER);
    }
}

void publish_all_merged(Engine *engine) {
    Publisher *publisher = engine->publisher;
    LIST_EACH (i, publisher->merging) {
        Connection *connection = connection_find(engine, publisher->merging.at[i]);
        if (connection) {
            // Their snapshot was not there to be charged with the requests.
            int64_t began_at_ns = work_ns(&engine->work);
            publish_merged(connection);
            budget_charge(connection,
                          MAX_OF(work_ns(&engine->work) - began_at_ns - REQUEST_WORK_NS, 0));
        }
    }
    publisher->merging.count = 0;
}

static void send_unless_behind(Connection *connection) {
    if (!connection_is_behind(connection)) {
        send_what_is_due(connection, CAUSE_OTHER);
    } else if (replica_of(connection)->notices.size > PAUSED_BYTES_MAX) {
        connection_end(connection, REASON_NOT_READING, false);
    } else {
        replica_postpone(connection);
    }
}

void publish_postponed(Engine *engine) {
    Publisher *publisher = engine->publisher;
    size_t kept = 0;
    LIST_EACH (i, publisher->postponed) {
        Connection *connection = connection_find(engine, publisher->postponed.at[i]);
        if (connection == NULL) {
            continue;
        }
        Replica *replica = replica_of(connection);
        bool is_behind = connection_is_behind(connection);
        if (!is_behind) {
            send_what_is_due(connection, CAUSE_OTHER);
        }
        replica->is_postponed = is_behind || map_count(&replica->postponed_follows);
        if (replica->is_postponed) {
            publisher->postponed.at[kept++] = connection->link;
        }
    }
    publisher->postponed.count = kept;
}

void publish_to_others(Engine *engine) {
    Publisher *publisher = engine->publisher;
    LIST_EACH (i, publisher->due) {
        Connection *connection = publisher->due.at[i];
        Replica *replica = replica_of(connection);
        if (replica->merged.answers.size == 0 || replica->notices.size) {
            send_unless_behind(connection);
        }
        replica->is_due = false;
    }
    publisher->due.count = 0;
    news_announce(engine);
    events_announce(engine);
}

void publish_everything(Connection *connection, Cause cause) {
    Engine *engine = connection->engine;
    publish_merged(connection);
    replica_of(connection)->periodic_at_us =
        engine->now.steady_us + engine->settings.snapshot_ms * 1000;
    replica_mark_all_seen(connection);
    send_what_is_due(connection, cause);
    publish_to_others(engine);
}

void publish_by_the_clock(Connection *connection) {
    Engine *engine = connection->engine;
    if (connection->stage == STAGE_JOINED && engine->settings.snapshot_ms &&
        engine->now.steady_us >= replica_of(connection)->periodic_at_us &&
        !connection_is_behind(connection)) {
        publish_everything(connection, CAUSE_PERIODIC);
        return;
    }
    recheck_connection(connection);
    publish_to_others(engine);
}

static int64_t count_stacks(const OpenChest *chests, size_t count) {
    int64_t stacks = 0;
    for (size_t i = 0; i < count; i++) {
        stacks += inventory_stacks(&CONFIRMED, chests[i].inventory);
    }
    return stacks;
}

int64_t publish_state_hash(Connection *connection) {
    const Replica *replica = replica_of(connection);
    watches_refresh(connection); // their snapshot may be waiting with merged answers
    Reach reach = views_reach(connection);
    Inventory narrowed[OPEN_CHESTS_MAX];
    LIST_EACH (i, replica->views) {
        narrowed[i] = view_narrowed(&replica->views.at[i]);
        reach.chests[i].inventory = &narrowed[i];
    }
    LIST_EACH (i, replica->watches) {
        const Watch *watch = &replica->watches.at[i];
        reach.watched[reach.watched_count++] = (OpenChest){watch->handle, watch->visible};
    }
    reach.followed = follows_list(connection);
    reach.followed_count = map_count(&replica->follows);
    int64_t hash = snapshot_hash(&reach);
    work_count_stacks(&connection->engine->work,
                      (reach.own ? inventory_stacks(&CONFIRMED, reach.own) : 0) +
                          count_stacks(reach.chests, reach.chest_count) +
                          count_stacks(reach.watched, reach.watched_count) +
                          count_stacks(reach.followed, reach.followed_count));
    LIST_EACH (i, replica->views) {
        narrowed_free(&narrowed[i]);
    }
    free(reach.followed);
    return hash;
}
