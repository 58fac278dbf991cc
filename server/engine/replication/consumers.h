// The consumers of events, and how far each has come. Events that a consumer has yet to confirm use
// up a quota, and requests are refused when that is full. A lossy consumer uses none: it misses the
// oldest.
#ifndef COFFER_CONSUMERS_H
#define COFFER_CONSUMERS_H

#include "common/context.h"
#include "common/shares.h"

// From a consumer's name to the last event that it has confirmed; and the names of the lossy ones.
extern const WorldList CONSUMERS_LIST;
extern const WorldList LOSSY_CONSUMERS_LIST;

bool consumer_exists(const Engine *engine, Slice consumer);
// Whether it exists, or one more may be made.
bool consumers_have_room(const Engine *engine, Slice consumer);
// Does nothing if it exists.
void consumer_make(Engine *engine, Slice consumer);
// The last event that the consumer has confirmed or missed, or would have if it were made now.
int64_t consumer_confirmed(const Engine *engine, Slice consumer);
// It makes the consumer if need be. A negative number forgets it.
void consumer_set_confirmed(Engine *engine, Slice consumer, int64_t number);
void consumer_set_lossy(Engine *engine, Slice consumer, bool is_lossy);

// The events after the first are kept while there is room, and those after the second in any case.
// With no consumer, the first is 0. With none but lossy ones, the second is INT64_MAX.
int64_t consumers_want_after(const Engine *engine);
int64_t consumers_need_after(const Engine *engine);

// For a new event. `player` may be empty.
void consumers_note_event(Engine *engine, int64_t number, Slice player);
// Returns false if no consumer needs events, so that there is always room.
bool consumers_quota(Engine *engine, Quota *quota, const Shares **shares);

// Brings the metrics up to date, and names a consumer in the log at each tenth of the quota it
// uses.
void consumers_report(Engine *engine);

#endif
