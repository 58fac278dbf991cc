// Judges who may write what. It goes by what each node was given and has let go of, and not by the
// store's own holds.
#ifndef COFFER_HANDOVER_CUSTODY_H
#define COFFER_HANDOVER_CUSTODY_H

#include "database.h"

// How a world last came by a player whom another had.
typedef struct {
    int64_t at_ms;
    bool was_let_go; // or else the other was fenced off
} Arrival;

void custody_leased(const Tenure *tenure);
void custody_loaded(const Tenure *tenure, const StoreJob *job);
void custody_saving(const Tenure *tenure, const StoreJob *job);
// A core gets the result of a load.
void custody_heard(int world, const StoreJob *job);

Arrival custody_arrival(int world, int player);
// Whether the one world has found the player held by the other since then.
bool custody_was_found(int world, int player, int holder, int64_t since_ms);
void custody_free(void);

#endif
