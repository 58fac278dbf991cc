// What owners gained and lost, and the moves from one to another that explain it.
#ifndef COFFER_LINES_H
#define COFFER_LINES_H

#include "proto/codec.h"
#include "slots/stack.h"

// Its slices are borrowed. An owner without a name is nowhere.
typedef struct {
    OwnerName owner;
    Slice item;
    int64_t serial;
    int64_t change;
} Line;

typedef LIST(Line) Lines;
typedef LIST(WireMoved) Moves;

int owners_compare(OwnerName a, OwnerName b);

// Adds the stack and its contents, `sign` times.
void lines_add_stack(Lines *lines, OwnerName owner, Stack stack, int64_t sign);
// Adds the move's two ends, but for nowhere, `sign` times.
void lines_add_move(Lines *lines, const WireMoved *move, int64_t sign);
// Adds the moves with that net effect, by item and serial, and empties the lines.
void lines_pair(Lines *lines, Moves *moves);

void moves_put(Buffer *out, const Moves *moves);

#endif
