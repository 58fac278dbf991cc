// Players, chests and mailboxes: whatever has an inventory, and the document that it is saved as.
// An owner with a cell that nobody can read is damaged, and does not load.
#ifndef COFFER_OWNER_H
#define COFFER_OWNER_H

#include "documents/cache.h"
#include "formats/stack_bytes.h"

#define PLAYER_PREFIX "player/"
#define CHEST_PREFIX "chest/"
#define MAILBOX_PREFIX "mailbox/"

typedef struct NameRecord NameRecord;

// What the open transaction does to an owner, apart from its slots. Only transaction.c sets these.
typedef struct {
    bool is_listed;
    bool is_new;
    bool is_destroyed;
    bool is_counted_as_gone;       // by the conservation check of an earlier step
    bool keeps_layout;             // its name, when the replacement comes
    char *old_own_name;            // if it has a new one, which the rules must see at once
    Inventory *replacement;        // for the whole inventory
    const NameRecord *name_record; // of a player who is about to be made
} Staged;

// Only schedule.c sets these.
typedef struct {
    int64_t due_ms;        // of its earliest process
    int64_t changed_at_ms; // by the last commit since it was loaded, or as a feature has saved it
    bool is_known;         // the first of those
    bool is_queued;
    bool is_wanted;
} Schedule;

struct Owner {
    Cached cached;
    Inventory *inventory;            // NULL while there is no such owner
    char layout[NAME_BYTES_MAX + 1]; // which the catalog may lack for now; empty for a plain chest
    int64_t generation;              // of a player's name; see names.h
    int64_t last_container;          // a mailbox's containers are numbered
    bool is_public;                  // a chest's
    Staged staged;
    Schedule schedule;
    Attachments attachments; // until it is dropped from memory, or erased
};

typedef LIST(Owner *) Owners;

static inline OwnerName player_named(Slice name) {
    return (OwnerName){OWNER_PLAYER, name};
}

static inline OwnerName chest_named(Slice name) {
    return (OwnerName){OWNER_CHEST, name};
}

static inline OwnerName mailbox_of(Slice name) {
    return (OwnerName){OWNER_MAILBOX, name};
}

// As cache_get, and it also waits for the owner to catch up with the clock. The owner need not
// exist.
Reason owner_get(Engine *engine, Waiter *waiter, OwnerName name, Owner **owner);
// The same for a name that was never used, so that there is seldom anything to wait for.
Reason owner_get_unused(Engine *engine, Waiter *waiter, OwnerName name, Owner **owner);
// NULL unless it is in memory, in any state.
Owner *owner_find(const Engine *engine, OwnerName name);
// NULL if the entry is something else.
Owner *owner_of(Cached *cached);

void owner_key(Buffer *out, OwnerName name);
// False for the key of any other document.
bool owner_of_key(Slice key, OwnerName *name);
OwnerName owner_name(const Owner *owner);
OwnerKind owner_kind(const Owner *owner);
const Layout *owner_layout(const Owner *owner, const Catalog *catalog);
bool owner_is_damaged(const Engine *engine, OwnerName name);

// Gives the owner an inventory, which exists only in memory until the owner is changed.
void owner_set_inventory(Engine *engine, Owner *owner, Inventory *inventory);
// Forgets the owner, in memory and in the store.
void owner_erase(Engine *engine, Owner *owner);

// Replaces the saved document with what is in memory.
void owner_save_whole(Engine *engine, Owner *owner);
// Each saves one part of an owner.
void owner_save_generation(Engine *engine, Owner *player);
void owner_save_own_name(Engine *engine, Owner *owner);
void owner_save_header(Engine *engine, Owner *owner);
void owner_save_slot(Engine *engine, Owner *owner, SlotRef ref, Stack stack);
// One of a module's OwnerCells. An empty value deletes it.
void owner_save_cell(Engine *engine, Owner *owner, const char *prefix, Cell cell);

// For maintenance: puts the owner with those saved cells in the cache. NULL if they are damaged.
Owner *owner_from_cells(Engine *engine, OwnerName name, Slice cells);

// These read saved cells, and need no engine.
int64_t owner_saved_generation(Slice cells);
bool owner_is_saved_public(Slice cells);
Slice owner_saved_own_name(Slice cells);
bool owner_next_saved_stack(Reader *cells, Slice *stack);
// As far as can be told without a catalog.
bool owner_is_saved_soundly(Slice cells);
// Passes on all the units in them. False if they are damaged.
bool owner_visit_saved(Slice cells, UnitsVisitor *visit, void *context);
// A scan's visitor, which counts an item. The job's input is from catalog_put_all_keys.
void owner_count_item(StoreJob *job, Slice key, Slice cells);

#endif
