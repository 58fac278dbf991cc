// The game's own keys. A request that succeeds under one leaves its answer in a document that any
// later session finds, so it runs once whoever sends it.
#ifndef COFFER_KEYS_H
#define COFFER_KEYS_H

#include "request.h"

// If the key is in use, it gives the request the first answer and marks it as repeated.
Reason key_recall(Request *request);
bool keys_have_room(Core *core);
// Saves the answer of a request that key_recall found to be new.
void key_keep(const Request *request);

#endif
