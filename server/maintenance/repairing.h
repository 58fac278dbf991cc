// A repair under way, for the files that make it up.
#ifndef COFFER_REPAIRING_H
#define COFFER_REPAIRING_H

#include "documents/owner.h"
#include "documents/world.h"
#include "history/balances.h"
#include "maintenance/audit.h"
#include "maintenance/erased.h"
#include "maintenance/repair.h"
#include "wiring/features.h"

// Units with a serial or details, as the records have them for one owner.
typedef struct {
    int64_t net;      // what they add up to
    RecordId last;    // the last that gave the owner such units, if one is kept
    int64_t world;    // that record's
    Stack units;      // as it has them; holds a reference
    bool is_detailed; // else it says nothing of their details
} Recorded;

// A document that is damaged, or that should be there and is not.
typedef struct {
    int64_t world;
    Buffer key;
    Buffer copy; // the backup's cells; empty if it has none

    // An owner's.
    bool is_partial;   // it can be read, and lacks only some stacks
    bool is_uncertain; // the ledger has lost something of it too
    Map units;         // that are due, by item
    Map recorded;      // see loss_recorded
} Loss;

typedef struct {
    World world;
    int64_t number;
    bool is_sound;
    int64_t record_bytes;        // in its sound pages
    int64_t last_undo;           // the number of the last such record there
    int64_t last_undo_in_backup; // likewise
} FoundWorld;

typedef struct {
    Edit edit;
    Repair *repair;
    Engine *engine; // which runs no job; it reads and writes owners

    Map losses;            // by world u16 and then key
    Map present;           // the sound owners, events and outlines, keyed likewise
    Map worlds;            // FoundWorld by number
    LIST(int64_t) serials; // in the sound owners, rising
    int64_t clock_ms;      // that the world clock is known to have reached
    bool has_lost_world;   // and with it the totals of what was made and destroyed

    Erased erased;
    bool has_lost_records;
    Map given_serials; // to owners that have been rebuilt
} Repairing;

// losses.c
// NULL unless it is known; the second adds it if need be.
Loss *loss_find(const Repairing *repairing, int64_t world, Slice key);
Loss *loss_add(Repairing *repairing, int64_t world, Slice key);
// Finds or adds the entry of a single item, by its serial; or of units that stack, by their
// details.
Recorded *loss_recorded(Loss *loss, Stack units, bool is_single);
void loss_destroy(void *entry);
bool is_present(const Repairing *repairing, int64_t world, Slice key);
void note_present(Repairing *repairing, int64_t world, Slice key);
// Tells the operator what has become of a document, or of an item.
PRINTF_LIKE(3) void repair_report(Repairing *repairing, Slice subject, const char *format, ...);
// Fails the repair, unless the operator accepts a loss. The line says what would be lost.
PRINTF_LIKE(2) void repair_refuse_loss(Repairing *repairing, const char *format, ...);

// find_losses.c
// Reads the whole store. It sets damaged documents aside, and fills in the second group above.
void losses_find(Repairing *repairing);
// Gives each loss the backup's copy.
void losses_find_copies(Repairing *repairing);
bool serial_is_in_use(const Repairing *repairing, int64_t serial);
// For qsort, on int64_t.
int compare_numbers(const void *left, const void *right);

// replace.c
// Puts something in the place of each loss that is no owner and no world, and saves.
void replace_small_documents(Repairing *repairing);

// rebuild_world.c
void rebuild_world(Repairing *repairing, const Loss *loss);
// Brings each world's lists of piles and mailings, and the size of its ledger into line with what
// there is, and saves the worlds.
void worlds_recount_and_save(Repairing *repairing);
// The world with that number or, for 0, the first.
World *repairing_world(const Repairing *repairing, int64_t number);

// keep_erased.c
// Fills in `erased`, and adds a note for each player of the backup's who has been erased since.
void keep_erased(Repairing *repairing);

// holdings.c
// Works out what is due to each lost owner. One that has less than the ledger says is lost too.
void holdings_find(Repairing *repairing);

// rebuild_owner.c
void rebuild_owner(Repairing *repairing, Loss *loss, OwnerName name);

// reconcile.c
void repair_audit(Repairing *repairing, void (*found)(void *, const Difference *), void *context);
// `units` is by world u16 and a balance's key, and then by item. It is changed, and does not save.
void add_to_balances(Edit *edit, Map *units);
// Changes balances and totals so that the ledger explains all that the slots hold.
void reconcile_ledger(Repairing *repairing);

#endif
