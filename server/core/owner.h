// Players and chests, and the documents that they are saved as.
#ifndef COFFER_OWNER_H
#define COFFER_OWNER_H

#include "cache.h"
#include "survey.h"

typedef struct {
    Cached cached;
    Inventory *inventory; // NULL while there is no such player or chest
    bool is_changed;      // by the open transaction

    LIST(Connection *) watchers;
    // The int64_t time, in ms, when each right ends: a chest's by player, a player's by bank.
    Map rights;
    size_t rights_to_purge_at;

    // A player's.
    char layout[NAME_BYTES_MAX + 1];   // which the catalog may lack for now
    uint8_t session[SESSION_ID_BYTES]; // the latest; all zeros if none is known
    Reason session_end;                // why that one is over, or REASON_OK
    Connection *connection;
    int64_t busy_until_us; // the rate limit's account
    Map shown;             // the keys of the owners that the game shows this player

    // A chest's.
    bool is_public;
    LIST(Connection *) viewers;
} Owner;

// The asker may be NULL.
Reason owner_get(Core *core, Connection *asker, OwnerKind kind, Slice name, Owner **owner);
// The same for a name that was never used, so that there is seldom anything to wait for.
Reason owner_get_unused(Connection *asker, OwnerKind kind, Slice name, Owner **owner);
// The same by the key of its document.
Reason owner_get_by_key(Connection *asker, Slice key, Owner **owner);
void owner_key(Buffer *out, OwnerName name);
// A player's own layout, or else the default one.
const Layout *owner_layout(const Owner *player, const Catalog *catalog);
// NULL if the entry is something else.
Owner *owner_of(Cached *cached);

// Gives the owner an inventory, which exists only in memory until the owner is changed.
void owner_set_inventory(Core *core, Owner *owner, Inventory *inventory);
// Forgets the owner, in memory and in the store.
void owner_erase(Core *core, Owner *owner);

// Each saves one part of an owner.
void owner_save_header(Core *core, const Owner *owner);
void owner_save_slot(Core *core, const Owner *owner, Spot spot, Stack stack);
void owner_save_session(Core *core, const Owner *player);
void owner_save_right(Core *core, const Owner *owner, Slice name);
void owner_save_shown(Core *core, const Owner *player, Slice key);

// Adds the patch that makes the document, if it is a player's, forget its session.
void owner_forget_session(Patches *patches, Slice key, Slice cells);
// A scan's visitor, which counts the item whose key is the job's input.
void owner_count_item(StoreJob *job, Slice key, Slice cells);

#endif
