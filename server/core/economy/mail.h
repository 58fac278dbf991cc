// A mailbox is an owner of its own, so that mail needs nothing of its player. Each letter's stacks
// are a container without slots, which can only drain.
#ifndef COFFER_MAIL_H
#define COFFER_MAIL_H

#include "handling.h"

// Puts the stacks, each as it is, in a new letter from whoever made the request. Gives its number
// as the answer's value.
Reason mail_post(Request *request, Slice player, Slice text, const Stack *stacks, size_t count);
// The same for new units, in full stacks.
Reason mail_post_units(Request *request, Slice player, Slice text, Stack units);

// Sends each letter of the mailbox back to the player who wrote it, if they still exist.
Reason mail_return_all(Request *request, Owner *mailbox);

// For a repair: a new letter of the game's, in memory and outside any request.
Container *mail_add_letter(Owner *mailbox, Slice text, int64_t unix_ms);

// Tells the player of a new letter. False if they are not connected here.
bool mail_announce(const Core *core, Slice name, Slice sender);
// NULL if there is no such letter.
Container *mail_letter(const Owner *mailbox, int64_t number);
// Call when the mailbox's slots have changed.
void mail_drop_empty_letters(Core *core, Owner *mailbox);

#endif
