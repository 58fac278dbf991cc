// The ledger's moves as text for people.
#ifndef COFFER_DRAWING_MOVES_H
#define COFFER_DRAWING_MOVES_H

#include "base/bytes.h"
#include "coffer.h"

// What differs between a move's units and what they were.
typedef struct {
    bool tags;
    bool data;
    bool binding;
} MoveChanges;

MoveChanges move_changes(const CofferMove *move);
bool is_same_party(CofferOwner a, CofferOwner b);

// The lead and then "@stash", or nothing for nobody.
void draw_party(Buffer *out, const char *lead, CofferOwner owner);
// "1 sword #7"
void draw_move_units(Buffer *out, const CofferMove *move);
// " ({wear=3}, bound to ann, data {...})", or nothing for free, plain units.
void draw_move_traits(Buffer *out, CofferStack units);
// "200 gold from mallory to @stash", or "1 bow #7 changed at ann ({wear=9}); was: {wear=3}"
void draw_move(Buffer *out, const CofferMove *move);

#endif
