// Players and chests, and the documents that they are saved as.
#ifndef COFFER_OWNER_H
#define COFFER_OWNER_H

#include "cache.h"
#include "txn.h"

typedef struct {
    Cached cached;
    Inventory *inventory; // NULL while there is no such player or chest
    bool is_changed;      // by the open transaction

    // A player's.
    uint8_t session[SESSION_ID_BYTES]; // the latest; all zeros if none is known
    Reason session_end;                // why that one is over, or REASON_OK
    Connection *connection;
    int64_t busy_until_us; // the rate limit's account

    // A chest's.
    bool is_public;
    Map rights; // a player's name to the int64_t time, in ms, when the right ends
    size_t rights_to_purge_at;
    LIST(Connection *) viewers;
} Owner;

Reason owner_get(Connection *asker, OwnerKind kind, Slice name, Owner **owner);
// NULL if the entry is something else.
Owner *owner_of(Cached *cached);

// Gives the owner an inventory, which exists only in memory until the owner is changed.
void owner_set_inventory(Core *core, Owner *owner, Inventory *inventory);
// Forgets the owner, in memory and in the store.
void owner_erase(Core *core, Owner *owner);

// Each saves one part of an owner.
void owner_save_header(Core *core, const Owner *owner);
void owner_save_slot(Core *core, const Owner *owner, Spot spot);
void owner_save_session(Core *core, const Owner *player);
void owner_save_right(Core *core, const Owner *chest, Slice player);

// Adds the patch that makes the document, if it is a player's, forget its session.
void owner_forget_session(Patches *patches, Slice key, Slice cells);
// A scan's visitor, which counts the item whose key is the job's input.
void owner_count_item(StoreJob *job, Slice key, Slice cells);

#endif
