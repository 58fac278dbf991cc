// What each player has withdrawn from a chest under a quota, in the period that is running. Counts
// are saved with the chest, apart from the rights, so that giving a right again changes none.
#ifndef COFFER_QUOTA_COUNTS_H
#define COFFER_QUOTA_COUNTS_H

#include "documents/owner.h"

typedef struct {
    int64_t until_ms;
    int64_t units;
    int64_t generation; // of the player's name; see names.h
} QuotaCount;

extern const OwnerCells QUOTA_COUNT_CELLS[];

// The container is empty for the whole chest's count. All zeros if none is running.
QuotaCount quota_count_find(const Engine *engine, const Owner *chest, const Owner *player,
                            Slice container);
// For an effect. If none is running, it begins one of that many seconds.
void quota_count_add(Engine *engine, Owner *chest, const Owner *player, Slice container,
                     int64_t units, int64_t period);

// For an erasure, on a chest's saved cells and in memory.
typedef bool QuotaCountTest(const void *context, Slice player, int64_t generation);
bool quota_counts_have_saved(Slice cells, QuotaCountTest *test, const void *context);
void quota_counts_forget_each(Engine *engine, Owner *chest, QuotaCountTest *test,
                              const void *context);

// For a repair: adds the patches that end the counts of a saved document.
void quota_counts_end_saved(Patches *patches, Slice key, Slice cells);

#endif
