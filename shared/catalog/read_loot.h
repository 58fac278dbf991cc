// The part of reading a catalog that only a server does. Clients reach none of it, so it adds
// nothing to their size.
#ifndef COFFER_READ_LOOT_H
#define COFFER_READ_LOOT_H

#include "catalog/entry.h"

typedef struct LootReader {
    void (*read_table)(Entry *entry);
    // Notes any table that an entry of another kind names, which must turn out to exist.
    void (*read_mention)(Entry *entry);
    void (*finish)(Parse *parse); // after all entries
} LootReader;

extern const LootReader LOOT_READER;

#endif
