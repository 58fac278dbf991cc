// A stack as bytes that hold under any catalog, for saves and for the state hash. The protocol's
// specification describes them.
#ifndef COFFER_STACK_BYTES_H
#define COFFER_STACK_BYTES_H

#include "survey.h"

void stack_encode(Buffer *out, Stack stack);
// Returns false for bytes that make no sense. Either way the caller releases the stack.
bool stack_decode(Reader *reader, Catalog *catalog, Stack *stack);
// The units of the item with that key, inside bags too. It needs no catalog.
int64_t stack_count_encoded(Reader *reader, Slice key);

// The same stacks under another catalog, and in that layout of it.
Inventory *inventory_rebase(const Inventory *inventory, Catalog *catalog, const Layout *layout);

#endif
