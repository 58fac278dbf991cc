// The one queue of things that are to happen at a time on the world clock. A timer has a type and a
// name, and is saved with the commit that sets it. It fires as a request of the server's own, at
// its time or soon after, and goes with that request's commit. So it fires once, whatever crashes.
#ifndef COFFER_TIMERS_H
#define COFFER_TIMERS_H

#include "documents/time_queue.h"

// These two replace any timer of that type and name. Call them from an effect or a hook.
void timer_set(Engine *engine, const TimerType *type, Slice name, int64_t due_ms);
void timer_cancel(Engine *engine, const TimerType *type, Slice name);
// -1 if there is no such timer.
int64_t timer_due_ms(const Engine *engine, const TimerType *type, Slice name);
int64_t timers_count(const Engine *engine, const TimerType *type);

// Queues the saved timers, once the world is read.
void timers_load(Engine *engine);
// Whether any waits for a try now.
bool timers_are_due(Engine *engine);
// Takes the earliest off the queue, if its time has come. It stays saved until it is cancelled.
bool timers_take_due(Engine *engine, Timer *timer);
// For one that could not fire: in its old place, or behind all that are due.
void timers_put_back(Engine *engine, Timer timer);
void timers_retry_later(Engine *engine, Timer timer, int64_t wait_ms);

#endif
