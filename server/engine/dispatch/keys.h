// The game's own keys. A request that succeeds under one leaves its answer in a document that any
// later session finds, so it runs once whoever sends it. Anything else under that key is refused.
// Support has keys of its own, so that it can neither use up an order's key nor read its answer.
#ifndef COFFER_KEYS_H
#define COFFER_KEYS_H

#include "dispatch/request.h"

#define KEY_PREFIX "key/"

// From a day's number, in decimal, to how many keys lapse as it begins.
extern const WorldList KEY_DAYS_LIST;

// If the key is in use, it gives the request the first answer and marks it as repeated.
Reason key_recall(Request *request);
Reason key_check_room(Request *request);
// Saves the answer of a request that key_recall found to be new.
void key_keep(const Request *request);

// What follows a key's answer, and when that was given.
typedef struct {
    Slice attached;
    int64_t world; // 0 if that is not known
    int64_t transaction;
} KeyAnswer;

KeyAnswer key_saved_answer(Slice cells);
// As cache_get. The second is for one that the first has just given.
Reason key_get_answer(Engine *engine, Waiter *waiter, Slice name, KeyAnswer *answer);
void key_replace_attached(Engine *engine, Slice name, Slice attached);

// For maintenance. The second stands in for a key whose answer is lost: whatever is sent under it
// is refused, for as long as a new key lasts.
bool key_is_sound(Slice key, Slice cells);
void key_put_spent(Patches *patches, Slice key, int64_t clock_ms);
// A time that the world clock had reached when a sound key was used.
int64_t key_earliest_use_ms(Slice cells);

#endif
