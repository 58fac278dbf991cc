// A player has one session at a time, and their own document names it. So all worlds agree on which
// login came last, and a session that it does not name cannot be resumed.
#ifndef COFFER_PLAYERS_H
#define COFFER_PLAYERS_H

#include "documents/owner.h"

typedef struct {
    uint8_t id[SESSION_ID_BYTES]; // of the latest; all zeros if none is known
    Reason end;                   // why that one is over, or REASON_OK
    Connection *connection;
} PlayerSession;

extern const OwnerCells PLAYER_SESSION_CELLS[];

PlayerSession *player_session(Owner *player);
void player_session_save(Engine *engine, Owner *player);
// NULL for a player who is not connected here, and for any other owner.
Connection *player_connection(const Owner *owner);

// These take a document's saved cells. The second adds the patch that makes a player forget it.
PlayerSession player_session_of_cells(Slice cells);
void player_session_expire_saved(Patches *patches, Slice key, Slice cells);

#endif
