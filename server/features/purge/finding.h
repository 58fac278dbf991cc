// A scan for the next documents that have an erased player's name. All the reading is done on the
// lane's thread.
#ifndef COFFER_FINDING_H
#define COFFER_FINDING_H

#include "purge/cleaner.h"

// A job must own all that its visitor touches, so this is its `result`, with its own erasures.
typedef struct {
    Erasures erasures;
    int64_t world;
    Features features;
    const Cleaner *cleaner;
} Search;

void search_destroy(void *search);

// The job takes the search. `first` is the least key that it is to look at.
StoreJob *finding_create(Search *search, Slice first);
// Appends a cell for each document that the job has found, with its key and its size u32. Returns
// whether there may be more, and then sets where they start.
bool finding_read(const StoreJob *job, Buffer *found, Buffer *next_first);

#endif
