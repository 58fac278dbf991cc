// Players, chests and mailboxes, and the documents that they are saved as.
#ifndef COFFER_OWNER_H
#define COFFER_OWNER_H

#include "cache.h"
#include "stack_bytes.h"

#define PLAYER_PREFIX "player/"
#define CHEST_PREFIX "chest/"

typedef struct Follow Follow;
typedef struct NameRecord NameRecord;

typedef struct {
    int64_t ends_at_ms;  // on the world clock
    int64_t generation;  // of the name of the player whom a chest allows; see names.h
    size_t session_size; // 0 unless it also ends with a game session
    uint8_t session[];   // its name
} Right;

typedef struct {
    int64_t number;
    Buffer section; // as it is listed
    int64_t sender_generation;
} Letter;

enum { RECENT_SLOTS = 48 };

// See recent.h.
typedef struct {
    int64_t reaches_back_to; // a revision
    size_t count;
    Spot spots[RECENT_SLOTS];
    int64_t revisions[RECENT_SLOTS]; // rising
} Recent;

typedef struct {
    Cached cached;
    Inventory *inventory;            // NULL while there is no such player or chest
    char layout[NAME_BYTES_MAX + 1]; // which the catalog may lack for now; empty for a plain chest

    // What the open transaction does to it.
    bool is_changed;
    bool is_new;
    bool is_doomed;
    const NameRecord *name_record; // of a player whose birth it has prepared

    LIST(Connection *) watchers;
    LIST(Follow *) followers;
    Recent *recent; // NULL until a client wants it
    Map rights;     // a chest's by player; a player's by "bank:KEY" and the like
    size_t rights_to_purge_at;

    // A player's.
    int64_t generation;                // of their name
    uint8_t session[SESSION_ID_BYTES]; // the latest; all zeros if none is known
    Reason session_end;                // why that one is over, or REASON_OK
    Connection *connection;
    int64_t busy_until_us; // the rate limit's account
    Map shown; // from the key of each owner that the game shows this player, to its generation

    // A chest's.
    bool is_public;
    int64_t made_in; // a pile's transaction, unless it has been loaded since
    LIST(Connection *) viewers;

    // A mailbox's.
    int64_t last_letter;
    LIST(Letter) letters; // by rising number
} Owner;

typedef LIST(Owner *) Owners;

// The asker may be NULL.
Reason owner_get(Core *core, Connection *asker, OwnerKind kind, Slice name, Owner **owner);
// The same for a name that was never used, so that there is seldom anything to wait for.
Reason owner_get_unused(Connection *asker, OwnerKind kind, Slice name, Owner **owner);
// The same by the key of its document.
Reason owner_get_by_key(Connection *asker, Slice key, Owner **owner);
// NULL unless it is in memory, in any state.
Owner *owner_find(const Core *core, OwnerName name);
void owner_key(Buffer *out, OwnerName name);
// False for the key of any other document.
bool owner_of_key(Slice key, OwnerName *name);
OwnerName owner_name(const Owner *owner);
OwnerKind owner_kind(const Owner *owner);
const Layout *owner_layout(const Owner *owner, const Catalog *catalog);
// NULL if the entry is something else.
Owner *owner_of(Cached *cached);

// Gives the owner an inventory, which exists only in memory until the owner is changed.
void owner_set_inventory(Core *core, Owner *owner, Inventory *inventory);
// Forgets the owner, in memory and in the store.
void owner_erase(Core *core, Owner *owner);

// Replaces any right of that name, in memory.
Right *owner_set_right(Owner *owner, Slice name, int64_t ends_at_ms, Slice session);

// Replaces the saved document with what is in memory.
void owner_save_whole(Core *core, Owner *owner);
// Each saves one part of an owner.
void owner_save_generation(Core *core, Owner *player);
void owner_save_header(Core *core, Owner *owner);
void owner_save_slot(Core *core, Owner *owner, Spot spot, Stack stack);
void owner_save_session(Core *core, Owner *player);
void owner_save_right(Core *core, Owner *owner, Slice name);
void owner_save_shown(Core *core, Owner *player, Slice key);
// One with no section is deleted.
void owner_save_letter(Core *core, Owner *mailbox, Letter letter);

// For maintenance: puts the owner with those saved cells in the cache. NULL if they are damaged.
Owner *owner_from_cells(Core *core, OwnerName name, Slice cells);
int64_t owner_saved_generation(Slice cells);

// Adds the patch that makes the document, if it is a player's, forget its session.
void owner_forget_session(Patches *patches, Slice key, Slice cells);
// Adds the patch that ends the document's rights that have a time limit.
void owner_end_timed_rights(Patches *patches, Slice key, Slice cells);
// Takes only a player's session from the saved cells.
void owner_read_session(Owner *player, Slice cells);
// Whether a chest's saved cells say that it is public.
bool owner_is_saved_public(Slice cells);
// As far as can be told without a catalog.
bool owner_is_saved_soundly(Slice cells);
// Passes on all the units in an owner's saved cells. False if they are damaged.
bool owner_visit_saved(Slice cells, UnitsVisitor *visit, void *context);
// A scan's visitor, which counts the item whose key is the job's input.
void owner_count_item(StoreJob *job, Slice key, Slice cells);

#endif
