// Makes a copy from the past fit to serve. Clients and games have seen what came after it: sessions
// must not resume, and no serial, pile, record or event may get a number that was given out then.
#ifndef COFFER_RESTORE_H
#define COFFER_RESTORE_H

#include "documents/world.h"
#include "maintenance/edit.h"

typedef struct {
    Reporter reporter;
    uint32_t random;
    Map reached; // Counters by world: what the store that is replaced had come to, if that is known
} Restore;

// Reads `reached`, as far as the store is sound.
void restore_note_replaced(Restore *restore, Store *replaced);
// It also upgrades. It borrows the restore.
Editor restore_editor(Restore *restore);
void restore_free(Restore *restore);

// Moves the world's counters past any number that it can have given out. `reached` may be NULL.
void restore_skip_counters(World *world, int64_t number, const Counters *reached, uint32_t random);

#endif
