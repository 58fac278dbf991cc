// Tab completion at the prompt, from the table of forms and what the client knows.
#ifndef COFFER_COMPLETION_H
#define COFFER_COMPLETION_H

#include "language/words.h"
#include "stage/stage.h"

// For the word that `typed` ends in: what all its possible endings share, and the words themselves.
void completion_find(const Actor *actor, Slice typed, Buffer *addition, Buffer *choices);

#endif
