// Chests that craft by themselves. The inputs stay in their slots until a craft finishes, so all
// that is saved is which recipe is under way, and from when to when.
#ifndef COFFER_FURNACE_H
#define COFFER_FURNACE_H

#include "dispatch/request.h"

// The two halves of a Process, for any chest.
int64_t furnace_due_ms(const Engine *engine, const Owner *chest);
Reason furnace_run(Request *request, Owner *chest, int64_t until_ms);
// After a commit: ends a craft that can no longer run, and begins the first that can.
void furnace_review(Engine *engine, Owner *chest);

#endif
