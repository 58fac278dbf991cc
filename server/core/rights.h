// Who may reach which chest or bank, and who has it open. A view lasts only as long as its right:
// that is checked before every request and before anything of the chest is sent.
#ifndef COFFER_RIGHTS_H
#define COFFER_RIGHTS_H

#include "connection.h"

// The name is a player's for a chest, and a bank's for a player.
bool right_is_held(const Core *core, const Owner *owner, Slice name);
// `seconds` of 0 means for good.
Reason right_grant(Core *core, Owner *owner, Slice name, int64_t seconds);
void right_revoke(Core *core, Owner *owner, Slice name);

// Locks and unlocks the player's banks as their rights now stand.
void banks_recheck(const Core *core, Owner *player);

// NULL unless the connection has the chest open.
View *view_of(Connection *connection, const Owner *chest);
View *view_open(Connection *connection, Owner *chest);
void view_close(Connection *connection, size_t index, Reason reason);
// Also rechecks the player's banks.
void views_close_lapsed(Connection *connection);
// Closes the chest for those of its viewers who have no right to it, or for all.
void viewers_recheck(const Owner *chest);
void viewers_dismiss(const Owner *chest, Reason reason);
// Closes it for all who look at it, and forgets it.
void chest_destroy(Core *core, Owner *chest);

Reach views_reach(const Connection *connection);

#endif
