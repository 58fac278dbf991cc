// One move of the ledger, and the section that it is saved and sent as.
#ifndef COFFER_MOVED_H
#define COFFER_MOVED_H

#include "formats/stack_bytes.h"

// The names are borrowed, and an owner without one is nowhere. The two stacks have the same item
// and count, which may be more than a slot holds. Each holds a reference.
typedef struct {
    OwnerName from;
    OwnerName to;
    Stack before; // the units as they left
    Stack after;  // and as they arrived. What is made or destroyed is the same in both.
    SerialNaming naming;
    Age age; // with which destroyed units are restored
} Move;

// Of a bag's contents, it keeps only those of one that is destroyed: they have moves of their own.
void move_put(Buffer *out, const Move *move);
// Tags or contents that make no sense are left out.
Move move_read(Catalog *catalog, const WireMoved *moved);
void move_release(Move move);

#endif
