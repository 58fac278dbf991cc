// A letter to all players is not refused by a full mailbox. It queues there behind the others, and
// is listed once enough of those have been claimed. It is of new units, in stacks of a given size.
#ifndef COFFER_MAIL_QUEUE_H
#define COFFER_MAIL_QUEUE_H

#include "documents/owner.h"

// With its queue, a mailbox holds a few times what it lists, and no more.
bool queue_has_room(Owner *mailbox, Stack units, int64_t stack_size);
// The first writes the stacks to the open transaction. Call the second just before its commit.
void queue_stage_letter(Engine *engine, Owner *mailbox, Stack units, int64_t stack_size);
void queue_add_letter(Engine *engine, Owner *mailbox, Slice text, int64_t seconds);

// Appends the sections that list the oldest letters, as far as they are within a mailbox's limits.
// Returns how many queue behind those. Expired letters are neither.
int64_t queue_put_listed(const Engine *engine, Buffer *out, Owner *mailbox);

#endif
