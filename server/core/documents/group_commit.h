// Group commit. Patches and messages collect in the open group while the one before it is saved.
// A group's messages leave only when it and all before it are saved, so nobody sees unsaved state.
#ifndef COFFER_GROUP_COMMIT_H
#define COFFER_GROUP_COMMIT_H

#include "cache.h"

typedef struct {
    LinkId link;
    size_t size;        // of its message in the group's `messages`; 0 for a close
    Reason close;       // why, if it is one
    int64_t arrived_us; // when the request that it answers did, or -1
} Output;

typedef struct {
    Patches patches;
    Buffer messages;
    LIST(Output) outputs;
    LIST(StoreJob *) reads; // to follow its commit
} Group;

typedef struct {
    Group open;
    Group saving;
    LIST(Cached *) unsaved; // each is pinned
    bool is_saving;
    int64_t saving_since_us;
} Groups;

// Sets a cell to the bytes in `core->cell`, and empties those.
void group_save_cell(Core *core, Slice key, Slice name);
void group_erase(Core *core, Slice key);
// The same two for a document that changes often, which must then use no others. Of all that one
// group does to a cell, only the last is saved.
void group_save_cell_of(Core *core, Cached *document, Slice name);
void group_erase_cached(Core *core, Cached *document);
// Takes a load or a scan, which will see all that the core has changed so far.
void group_read(Core *core, StoreJob *job);

// Saves the open group, unless one is being saved.
void group_flush(Core *core);
// For maintenance, whose core runs no job: moves all that the open group would save.
void group_take_patches(Core *core, Patches *out);
void group_saved(Core *core);
bool groups_are_idle(const Groups *groups);
void groups_free(Groups *groups);

#endif
