// The game's own keys. A request that succeeds under one leaves its answer in a document that any
// later session finds, so it runs once whoever sends it.
#ifndef COFFER_KEYS_H
#define COFFER_KEYS_H

#include "request.h"

#define KEY_PREFIX "key/"

// If the key is in use, it gives the request the first answer and marks it as repeated.
Reason key_recall(Request *request);
bool keys_have_room(Core *core);
// Saves the answer of a request that key_recall found to be new.
void key_keep(const Request *request);

// For maintenance. The second stands in for a key whose answer is lost: whatever is sent under it
// is refused, for as long as a new key lasts.
bool key_is_sound(Slice cells);
void key_put_spent(Patches *patches, Slice key, int64_t clock_ms);
// A time that the world clock had reached when a sound key was used.
int64_t key_earliest_use_ms(Slice cells);

#endif
