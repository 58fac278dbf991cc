// Things in the order of their times: a binary heap. Nothing is ever taken out of its middle, so
// its user must know an entry that is out of date when it comes up, and refill it when it has
// grown.
#ifndef COFFER_TIME_QUEUE_H
#define COFFER_TIME_QUEUE_H

#include "common/context.h"

// A saved timer, or an owner that will fall due.
typedef struct {
    int64_t try_at_ms;
    uint64_t order;
    int64_t due_ms;
    const TimerType *type; // a timer's
    OwnerKind kind;        // an owner's
    char name[NAME_BYTES_MAX + 1];
} Timer;

// All zeros is empty.
typedef struct {
    LIST(Timer) heap;
    uint64_t added;   // ever
    size_t refill_at; // entries
    size_t slack;     // more that it may grow by, if a refill costs more than its entries
} TimeQueue;

// For an attachment that is one.
void time_queue_release(void *queue);

// Adds a new entry with that name, to be tried when it is due.
void time_queue_add(TimeQueue *queue, Timer timer, Slice name);
// Adds one as it is.
void time_queue_push(TimeQueue *queue, Timer timer);
bool time_queue_has_due(const TimeQueue *queue, int64_t now_ms);
// Takes the earliest, if its time has come.
bool time_queue_take(TimeQueue *queue, int64_t now_ms, Timer *timer);

// Whether it has doubled since it was last filled. Refilling it then keeps old entries from piling
// up, and costs little for each.
bool time_queue_needs_refill(const TimeQueue *queue);
// Empties it, and lets `fill` add the entries that still count.
void time_queue_refill(TimeQueue *queue, void (*fill)(Engine *, TimeQueue *), Engine *engine);

#endif
