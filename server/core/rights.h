// Who may reach which chest or bank, who holds which flag, and who has a chest open. A view lasts
// only as long as its right: that is checked before every request and before the chest is sent.
#ifndef COFFER_RIGHTS_H
#define COFFER_RIGHTS_H

#include "connection.h"

#define BANK_RIGHT "bank:"
#define FLAG_RIGHT "flag:"

typedef struct {
    char text[NAME_BYTES_MAX + 1];
} RightName;

// The name of a right is a player's for a chest, and one that this makes for a player.
Slice right_name(RightName *room, const char *kind, Slice key);
// 0 if there is none.
int64_t right_ends_at(const Core *core, const Owner *owner, Slice name);
bool right_is_held(const Core *core, const Owner *owner, Slice name);
// Whether that right can be given, after `pending` others.
bool rights_have_room(Core *core, Owner *owner, Slice name, size_t pending);
// `seconds` of 0 means for good. It also ends with the game's session, unless that is NULL.
void right_grant(Core *core, Owner *owner, Slice name, int64_t seconds, const Session *session);
void right_revoke(Core *core, Owner *owner, Slice name);

// Locks and unlocks the player's banks as their rights now stand.
void banks_recheck(const Core *core, Owner *player);
// Closes, locks and tells whatever a change of that owner's rights, or of anyone's, calls for.
void rights_recheck(const Core *core, Owner *owner);
void rights_recheck_all(const Core *core);

// NULL unless the connection has the chest open.
View *view_of(Connection *connection, const Owner *chest);
View *view_open(Connection *connection, Owner *chest);
void view_close(Connection *connection, size_t index, Reason reason);
// Also rechecks the player's banks and flags.
void views_close_lapsed(Connection *connection);
// Ends all that looks at the player or chest, and forgets it.
void owner_destroy(Core *core, Owner *owner);

Reach views_reach(const Connection *connection);

#endif
