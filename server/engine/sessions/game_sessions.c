#include "sessions/game_sessions.h"

#include "access/rights.h"
#include "documents/world.h"

#include <string.h>

Slice game_session_name(SessionName *room, const Session *session) {
    REQUIRE(session->claims.role == ROLE_GAME);
    size_t length = strlen(session->claims.name);
    memcpy(room->bytes, cached_name(&session->cached).data, SESSION_ID_BYTES);
    memcpy(room->bytes + SESSION_ID_BYTES, session->claims.name, length);
    return (Slice){room->bytes, SESSION_ID_BYTES + length};
}

bool game_session_is_listed(const Engine *engine, const Session *session) {
    return world_get(engine, &GAME_SESSIONS_LIST, game_session_name(&(SessionName){0}, session)) >=
           0;
}

static bool has_expired(const Engine *engine, const MapEntry *entry) {
    return *(const int64_t *)map_value(entry) <= engine->clock.now_ms;
}

void game_session_begin(Engine *engine, const Session *session) {
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        if (has_expired(engine, entry)) {
            world_set(engine, &GAME_SESSIONS_LIST, map_key(entry), -1);
        }
    }
    world_set(engine, &GAME_SESSIONS_LIST, game_session_name(&(SessionName){0}, session),
              session->expires_at_ms);
}

void game_session_end(Engine *engine, const Session *session) {
    world_set(engine, &GAME_SESSIONS_LIST, game_session_name(&(SessionName){0}, session), -1);
    FEATURES_CALL(engine, all_rights_changed, engine);
}

static bool is_other_of_same_name(const Session *session, Slice listed) {
    return slice_is(slice_from(listed, SESSION_ID_BYTES), session->claims.name) &&
           memcmp(listed.data, cached_name(&session->cached).data, SESSION_ID_BYTES) != 0;
}

int64_t game_sessions_count_others(const Engine *engine, const Session *session) {
    int64_t count = 0;
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        count += is_other_of_same_name(session, map_key(entry)) && !has_expired(engine, entry);
    }
    return count;
}

void game_sessions_end_others(Engine *engine, const Session *session) {
    // Their connections first, so that their last snapshots show the rights that they knew.
    MAP_EACH (entry, *connections_all(engine)) {
        Connection *other = map_value(entry);
        if (other->session && other->session != session && other->actor.role == ACTOR_GAME &&
            strcmp(other->actor.name, session->claims.name) == 0) {
            connection_end(other, REASON_REPLACED, true);
        }
    }
    MAP_EACH (entry, *world_list(engine->world, &GAME_SESSIONS_LIST)) {
        if (is_other_of_same_name(session, map_key(entry))) {
            world_set(engine, &GAME_SESSIONS_LIST, map_key(entry), -1);
        }
    }
    FEATURES_CALL(engine, all_rights_changed, engine);
}
