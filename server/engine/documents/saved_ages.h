// The ages in a slot's cell: the entries of formats/ages.h, from the stack's end to the cell's.
#ifndef COFFER_SAVED_AGES_H
#define COFFER_SAVED_AGES_H

#include "formats/ages.h"

void saved_ages_put(Buffer *out, Stack stack);
// As ages_unpack, but for bytes that may be damaged.
bool saved_ages_read(Slice bytes, Stack *stack);

#endif
