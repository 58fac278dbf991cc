// From a new link to a session. The client proves itself first; until it has, the server parses
// nothing but the login's frame, and all that it says is unauthenticated.
#ifndef COFFER_LOGIN_H
#define COFFER_LOGIN_H

#include "connection.h"

void login_challenge(Connection *connection);
void login_prove(Connection *connection, Slice message);
// Opens or resumes the session, once what that needs is loaded.
void login_continue(Connection *connection);
void login_goodbye(Connection *connection, bool final);
void login_detach(Connection *connection);

// Ends the player's session for good, and its connection if it has one.
void login_end_session(Core *core, Owner *player, Reason reason);
// Whether a login would succeed, by a glimpse of a player whom another world holds. If not, it
// ends.
bool login_stands(Connection *connection, Slice cells);

#endif
