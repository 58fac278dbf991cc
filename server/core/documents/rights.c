#include "rights.h"

#include "codec.h"
#include "following.h"
#include "game_sessions.h"
#include "piles.h"
#include "publish.h"
#include "recent.h"
#include "state.h"
#include "views.h"

Slice right_name(RightName *room, const char *kind, Slice key) {
    snprintf(room->text, sizeof room->text, "%s%.*s", kind, SLICE_ARGS(key));
    return slice_of(room->text);
}

int64_t right_ends_at(const Core *core, const Owner *owner, Slice name) {
    const Right *right = map_get(&owner->rights, name);
    if (right == NULL || right->session_size == 0) {
        return right ? right->ends_at_ms : 0;
    }
    int64_t with_session = game_session_ends_at(core, (Slice){right->session, right->session_size});
    return MIN_OF(right->ends_at_ms, with_session);
}

bool right_is_held(const Core *core, const Owner *owner, Slice name) {
    return core->clock.now_ms < right_ends_at(core, owner, name);
}

bool chest_admits(const Core *core, const Owner *chest, const Owner *player) {
    REQUIRE(player != NULL);
    Slice name = cached_name(&player->cached);
    const Right *right = map_get(&chest->rights, name);
    bool is_allowed =
        right && right->generation == player->generation && right_is_held(core, chest, name);
    return (chest->is_public || is_allowed) && !pile_has_expired(core, chest);
}

void right_revoke(Core *core, Owner *owner, Slice name) {
    free(map_remove(&owner->rights, name));
    owner_save_right(core, owner, name);
}

static void purge_lapsed(Core *core, Owner *owner) {
    MAP_EACH (entry, owner->rights) {
        if (right_ends_at(core, owner, map_key(entry)) <= core->clock.now_ms) {
            right_revoke(core, owner, right_name(&(RightName){0}, "", map_key(entry)));
        }
    }
}

bool rights_have_room(Core *core, Owner *owner, Slice name, size_t pending) {
    size_t most = owner_kind(owner) == OWNER_CHEST ? RIGHTS_MAX : PLAYER_RIGHTS_MAX;
    // Each time the rights have doubled, so that lapsed ones neither pile up nor cost much.
    if (map_count(&owner->rights) + pending >= MIN_OF(owner->rights_to_purge_at, most)) {
        purge_lapsed(core, owner);
        owner->rights_to_purge_at = 2 * map_count(&owner->rights);
    }
    return map_get(&owner->rights, name) || map_count(&owner->rights) + pending < most;
}

void right_grant(Core *core, Owner *owner, Slice name, Grant grant) {
    SessionName tie = grant.session ? game_session_name(grant.session) : (SessionName){0};
    int64_t ends_at_ms = grant.seconds ? core->clock.now_ms + grant.seconds * 1000 : INT64_MAX;
    Right *right = owner_set_right(owner, name, ends_at_ms, (Slice){tie.bytes, tie.size});
    right->generation = grant.generation;
    owner_save_right(core, owner, name);
}

void banks_recheck(const Core *core, Owner *player) {
    for (size_t i = 0; player->inventory->has_banks && i < player->inventory->containers.count;
         i++) {
        Container *bank = player->inventory->containers.at[i];
        if (bank->purpose == PURPOSE_BANK &&
            bank->is_locked ==
                right_is_held(core, player,
                              right_name(&(RightName){0}, BANK_RIGHT, slice_of(bank->key)))) {
            bank->is_locked = !bank->is_locked;
            recent_forget(player);
            publish_mark_owner(player);
        }
    }
}

static void flags_recheck(Connection *connection) {
    const Core *core = connection->core;
    Map held = {0};
    Packer names = {0};
    bool is_any_new = false;
    connection->flags_due_ms = INT64_MAX;
    MAP_EACH (entry, connection->player->rights) {
        Slice flag = map_key(entry);
        int64_t ends_at_ms = right_ends_at(core, connection->player, flag);
        if (ends_at_ms > core->clock.now_ms && slice_strip(&flag, FLAG_RIGHT) && is_name(flag)) {
            connection->flags_due_ms = MIN_OF(connection->flags_due_ms, ends_at_ms);
            is_any_new |= !map_get(&connection->flags, flag);
            map_put(&held, flag, connection);
            wire_pack(&names, FIELD_NAMES, &(WireName){flag});
        }
    }
    if (is_any_new || map_count(&held) != map_count(&connection->flags)) {
        WIRE_PUT(&connection->notices, FLAGS, flags, .names = wire_packed(&names));
        publish_mark(connection);
    }
    map_clear(&connection->flags, NULL);
    connection->flags = held;
    buffer_free(&names.bytes);
}

// The connection looks at its rights again just before it is sent anything.
static void mark_for_recheck(Connection *connection) {
    connection->flags_due_ms = 0;
    publish_mark(connection);
}

void rights_recheck(const Core *core, Owner *owner) {
    LIST_EACH (i, owner->viewers) {
        publish_mark(owner->viewers.at[i]);
    }
    if (owner->connection) {
        mark_for_recheck(owner->connection);
    }
    banks_recheck(core, owner);
}

void rights_recheck_all(const Core *core) {
    MAP_EACH (entry, core->connections) {
        Connection *connection = map_value(entry);
        if (connection->player) {
            mark_for_recheck(connection);
        }
        MAP_EACH (follow, connection->follows) {
            banks_recheck(core, ((const Follow *)map_value(follow))->owner);
        }
    }
}

void rights_recheck_own(Connection *connection) {
    if (connection->player) {
        banks_recheck(connection->core, connection->player);
    }
    if (connection->player && connection->stage == STAGE_JOINED &&
        connection->core->clock.now_ms >= connection->flags_due_ms) {
        flags_recheck(connection);
    }
    for (size_t i = connection->view_count; i-- > 0;) {
        if (!chest_admits(connection->core, connection->views[i].chest, connection->player)) {
            view_close(connection, i, REASON_NOT_ALLOWED);
        }
    }
}
