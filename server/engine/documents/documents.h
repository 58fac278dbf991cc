// The lowest layer as a whole: all that is saved, its live copies, and the way to the store.
// Nothing here knows of requests or connections.
#ifndef COFFER_DOCUMENTS_H
#define COFFER_DOCUMENTS_H

#include "common/context.h"

void documents_create(Engine *engine);
void documents_destroy(Engine *engine);

// Takes a job that the store has finished. A damaged document that it reports is saved again if it
// is in memory, and else waits for a repair.
void documents_job_done(Engine *engine, StoreJob *job);
// Saves all that has changed in one commit, unless one is under way. Call outside any request.
void documents_flush(Engine *engine);
bool documents_are_idle(const Engine *engine);

#endif
