// The world lists the game's sessions, so that a right can end with one, and a process that has
// restarted can end those that it left behind.
#ifndef COFFER_GAME_SESSIONS_H
#define COFFER_GAME_SESSIONS_H

#include "connection.h"

// Names a session in the world's list.
typedef struct {
    uint8_t size; // 0 for none
    uint8_t bytes[SESSION_ID_BYTES + NAME_BYTES_MAX];
} SessionName;

SessionName game_session_name(const Session *session);
// -1 once it has been ended.
int64_t game_session_ends_at(const Core *core, Slice name);

void game_session_begin(Core *core, const Session *session);
void game_session_end(Core *core, const Session *session);
// Counts the other sessions under this one's name and, if `ends`, ends them.
int64_t game_sessions_besides(Core *core, const Session *session, bool ends);

#endif
