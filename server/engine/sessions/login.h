// From a new link to a session. The client proves itself first; until it has, the server parses
// nothing but the login's frame, and all that it says is unauthenticated. A login that fails ends
// its connection, with the reason.
#ifndef COFFER_LOGIN_H
#define COFFER_LOGIN_H

#include "sessions/connection.h"

extern const Feature SESSIONS_LAYER;

void login_challenge(Connection *connection, const uint8_t nonce[NONCE_BYTES]);
void login_prove(Connection *connection, Slice message);
// Opens or resumes the session. Returns false if it has to wait for a load, or has failed.
bool login_continue(Connection *connection);
// How much a connection wants a player whom another world holds: see Waiter.
Note login_want_player(void *connection, Slice preview);

// Ends a connection that has been too slow to log in, or whose session is over.
void login_check_time(Connection *connection);
void login_goodbye(Connection *connection, bool final);
// Ends the player's session for good, and its connection if it has one.
void login_end_session(Engine *engine, Owner *player, Reason reason);

#endif
