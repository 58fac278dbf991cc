#include "game_sessions.h"

#include "rights.h"
#include "state.h"

#include <string.h>

SessionName game_session_name(const Session *session) {
    size_t length = strlen(session->claims.name);
    SessionName name = {(uint8_t)(SESSION_ID_BYTES + length)};
    memcpy(name.bytes, cached_name(&session->cached).data, SESSION_ID_BYTES);
    memcpy(name.bytes + SESSION_ID_BYTES, session->claims.name, length);
    return name;
}

int64_t game_session_ends_at(const Core *core, Slice name) {
    return world_get(core, WORLD_GAME_SESSIONS, name);
}

static void set_end(Core *core, const Session *session, int64_t ends_at_ms) {
    SessionName name = game_session_name(session);
    world_set(core, WORLD_GAME_SESSIONS, (Slice){name.bytes, name.size}, ends_at_ms);
}

static void forget_expired(Core *core) {
    MAP_EACH (entry, core->world.lists[WORLD_GAME_SESSIONS]) {
        if (game_session_ends_at(core, map_key(entry)) <= core->clock.now_ms) {
            world_set(core, WORLD_GAME_SESSIONS, map_key(entry), -1);
        }
    }
}

void game_session_begin(Core *core, const Session *session) {
    forget_expired(core);
    set_end(core, session, session->expires_at_ms);
}

void game_session_end(Core *core, const Session *session) {
    set_end(core, session, -1);
    rights_recheck_all(core);
}

static void dismiss_besides(const Core *core, const Session *session) {
    MAP_EACH (entry, core->connections) {
        Connection *other = map_value(entry);
        if (other->session && other->session != session && other->player == NULL &&
            strcmp(other->claims.name, session->claims.name) == 0) {
            connection_end(other, REASON_REPLACED, true);
        }
    }
}

int64_t game_sessions_besides(Core *core, const Session *session, bool ends) {
    if (ends) { // first, so that their last snapshots show nothing of the open transaction
        dismiss_besides(core, session);
    }
    int64_t count = 0;
    MAP_EACH (entry, core->world.lists[WORLD_GAME_SESSIONS]) {
        Slice name = map_key(entry);
        if (slice_is(slice_from(name, SESSION_ID_BYTES), session->claims.name) &&
            memcmp(name.data, cached_name(&session->cached).data, SESSION_ID_BYTES) != 0) {
            count += game_session_ends_at(core, name) > core->clock.now_ms;
            if (ends) {
                world_set(core, WORLD_GAME_SESSIONS, name, -1);
            }
        }
    }
    if (ends) {
        rights_recheck_all(core);
    }
    return count;
}
