#include "rights.h"

#include "codec.h"
#include "piles.h"
#include "publish.h"
#include "state.h"
#include "watching.h"

#include <string.h>

bool right_is_held(const Core *core, const Owner *owner, Slice name) {
    const int64_t *ends_at = map_get(&owner->rights, name);
    return (owner->is_public || (ends_at && core->now.unix_ms < *ends_at)) &&
           !pile_has_expired(core, owner);
}

void right_revoke(Core *core, Owner *owner, Slice name) {
    free(map_remove(&owner->rights, name));
    owner_save_right(core, owner, name);
}

// Runs each time the rights have doubled, so that lapsed ones neither pile up nor cost much.
static void purge_lapsed(Core *core, Owner *owner) {
    MAP_EACH (entry, owner->rights) {
        if (*(const int64_t *)map_value(entry) <= core->now.unix_ms) {
            char name[NAME_BYTES_MAX + 1];
            slice_copy_text(map_key(entry), name, sizeof name);
            right_revoke(core, owner, slice_of(name));
        }
    }
    owner->rights_to_purge_at = MIN_OF(2 * map_count(&owner->rights), RIGHTS_MAX);
}

Reason right_grant(Core *core, Owner *owner, Slice name, int64_t seconds) {
    if (map_count(&owner->rights) >= owner->rights_to_purge_at) {
        purge_lapsed(core, owner);
    }
    int64_t *ends_at = map_get(&owner->rights, name);
    if (ends_at == NULL && map_count(&owner->rights) >= RIGHTS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    if (ends_at == NULL) {
        ends_at = NEW(int64_t);
        map_put(&owner->rights, name, ends_at);
    }
    *ends_at = seconds ? core->now.unix_ms + seconds * 1000 : INT64_MAX;
    owner_save_right(core, owner, name);
    return REASON_OK;
}

void banks_recheck(const Core *core, Owner *player) {
    LIST_EACH (i, player->inventory->containers) {
        Container *bank = player->inventory->containers.at[i];
        if (bank->purpose == PURPOSE_BANK &&
            bank->is_locked == right_is_held(core, player, slice_of(bank->key))) {
            bank->is_locked = !bank->is_locked;
            publish_mark_owner(player);
        }
    }
}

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
    cache_hold(connection->core, &chest->cached);
    return view;
}

void view_close(Connection *connection, size_t index, Reason reason) {
    View *view = &connection->views[index];
    Owner *chest = view->chest;
    LIST_EACH (i, chest->viewers) {
        if (chest->viewers.at[i] == connection) {
            chest->viewers.at[i] = chest->viewers.at[--chest->viewers.count];
        }
    }
    cache_let_go(connection->core, &chest->cached);
    WIRE_PUT(&connection->notices, CLOSED, closed, .handle = view->handle, .reason = reason);
    publish_mark(connection);
    memmove(view, view + 1, (--connection->view_count - index) * sizeof *view);
}

void views_close_lapsed(Connection *connection) {
    Slice player = slice_of(connection->claims.name);
    if (connection->player) {
        banks_recheck(connection->core, connection->player);
    }
    for (size_t i = connection->view_count; i-- > 0;) {
        if (!right_is_held(connection->core, connection->views[i].chest, player)) {
            view_close(connection, i, REASON_NOT_ALLOWED);
        }
    }
}

void viewers_recheck(const Owner *chest) {
    for (size_t i = chest->viewers.count; i-- > 0;) {
        views_close_lapsed(chest->viewers.at[i]);
    }
}

void viewers_dismiss(const Owner *chest, Reason reason) {
    while (chest->viewers.count) {
        Connection *viewer = chest->viewers.at[0];
        view_close(viewer, (size_t)(view_of(viewer, chest) - viewer->views), reason);
    }
}

void chest_destroy(Core *core, Owner *chest) {
    viewers_dismiss(chest, REASON_NO_SUCH_CHEST);
    watchers_dismiss(chest);
    pile_forget(core, chest);
    owner_erase(core, chest);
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
