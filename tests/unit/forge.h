// For tests of timed crafts: a world in memory with the player ann, and a game that follows the
// public chest "oven", whose layout is "furnace". Catalogs are written with ' in place of ".
#ifndef COFFER_FORGE_H
#define COFFER_FORGE_H

#include "cmocka_all.h"
#include "documents/world.h"
#include "memory_world.h"

enum { HOUR = 3600, YEAR = 365 * 24 * HOUR };

typedef struct {
    MemoryWorld *world;
    CofferClient *game;
    CofferClient *ann;
} Forge;

Catalog *parse_quoted(const char *quoted, Faults *faults);
Catalog *parse_sound(const char *quoted);
Forge open_forge_with(const char *catalog, unsigned update_choices);

const CofferInventory *oven_of(const Forge *forge);
const CofferInventory *ann_of(const Forge *forge);
int64_t count_in(const CofferClient *client, const CofferInventory *inventory, const char *item);
int64_t records_of(const Forge *forge);

// Returns once both owners have caught up.
void advance(const Forge *forge, int64_t seconds);
// Their ovens and their players have the same stacks, ages and orders.
void assert_alike(const Forge forges[2]);

#endif
