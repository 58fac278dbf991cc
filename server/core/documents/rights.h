// Who may reach which chest or bank, and who holds which flag.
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
// On the world clock; 0 if there is none.
int64_t right_ends_at(const Core *core, const Owner *owner, Slice name);
bool right_is_held(const Core *core, const Owner *owner, Slice name);
// Whether the chest is public, or has a right that was given to this very player.
bool chest_admits(const Core *core, const Owner *chest, const Owner *player);
// Whether that right can be given, after `pending` others.
bool rights_have_room(Core *core, Owner *owner, Slice name, size_t pending);
typedef struct {
    int64_t seconds;        // 0 means for good
    const Session *session; // the game's, with which it also ends; may be NULL
    int64_t generation;     // of the player's name, for a chest's right
} Grant;

void right_grant(Core *core, Owner *owner, Slice name, Grant grant);
void right_revoke(Core *core, Owner *owner, Slice name);

// Locks and unlocks the player's banks as their rights now stand.
void banks_recheck(const Core *core, Owner *player);
// Closes, locks and tells whatever a change of that owner's rights, or of anyone's, calls for.
void rights_recheck(const Core *core, Owner *owner);
void rights_recheck_all(const Core *core);
// The same for what time alone has ended: the player's banks, flags and open chests.
void rights_recheck_own(Connection *connection);

#endif
