// The connections of support and viewers, who are together the staff. They are in the places that a
// full server keeps for the game, so they may have only some of those, and one name only some of
// theirs.
#ifndef COFFER_STAFF_H
#define COFFER_STAFF_H

#include "sessions/connection.h"

enum { STAFF_CONNECTIONS_MAX = 128, STAFF_CONNECTIONS_OF_A_NAME_MAX = 16 };

// For one whose ticket has just been read. Returns false if there is no place.
bool staff_take_place(Connection *connection);
// For any connection that ends.
void staff_leave_place(Connection *connection, Reason reason);
bool staff_is_using_session(Engine *engine, Slice id);

#endif
