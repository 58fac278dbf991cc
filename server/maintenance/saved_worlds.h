// The lists of every world in a store, for whoever has no engine.
#ifndef COFFER_SAVED_WORLDS_H
#define COFFER_SAVED_WORLDS_H

#include "documents/world.h"

typedef LIST(World) SavedWorlds;

// Their counters are not read. A world that is damaged is left out, and sets `has_damage`.
bool saved_worlds_read(Store *store, SavedWorlds *worlds, bool *has_damage, Problem *problem);
void saved_worlds_free(SavedWorlds *worlds);

#endif
