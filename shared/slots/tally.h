// How many of each item a container holds, in O(1).
#ifndef COFFER_TALLY_H
#define COFFER_TALLY_H

#include "catalog/catalog.h"

typedef struct {
    const Item *item;
    int64_t total;
} TallyLine;

// An open-addressed table of 16 bytes a line, since every container has one. All zeros is empty.
// `lines` may be walked: those with a total other than zero count.
typedef struct {
    TallyLine *lines;
    uint32_t room;
    uint32_t used;
} Tally;

int64_t tally_get(const Tally *tally, const Item *item);
void tally_add(Tally *tally, const Item *item, int64_t change);
// Empties it, and keeps the room of a small one.
void tally_clear(Tally *tally);
void tally_free(Tally *tally);

#endif
