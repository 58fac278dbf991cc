#include "sessions/game_sessions.h"

#include "access/rights.h"
#include "documents/world.h"
#include "sessions/staff.h"

#include <string.h>

// Its id, any role but the game's as a byte, and the name. No name starts with such a byte.
Slice game_session_name(SessionName *room, const Session *session) {
    const Claims *claims = &session->claims;
    REQUIRE(claims->role != ROLE_PLAYER);
    memcpy(room->bytes, cached_name(&session->cached).data, SESSION_ID_BYTES);
    size_t size = SESSION_ID_BYTES;
    if (claims->role != ROLE_GAME) {
        room->bytes[size++] = (uint8_t)claims->role;
    }
    size_t length = strlen(claims->name);
    memcpy(room->bytes + size, claims->name, length);
    return (Slice){room->bytes, size + length};
}

static Slice id_in(Slice listed) {
    return (Slice){listed.data, SESSION_ID_BYTES};
}

static Slice holder_in(Slice listed) {
    return slice_from(listed, SESSION_ID_BYTES);
}

bool game_session_is_listed(const Engine *engine, const Session *session) {
    return world_get(engine, &GAME_SESSIONS_LIST, game_session_name(&(SessionName){0}, session)) >=
           0;
}

static int64_t expiry_of(const MapEntry *entry) {
    return *(const int64_t *)map_value(entry);
}

static bool has_expired(const Engine *engine, const MapEntry *entry) {
    return expiry_of(entry) <= engine->clock.now_ms;
}

// Ends the holder's oldest session that has no connection, if they have all that they may.
static void make_room_for_staff(Engine *engine, Slice holder) {
    _Static_assert((int)STAFF_SESSIONS_OF_A_NAME_MAX > (int)STAFF_CONNECTIONS_OF_A_NAME_MAX,
                   "one of them has no connection");
    size_t count = 0;
    const MapEntry *oldest = NULL;
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        if (!slice_equal(holder_in(map_key(entry)), holder)) {
            continue;
        }
        count++;
        if ((oldest == NULL || expiry_of(entry) < expiry_of(oldest)) &&
            !staff_is_using_session(engine, id_in(map_key(entry)))) {
            oldest = entry;
        }
    }
    if (count >= STAFF_SESSIONS_OF_A_NAME_MAX) {
        session_erase(engine, id_in(map_key(oldest)));
        world_set(engine, &GAME_SESSIONS_LIST, map_key(oldest), -1);
    }
}

void game_session_begin(Engine *engine, const Session *session) {
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        if (has_expired(engine, entry)) {
            world_set(engine, &GAME_SESSIONS_LIST, map_key(entry), -1);
        }
    }
    SessionName room;
    Slice name = game_session_name(&room, session);
    if (session->claims.role != ROLE_GAME) {
        make_room_for_staff(engine, holder_in(name));
    }
    world_set(engine, &GAME_SESSIONS_LIST, name, session->expires_at_ms);
}

void game_session_end(Engine *engine, const Session *session) {
    world_set(engine, &GAME_SESSIONS_LIST, game_session_name(&(SessionName){0}, session), -1);
    if (session->claims.role == ROLE_GAME) {
        FEATURES_CALL(engine, all_rights_changed, engine);
    }
}

static bool is_other_of_same_name(const Actor *game, Slice listed) {
    bool is_own = game->connection &&
                  slice_equal(id_in(listed), cached_name(&game->connection->session->cached));
    return !is_own && slice_is(holder_in(listed), game->name);
}

int64_t game_sessions_count_others(const Engine *engine, const Actor *game) {
    int64_t count = 0;
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        count += is_other_of_same_name(game, map_key(entry)) && !has_expired(engine, entry);
    }
    return count;
}

void game_sessions_end_others(Engine *engine, const Actor *game) {
    REQUIRE(game->role == ACTOR_GAME);
    // Their connections first, so that their last snapshots show the rights that they knew.
    MAP_EACH (entry, *connections_all(engine)) {
        Connection *other = map_value(entry);
        if (other->session && other != game->connection && other->actor.role == ACTOR_GAME &&
            strcmp(other->actor.name, game->name) == 0) {
            connection_end(other, REASON_REPLACED, true);
        }
    }
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        if (is_other_of_same_name(game, map_key(entry))) {
            world_set(engine, &GAME_SESSIONS_LIST, map_key(entry), -1);
        }
    }
    FEATURES_CALL(engine, all_rights_changed, engine);
}
