// A repair under way, for the files that make it up.
#ifndef COFFER_REPAIRING_H
#define COFFER_REPAIRING_H

#include "repair.h"
#include "state.h"

// A document that is damaged, or that should be there and is not.
typedef struct {
    int64_t world;
    Buffer key;
    Buffer copy; // the backup's cells; empty if it has none
    // An owner's, by the ledger.
    Map units;   // by item
    Map serials; // by a serial u64 and then its item: what the records that are kept add up to
} Loss;

typedef struct {
    World world;
    int64_t number;
    bool is_sound;
} SurveyedWorld;

typedef struct {
    Edit edit;
    Repair *repair;
    Core *core; // which runs no job; it reads and writes owners

    Map losses;            // by world u16 and then key
    Map worlds;            // SurveyedWorld by number
    Map owners;            // that are sound, keyed as losses
    LIST(int64_t) serials; // in those owners, rising
    int64_t clock_ms;      // that the world clock is known to have reached
    Map given_serials;     // to owners that have been rebuilt
} Repairing;

// losses.c
// NULL unless it is known; the second adds it if need be.
Loss *loss_find(const Repairing *repairing, int64_t world, Slice key);
Loss *loss_add(Repairing *repairing, int64_t world, Slice key);
bool owner_is_sound(const Repairing *repairing, int64_t world, Slice key);
void owner_note_sound(Repairing *repairing, int64_t world, Slice key);
// For qsort, on int64_t.
int compare_numbers(const void *left, const void *right);
bool serial_is_in_use(const Repairing *repairing, int64_t serial);
// Reads the whole store. It sets damaged documents aside, and fills in all from `losses` on.
void losses_find(Repairing *repairing);
// Gives each loss the backup's copy.
void losses_fetch_copies(Repairing *repairing);
// Says what has become of it.
void loss_report(Repairing *repairing, const Loss *loss, const char *outcome);
void loss_destroy(void *entry);

// rebuild_world.c
void rebuild_world(Repairing *repairing, const Loss *loss);
// Brings each world's list of piles and the size of its ledger into line with what there is, and
// saves the worlds.
void worlds_recount_and_save(Repairing *repairing);
// The world with that number or, for 0, the first.
World *repairing_world(const Repairing *repairing, int64_t number);

// rebuild_owner.c
void rebuild_owner(Repairing *repairing, Loss *loss, OwnerName name);

// reconcile.c
// Reads what the ledger says of each lost owner. If it can be trusted, an owner that has something
// by the ledger and is not in the store is lost too.
void reconcile_read_holdings(Repairing *repairing, bool trusts_ledger);
// Changes balances and totals so that the ledger explains all that the slots hold.
void reconcile_ledger(Repairing *repairing);

#endif
