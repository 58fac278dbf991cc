// A slow store, whose three lanes run side by side. A commit is on it only once it is synced. A
// read sees it as it is at some moment before the read returns.
#ifndef COFFER_SIM_DISK_H
#define COFFER_SIM_DISK_H

#include "store/store.h"
#include "world.h"

Disk *disk_create(World *world);
void disk_destroy(Disk *disk);

void disk_submit(Disk *disk, StoreJob *job);
bool disk_is_idle(const Disk *disk);
// Hands over a job whose time is up, or NULL. A read has been run, and a commit has not.
StoreJob *disk_take_due(Disk *disk);
// Hands over the commit that is under way, or NULL.
StoreJob *disk_take_commit(Disk *disk);
void disk_run(Disk *disk, StoreJob *job);
// Loses all that is not synced.
void disk_drop_jobs(Disk *disk);

// Has the judge compare what is saved with the model.
void disk_audit(Disk *disk);
// Has the product's own audit recount it.
void disk_audit_ledger(Disk *disk);

#endif
