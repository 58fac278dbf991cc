// The check that a transaction neither makes nor loses units by mistake. It adds up what each step
// did to each item, over all owners. Moving comes to nothing; anything else needs the step's leave.
#ifndef COFFER_CONSERVATION_H
#define COFFER_CONSERVATION_H

#include "slots/queries.h"

// All zeros is a fresh one.
typedef struct {
    size_t checked; // the transaction's writes before this one have been counted
    Tally net;      // of the step at hand
    Tally may_make; // by item
    bool may_make_any;
    int64_t changed_stacks; // by all steps so far, by conservation_size_of
} Conservation;

// For units that come or go in any other way than by a write. A stack counts with its contents.
void conservation_count_stack(Conservation *conservation, Stack stack, int64_t sign);
// What writing it counts as: itself, each stack inside it, and one more for each 2 KiB of data.
int64_t conservation_size_of(Stack stack);
// Takes new units out of the sum, since they have a cause of their own.
void conservation_excuse(Conservation *conservation, Amount made);

// Ends the step, which has those traits of the schema. If it fails, `fault` has an item and the
// units too many, or with a minus too few.
bool conservation_end_step(Conservation *conservation, const Txn *txn, unsigned traits,
                           Amount *fault);
// For the next transaction.
void conservation_reset(Conservation *conservation);
void conservation_free(Conservation *conservation);

#endif
