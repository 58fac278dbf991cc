// Brings what clients have into line with their rights: it locks banks, narrows or closes chests,
// and tells flags. Rights also end by time alone, so this runs before each request and each update.
#ifndef COFFER_RECHECK_H
#define COFFER_RECHECK_H

#include "replication/replica.h"

// Locks and unlocks the player's banks as their rights now stand.
void recheck_banks(const Engine *engine, Owner *player);
// The same for a connection's banks, flags and open chests.
void recheck_connection(Connection *connection);
// Call after a change of that owner's rights, or of anyone's.
void recheck_rights_of(Engine *engine, Owner *owner);
void recheck_all_rights(Engine *engine);

#endif
