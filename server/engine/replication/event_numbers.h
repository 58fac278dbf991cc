// Events are numbered one after another, but for the numbers that a restore has skipped. 0 stands
// before the first.
#ifndef COFFER_EVENT_NUMBERS_H
#define COFFER_EVENT_NUMBERS_H

#include "documents/world.h"

// From the last event before a restore, in decimal, to the last number that it skipped.
extern const WorldList EVENT_GAPS_LIST;

bool event_has_happened(const World *world, int64_t number);
// The newest event; 0 if there has been none.
int64_t events_last(const World *world);
// The first number from that one on, or after it, that was not skipped.
int64_t event_from(const World *world, int64_t number);
int64_t event_after(const World *world, int64_t number);
int64_t events_count_after(const World *world, int64_t number);
int64_t events_count_kept(const World *world);
// For a restore: the next event gets a number above this one.
void events_skip_to(World *world, int64_t number);

#endif
