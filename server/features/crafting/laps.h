// Outputs that spoil into nothing make room for more, so crafting and spoiling can take turns for
// as long as the inputs last. After a while the owner goes round in **laps**: each leaves it as it
// was, but later, and with fewer inputs. Whole laps are skipped, so a year costs a few of them.
#ifndef COFFER_LAPS_H
#define COFFER_LAPS_H

#include "crafting/finishing.h"

// What the job's owner has the inputs for, as bits, once so many more crafts have taken theirs.
// Laps are alike only while that stays the same. 0 if they cannot be alike at all.
typedef uint64_t Choices(Txn *txn, const Job *job, int64_t crafts);

// Call when the job's craft is due, before the transaction has changed anything. If it skips laps,
// it takes their inputs and moves the transaction's time on, to where that craft is due again.
// Returns by how many crafts they shorten the job's order.
int64_t laps_skip(Finishing *finishing, const Job *job, Choices *choices);
// For an owner to which something else has happened than its own crafting and spoiling.
void laps_forget(Owner *owner);

#endif
