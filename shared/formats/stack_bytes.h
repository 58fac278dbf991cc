// A stack as bytes that hold under any catalog, for saves and for the state hash. The protocol's
// specification describes them.
#ifndef COFFER_STACK_BYTES_H
#define COFFER_STACK_BYTES_H

#include "slots/queries.h"

void stack_encode(Buffer *out, Stack stack);
// Returns false for bytes that make no sense. Either way the caller releases the stack.
bool stack_decode(Reader *reader, Catalog *catalog, Stack *stack);

typedef void UnitsVisitor(void *context, Slice item, int64_t count);

// Passes on the stack and each one inside it, without a catalog. False for damaged bytes.
bool stack_visit_encoded(Slice bytes, UnitsVisitor *visit, void *context);

// Likewise each name that one is bound to. It lies within those bytes, behind its size u8.
void stack_visit_encoded_bindings(Slice bytes, void (*visit)(void *context, Slice name),
                                  void *context);

// The same stacks under another catalog, and in that layout of it.
Inventory *inventory_rebase(const Inventory *inventory, Catalog *catalog, const Layout *layout);

#endif
