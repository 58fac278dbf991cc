// A store that runs its jobs one at a time, slowly. A commit is on it only once it is synced.
#ifndef COFFER_SIM_DISK_H
#define COFFER_SIM_DISK_H

#include "store/store.h"
#include "world.h"

Disk *disk_create(World *world);
void disk_destroy(Disk *disk);

void disk_submit(Disk *disk, StoreJob *job);
bool disk_is_idle(const Disk *disk);
bool disk_is_due(const Disk *disk);
// Hands over the job that is under way, not yet run; NULL if there is none.
StoreJob *disk_take_job(Disk *disk);
void disk_run(Disk *disk, StoreJob *job);
// Loses all that is not synced.
void disk_drop_jobs(Disk *disk);

// Has the judge compare what is saved with the model.
void disk_audit(Disk *disk);
// Has the product's own audit recount it.
void disk_audit_ledger(Disk *disk);

#endif
