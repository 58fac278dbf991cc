#include "following.h"

#include "publish.h"
#include "recent.h"
#include "rights.h"
#include "state.h"

bool follows_have_room(const Connection *connection, const Owner *owner) {
    return map_count(&connection->follows) < FOLLOWED_MAX ||
           map_get(&connection->follows, MAP_KEY(owner));
}

static void mark(Follow *follow) {
    if (!follow->is_due) {
        follow->is_due = true;
        LIST_ADD(follow->follower->due_follows, follow);
        publish_mark(follow->follower);
    }
}

void follow_start(Connection *connection, Owner *owner, int64_t handle) {
    follow_end(connection, owner);
    Follow *follow = NEW(Follow);
    *follow = (Follow){handle, owner, connection};
    map_put(&connection->follows, MAP_KEY(owner), follow);
    LIST_ADD(owner->followers, follow);
    cache_pin(connection->core, &owner->cached);
    mark(follow);
}

void follow_end(Connection *connection, const Owner *owner) {
    Follow *follow = map_remove(&connection->follows, MAP_KEY(owner));
    if (follow) {
        LIST_REMOVE_VALUE(follow->owner->followers, follow);
        LIST_REMOVE_VALUE(connection->due_follows, follow);
        cache_unpin(connection->core, &follow->owner->cached);
        free(follow);
    }
}

void follows_end_all(Connection *connection) {
    MAP_EACH (entry, connection->follows) {
        follow_end(connection, ((const Follow *)map_value(entry))->owner);
    }
}

void followers_mark(const Owner *owner) {
    LIST_EACH (i, owner->followers) {
        mark(owner->followers.at[i]);
    }
}

void follows_mark_whole(Connection *connection) {
    MAP_EACH (entry, connection->follows) {
        ((Follow *)map_value(entry))->known = 0;
        mark(map_value(entry));
    }
}

void followers_dismiss(const Owner *owner, Reason reason) {
    while (owner->followers.count) {
        const Follow *follow = owner->followers.at[0];
        WIRE_PUT(&follow->follower->notices, CLOSED, closed, follow->handle, .reason = reason);
        publish_mark(follow->follower);
        follow_end(follow->follower, owner);
    }
}

void follows_put_due(Buffer *out, Connection *connection) {
    LIST_EACH (i, connection->due_follows) {
        Follow *follow = connection->due_follows.at[i];
        banks_recheck(connection->core, follow->owner);
        recent_put(out, connection, (Showing){follow->owner, follow->handle, &follow->known, true});
        follow->is_due = false;
    }
    connection->due_follows.count = 0;
}

static int compare_handles(const void *left, const void *right) {
    const OpenChest *a = left;
    const OpenChest *b = right;
    return (a->handle > b->handle) - (a->handle < b->handle);
}

OpenChest *follows_list(const Connection *connection) {
    OpenChest *list = alloc_zeroed(map_count(&connection->follows) + 1, sizeof *list);
    size_t count = 0;
    MAP_EACH (entry, connection->follows) {
        const Follow *follow = map_value(entry);
        list[count++] = (OpenChest){follow->handle, follow->owner->inventory};
    }
    qsort(list, count, sizeof *list, compare_handles);
    return list;
}
