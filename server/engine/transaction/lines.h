// What owners gained and lost, and the moves from one to another that explain it. The manual's page
// on the ledger has the rules by which the two are matched.
#ifndef COFFER_LINES_H
#define COFFER_LINES_H

#include "formats/moved.h"

typedef struct {
    OwnerName owner; // borrowed
    Stack units;     // their item, serial and details; it holds a reference
    int64_t change;
    bool is_single; // the serial names one unit that does not stack
    int stacks;     // gained less lost, so below 0 if none has the serial afterwards
} Line;

typedef LIST(Line) Lines;
typedef LIST(Move) Moves;

int owners_compare(OwnerName a, OwnerName b);

// It takes a reference of its own. A line whose owner has no name is left out.
void lines_add(Lines *lines, Line line);
// Adds the stack and its contents, as they were before (`sign` -1) or are afterwards (1).
void lines_add_stack(Lines *lines, OwnerName owner, Stack stack, int64_t sign);
// Sets each owner's losses against their own gains of units with equal details, whatever the
// serials.
void lines_cancel_alike(Lines *lines);
// Adds the moves with that net effect, and empties the lines.
void lines_pair(Lines *lines, bool keeps_wear, Moves *moves);
void lines_clear(Lines *lines);

// By item, serial, source and destination.
void moves_sort(Moves *moves);
void moves_clear(Moves *moves);

#endif
