// Giving, taking and listing rights, for this feature's handlers and for those of other features.
#ifndef COFFER_RIGHTS_CHANGES_H
#define COFFER_RIGHTS_CHANGES_H

#include "dispatch/request.h"

// Each of these takes a `kind` of access/rights.h, which must outlive the request. It is empty for
// a player's right to a chest. The right's key stands where the operation has its `player`.

// Gives it on the chest that the operation names.
Reason rights_allow_chest(Request *request, const char *kind, const WireAllow *right);
// Gives it to that player, who is made if need be.
Reason rights_allow_player(Request *request, Slice player, const char *kind,
                           const WireAllow *right);
// Without a container, it takes all rights of that key.
Reason rights_revoke(Request *request, OwnerName from, const char *kind, Slice key,
                     Slice container);
// Attaches a page of the rights of that kind, by their keys. The empty kind is all but groups'.
Reason rights_list(Request *request, OwnerName of, const char *kind, Slice after);

#endif
