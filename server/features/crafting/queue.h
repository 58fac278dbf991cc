// A player's queue of timed crafts, as time and other requests act on it. The held slots are the
// truth: whatever changes them need not know of the orders, which are brought into line afterwards.
#ifndef COFFER_CRAFTING_QUEUE_H
#define COFFER_CRAFTING_QUEUE_H

#include "dispatch/request.h"

// The two halves of a Process.
int64_t queue_due_ms(const Engine *engine, const Owner *player);
Reason queue_run(Request *request, Owner *player, int64_t until_ms);
// After a commit: drops and cancels orders by what they hold, and works out what is due when.
void queue_review(Engine *engine, Owner *player);

// When its last craft is due to end; 0 if it is cancelled.
int64_t order_last_ends_ms(const Order *order);
void order_cancel(Order *order);

#endif
