#include "replication/recheck.h"

#include "access/access.h"
#include "access/rights.h"
#include "proto/codec.h"
#include "replication/narrowing.h"
#include "replication/recent.h"
#include "replication/views.h"
#include "sessions/players.h"

void recheck_banks(const Engine *engine, Owner *player) {
    if (!player->inventory->has_banks) {
        return;
    }
    LIST_EACH (i, player->inventory->containers) {
        Container *bank = player->inventory->containers.at[i];
        if (bank->purpose != PURPOSE_BANK) {
            continue;
        }
        RightName room;
        bool is_locked =
            !right_is_held(engine, player, right_name(&room, BANK_RIGHT, slice_of(bank->key)));
        if (bank->is_locked != is_locked) {
            bank->is_locked = is_locked;
            recent_forget(player);
            replica_mark_owner(player);
        }
    }
}

static void recheck_flags(Connection *connection) {
    const Engine *engine = connection->engine;
    const Owner *player = connection->actor.player;
    Replica *replica = replica_of(connection);
    Map held = {0};
    Packer names = {0};
    bool is_any_new = false;
    replica->flags_due_ms = INT64_MAX;
    MAP_EACH (entry, *rights_of(player)) {
        Slice flag = map_key(entry);
        int64_t ends_at_ms = right_ends_at(engine, player, flag);
        if (ends_at_ms > engine->clock.now_ms && slice_strip(&flag, FLAG_RIGHT) && is_name(flag)) {
            replica->flags_due_ms = MIN_OF(replica->flags_due_ms, ends_at_ms);
            is_any_new |= !map_get(&replica->flags, flag);
            map_put(&held, flag, connection);
            wire_pack(&names, FIELD_NAMES, &(WireName){flag});
        }
    }
    if (is_any_new || map_count(&held) != map_count(&replica->flags)) {
        replica_notify(connection, SECTION_OF(FLAGS, flags, .names = wire_packed(&names)));
    }
    map_clear(&replica->flags, NULL);
    replica->flags = held;
    buffer_free(&names.bytes);
}

void recheck_connection(Connection *connection) {
    const Engine *engine = connection->engine;
    if (connection->actor.player == NULL) {
        return;
    }
    Replica *replica = replica_of(connection);
    recheck_banks(engine, connection->actor.player);
    if (connection->stage == STAGE_JOINED && engine->clock.now_ms >= replica->flags_due_ms) {
        recheck_flags(connection);
    }
    for (size_t i = replica->views.count; i-- > 0;) {
        View *view = &replica->views.at[i];
        if (access_is_closed(engine, view->chest) || !view_recheck_permits(connection, view)) {
            view_close(connection, i, REASON_NOT_ALLOWED);
        }
    }
}

// The connection looks at its rights again just before it is sent anything.
static void mark_for_recheck(Connection *connection) {
    Replica *replica = replica_of(connection);
    replica->flags_due_ms = 0;
    LIST_EACH (i, replica->views) {
        view_mark_permits(connection, &replica->views.at[i]);
    }
    replica_mark(connection);
}

void recheck_rights_of(Engine *engine, Owner *owner) {
    const Audience *audience = audience_find(owner);
    LIST_EACH (i, audience->viewers) {
        Connection *viewer = audience->viewers.at[i];
        view_mark_permits(viewer, replica_find_view(viewer, owner));
    }
    if (player_connection(owner)) {
        mark_for_recheck(player_connection(owner));
    }
    recheck_banks(engine, owner);
}

void recheck_all_rights(Engine *engine) {
    MAP_EACH (entry, *connections_all(engine)) {
        Connection *connection = map_value(entry);
        if (connection->actor.player) {
            mark_for_recheck(connection);
        }
        MAP_EACH (follow, replica_of(connection)->follows) {
            recheck_banks(engine, ((const Follow *)map_value(follow))->owner);
        }
    }
}
