// A wipe takes out of the database's files every byte that the commits before it have replaced or
// deleted. It goes in slices, between which commits go on. Nothing of it is saved: one that is
// interrupted is run again from its start.
#ifndef COFFER_WIPING_H
#define COFFER_WIPING_H

#include "sqlite/opening.h"

// Runs a JOB_WIPE. The first slice begins a wipe, and one that fails ends it.
bool wiping_run_slice(SqliteStore *store, StoreJob *job);
// While this holds, a commit may only append to the journal.
bool wiping_needs_still_images(const SqliteStore *store);
void wiping_end(SqliteStore *store);

#endif
