// The world lists the game's sessions, so that a right can end with one, and a process that has
// restarted can end those that it left behind. A session that is not listed cannot be resumed.
// Those of support and viewers are listed too, for that alone. A name has only so many of these.
#ifndef COFFER_GAME_SESSIONS_H
#define COFFER_GAME_SESSIONS_H

#include "sessions/connection.h"

enum { STAFF_SESSIONS_OF_A_NAME_MAX = 32 };

typedef struct {
    uint8_t bytes[SESSION_ID_BYTES + 1 + NAME_BYTES_MAX];
} SessionName;

// Its name in the world's list.
Slice game_session_name(SessionName *room, const Session *session);
bool game_session_is_listed(const Engine *engine, const Session *session);
void game_session_begin(Engine *engine, const Session *session);
void game_session_end(Engine *engine, const Session *session);

// These are about the game's sessions under the actor's name, but for its own if it has one.
int64_t game_sessions_count_others(const Engine *engine, const Actor *game);
void game_sessions_end_others(Engine *engine, const Actor *game);

#endif
