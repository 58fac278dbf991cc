// The documents that only say where others are, and so can be made again from those. Each call
// saves.
#ifndef COFFER_INDEXES_H
#define COFFER_INDEXES_H

#include "maintenance/edit.h"

// Lists every player in the record of their name, and makes the directory have just them. No
// entry of that may be damaged.
void index_players(Edit *edit);
// Gives every record of the ledger a span. Its age is taken from its date, on a world clock that
// stands at `clock_ms`; a date beyond that counts as now. It then makes the whole index anew.
void index_ledger(Edit *edit, int64_t clock_ms);

#endif
