#include "replication/replica.h"

#include "proto/codec.h"
#include "sessions/players.h"
#include "slots/queries.h"

#include <string.h>

void publisher_destroy(Publisher *publisher) {
    free(publisher->due.at);
    free(publisher->merging.at);
    free(publisher->postponed.at);
    buffer_free(&publisher->spare);
    free(publisher);
}

static void release_replica(void *state) {
    Replica *replica = state;
    LIST_EACH (i, replica->watches) {
        inventory_destroy(replica->watches.at[i].visible);
    }
    LIST_EACH (i, replica->views) {
        free(replica->views.at[i].permits.at);
    }
    free(replica->views.at);
    free(replica->watches.at);
    free(replica->due_follows.at);
    map_clear(&replica->follows, free);
    map_clear(&replica->postponed_follows, NULL);
    map_clear(&replica->flags, NULL);
    buffer_free(&replica->notices);
    buffer_free(&replica->merged.answers);
}

static void release_audience(void *state) {
    Audience *audience = state;
    free(audience->viewers.at);
    free(audience->watchers.at);
    free(audience->followers.at);
}

static const AttachmentType REPLICA = {sizeof(Replica), release_replica};
static const AttachmentType AUDIENCE = {sizeof(Audience), release_audience};

Replica *replica_of(Connection *connection) {
    return attachment_get(&connection->attachments, &REPLICA);
}

Audience *audience_of(Owner *owner) {
    return attachment_get(&owner->attachments, &AUDIENCE);
}

const Audience *audience_find(const Owner *owner) {
    static const Audience NOBODY;
    const Audience *audience = attachment_find(&owner->attachments, &AUDIENCE);
    return audience ? audience : &NOBODY;
}

View *replica_find_view(Connection *connection, const Owner *chest) {
    Replica *replica = replica_of(connection);
    LIST_EACH (i, replica->views) {
        if (replica->views.at[i].chest == chest) {
            return &replica->views.at[i];
        }
    }
    return NULL;
}

Watch *replica_find_watch(Connection *connection, const Owner *owner) {
    Replica *replica = replica_of(connection);
    LIST_EACH (i, replica->watches) {
        if (replica->watches.at[i].owner == owner) {
            return &replica->watches.at[i];
        }
    }
    return NULL;
}

void replica_mark(Connection *connection) {
    Replica *replica = replica_of(connection);
    if (!replica->is_due && connection->stage != STAGE_ENDED) {
        replica->is_due = true;
        LIST_ADD(connection->engine->publisher->due, connection);
    }
}

void replica_notify(Connection *connection, const Section *notice) {
    wire_put(&replica_of(connection)->notices, notice);
    replica_mark(connection);
}

void replica_postpone(Connection *connection) {
    Replica *replica = replica_of(connection);
    if (!replica->is_postponed) {
        replica->is_postponed = true;
        LIST_ADD(connection->engine->publisher->postponed, connection->link);
    }
}

// Whoever makes a snapshot due is charged for it, though it is sent later.
static void count_postponed(Connection *connection, const Owner *owner) {
    if (!replica_of(connection)->wants_changes_only) {
        work_count_stacks(&connection->engine->work,
                          inventory_stacks(&CONFIRMED, owner->inventory));
    }
}

void replica_postpone_follow(Follow *follow) {
    Map *postponed = &replica_of(follow->follower)->postponed_follows;
    if (!map_get(postponed, MAP_KEY(follow->owner))) {
        map_put(postponed, MAP_KEY(follow->owner), follow);
        count_postponed(follow->follower, follow->owner);
        replica_postpone(follow->follower);
    }
}

static void make_due(Follow *follow) {
    if (!follow->is_due) {
        follow->is_due = true;
        LIST_ADD(replica_of(follow->follower)->due_follows, follow);
        replica_mark(follow->follower);
    }
}

void replica_mark_follow(Follow *follow) {
    if (!follow->is_due && follow->follower != follow->follower->engine->publisher->asker &&
        connection_is_behind(follow->follower)) {
        replica_postpone_follow(follow);
    } else {
        make_due(follow);
    }
}

// For a view with a revision of its own, which rises if a commit has changed what it shows.
static bool takes_change(View *view) {
    const char *mark = view->chest->inventory->own_name;
    if (!view_shows_all(view) && !view->has_changed && strcmp(view->mark, mark) == 0) {
        return false;
    }
    slice_copy_text(slice_of(mark), view->mark, sizeof view->mark);
    view->has_changed = false;
    view->revision++;
    return true;
}

void replica_mark_owner(const Owner *owner) {
    Connection *own = player_connection(owner);
    if (own) {
        replica_of(own)->is_own_due = true;
        replica_mark(own);
    }
    const Audience *audience = audience_find(owner);
    LIST_EACH (i, audience->viewers) {
        View *view = replica_find_view(audience->viewers.at[i], owner);
        if (view->revision && !takes_change(view)) {
            continue;
        }
        if (!view->is_due && replica_of(audience->viewers.at[i])->is_postponed) {
            count_postponed(audience->viewers.at[i], owner);
        }
        view->is_due = true;
        replica_mark(audience->viewers.at[i]);
    }
    LIST_EACH (i, audience->watchers) {
        replica_find_watch(audience->watchers.at[i], owner)->is_stale = true;
        replica_mark(audience->watchers.at[i]);
    }
    LIST_EACH (i, audience->followers) {
        replica_mark_follow(audience->followers.at[i]);
    }
}

void replica_mark_all_seen(Connection *connection) {
    Replica *replica = replica_of(connection);
    replica->is_own_due = connection->actor.player != NULL;
    replica->own_known = 0;
    LIST_EACH (i, replica->views) {
        replica->views.at[i].is_due = true;
        replica->views.at[i].known = 0;
    }
    LIST_EACH (i, replica->watches) {
        replica->watches.at[i].is_due = true;
    }
}

void replica_mark_all_followed(Connection *connection) {
    MAP_EACH (entry, replica_of(connection)->follows) {
        Follow *follow = map_value(entry);
        follow->known = 0;
        make_due(follow);
    }
}

void replica_mark_postponed(Connection *connection) {
    REQUIRE(connection == connection->engine->publisher->asker);
    MAP_EACH (entry, replica_of(connection)->postponed_follows) {
        replica_mark_follow(map_value(entry));
    }
}
