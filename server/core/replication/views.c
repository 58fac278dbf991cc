#include "views.h"

#include "codec.h"
#include "news.h"
#include "publish.h"
#include "state.h"

#include <string.h>

View *view_of(Connection *connection, const Owner *chest) {
    for (size_t i = 0; i < connection->view_count; i++) {
        if (connection->views[i].chest == chest) {
            return &connection->views[i];
        }
    }
    return NULL;
}

View *view_open(Connection *connection, Owner *chest) {
    REQUIRE(connection->view_count < OPEN_CHESTS_MAX);
    View *view = &connection->views[connection->view_count++];
    *view = (View){.handle = connection->core->world.counters.transactions, .chest = chest};
    LIST_ADD(chest->viewers, connection);
    cache_pin(connection->core, &chest->cached);
    news_tell(connection, NEWS_OPENED, chest, REASON_OK);
    return view;
}

void view_close(Connection *connection, size_t index, Reason reason) {
    View *view = &connection->views[index];
    Owner *chest = view->chest;
    LIST_REMOVE_VALUE(chest->viewers, connection);
    news_tell(connection, NEWS_CLOSED, chest, reason);
    cache_unpin(connection->core, &chest->cached);
    WIRE_PUT(&connection->notices, CLOSED, closed, .handle = view->handle, .reason = reason);
    publish_mark(connection);
    memmove(view, view + 1, (--connection->view_count - index) * sizeof *view);
}

Reach views_reach(const Connection *connection) {
    Reach reach = {.own = connection->player ? connection->player->inventory : NULL,
                   .chest_count = connection->view_count};
    for (size_t i = 0; i < connection->view_count; i++) {
        const View *view = &connection->views[i];
        reach.chests[i] = (OpenChest){view->handle, view->chest->inventory};
    }
    return reach;
}
