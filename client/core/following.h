// The inventories that the game follows. The server forgets them with the link, so on a new one the
// client asks again, under the same handles. One that is refused then has ended, with an event.
#ifndef COFFER_FOLLOWING_H
#define COFFER_FOLLOWING_H

#include "core/pending.h"
#include "rules/reach.h"

typedef struct {
    Map by_handle; // in rising order
    Map by_owner;
} Following;

// Where the inventory with that handle belongs; NULL if it is not followed.
Inventory **following_place(const Following *following, int64_t handle);
// The same, and notes that the server sends it.
Inventory **following_arrived(Following *following, int64_t handle);
// Those that the server sends, for the state hash. The caller frees the list.
void following_list_live(const Following *following, Reach *reach);

// Adds the requests that follow them again.
void following_resume(CofferClient *client, PendingList *repeats);
void following_answered(CofferClient *client, const Pending *request, const WireAnswer *answer);
void following_closed(CofferClient *client, int64_t handle, Reason reason);
void following_rebase(Following *following, Catalog *catalog);
void following_free(Following *following);

#endif
