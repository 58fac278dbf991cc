#include "replication/following.h"

#include "proto/codec.h"

bool follows_have_room(Connection *connection, const Owner *owner) {
    const Map *follows = &replica_of(connection)->follows;
    return map_count(follows) < FOLLOWED_MAX || map_get(follows, MAP_KEY(owner));
}

void follow_start(Connection *connection, Owner *owner, int64_t handle) {
    REQUIRE(follows_have_room(connection, owner));
    follow_end(connection, owner);
    Follow *follow = NEW(Follow);
    *follow = (Follow){handle, owner, connection};
    Audience *audience = audience_of(owner);
    map_put(&replica_of(connection)->follows, MAP_KEY(owner), follow);
    LIST_ADD(audience->followers, follow);
    cache_pin(connection->engine, &owner->cached);
    replica_mark_follow(follow);
}

void follow_end(Connection *connection, const Owner *owner) {
    Replica *replica = replica_of(connection);
    Follow *follow = map_remove(&replica->follows, MAP_KEY(owner));
    if (follow == NULL) {
        return;
    }
    Audience *audience = audience_of(follow->owner);
    LIST_REMOVE_VALUE(audience->followers, follow);
    LIST_REMOVE_VALUE(replica->due_follows, follow);
    map_remove(&replica->postponed_follows, MAP_KEY(owner));
    cache_unpin(connection->engine, &follow->owner->cached);
    free(follow);
}

void follows_end_all(Connection *connection) {
    MAP_EACH (entry, replica_of(connection)->follows) {
        follow_end(connection, ((const Follow *)map_value(entry))->owner);
    }
}

void followers_dismiss(const Owner *owner, Reason reason) {
    const Audience *audience = audience_find(owner);
    while (audience->followers.count) {
        const Follow *follow = audience->followers.at[0];
        replica_notify(follow->follower,
                       SECTION_OF(CLOSED, closed, follow->handle, .reason = reason));
        follow_end(follow->follower, owner);
    }
}

static int compare_handles(const void *left, const void *right) {
    const OpenChest *a = left;
    const OpenChest *b = right;
    return (a->handle > b->handle) - (a->handle < b->handle);
}

OpenChest *follows_list(Connection *connection) {
    const Map *follows = &replica_of(connection)->follows;
    OpenChest *list = alloc_zeroed(map_count(follows) + 1, sizeof *list);
    size_t count = 0;
    MAP_EACH (entry, *follows) {
        const Follow *follow = map_value(entry);
        list[count++] = (OpenChest){follow->handle, follow->owner->inventory};
    }
    qsort(list, count, sizeof *list, compare_handles);
    return list;
}
