#include "replication/views.h"

#include "documents/world.h"
#include "proto/codec.h"
#include "replication/narrowing.h"
#include "replication/news.h"

#include <string.h>

int64_t view_open(Connection *connection, Owner *chest) {
    Replica *replica = replica_of(connection);
    View *view = replica_find_view(connection, chest);
    if (view == NULL) {
        REQUIRE(replica->views.count < OPEN_CHESTS_MAX);
        LIST_ADD(replica->views, (View){connection->engine->world->counters.transactions, chest,
                                        .permits_due_ms = VIEW_IS_NEW});
        view = &replica->views.at[replica->views.count - 1];
        Audience *audience = audience_of(chest);
        LIST_ADD(audience->viewers, connection);
        cache_pin(connection->engine, &chest->cached);
        news_tell(connection, NEWS_OPENED, chest, REASON_OK);
        bool is_admitted = view_recheck_permits(connection, view);
        REQUIRE(is_admitted);
    }
    view->is_due = true;
    view->known = 0;
    return view->handle;
}

void view_close(Connection *connection, size_t index, Reason reason) {
    Replica *replica = replica_of(connection);
    REQUIRE(index < replica->views.count);
    View *view = &replica->views.at[index];
    Audience *audience = audience_of(view->chest);
    LIST_REMOVE_VALUE(audience->viewers, connection);
    news_tell(connection, NEWS_CLOSED, view->chest, reason);
    cache_unpin(connection->engine, &view->chest->cached);
    replica_notify(connection, SECTION_OF(CLOSED, closed, view->handle, .reason = reason));
    free(view->permits.at);
    replica->views.count--;
    memmove(view, view + 1, (replica->views.count - index) * sizeof *view);
}

void views_close_all(Connection *connection, Reason reason) {
    while (replica_of(connection)->views.count) {
        view_close(connection, 0, reason);
    }
}

void viewers_dismiss(const Owner *chest, Reason reason) {
    const Audience *audience = audience_find(chest);
    while (audience->viewers.count) {
        Connection *viewer = audience->viewers.at[0];
        view_close(viewer,
                   (size_t)(replica_find_view(viewer, chest) - replica_of(viewer)->views.at),
                   reason);
    }
}

Reach views_reach(Connection *connection) {
    Replica *replica = replica_of(connection);
    const Owner *player = connection->actor.player;
    Reach reach = {.own = player ? player->inventory : NULL, .chest_count = replica->views.count};
    LIST_EACH (i, replica->views) {
        View *view = &replica->views.at[i];
        reach.chests[i] = (OpenChest){view->handle, view->chest->inventory,
                                      view->permits.count ? &view->permits : NULL};
    }
    return reach;
}
