// Group commit. Patches and messages collect in the open batch while the one before it is saved.
// A batch's messages leave only when it and all before it are saved, so nobody sees unsaved state.
#ifndef COFFER_BATCH_H
#define COFFER_BATCH_H

#include "cache.h"

typedef struct {
    LinkId link;
    size_t size;        // of its message in the batch's `messages`; 0 for a close
    Reason close;       // why, if it is one
    int64_t arrived_us; // when the request that it answers did, or -1
} Output;

typedef struct {
    Patches patches;
    Buffer messages;
    LIST(Output) outputs;
    LIST(StoreJob *) reads; // to follow its commit
} Batch;

typedef struct {
    Batch open;
    Batch saving;
    LIST(Cached *) unsaved; // each is held
    bool is_saving;
    int64_t saving_since_us;
} Batches;

// Sets a cell to the bytes in `core->cell`, and empties those.
void batch_save_cell(Core *core, Slice key, Slice name);
void batch_erase(Core *core, Slice key);
// The same two for a document that changes often, which must then use no others. Of all that one
// batch does to a cell, only the last is saved.
void batch_save_cell_of(Core *core, Cached *document, Slice name);
void batch_erase_cached(Core *core, Cached *document);
// Takes a load or a scan, which will see all that the core has changed so far.
void batch_read(Core *core, StoreJob *job);

// Saves the open batch, unless one is being saved.
void batch_flush(Core *core);
void batch_saved(Core *core);
bool batches_are_idle(const Batches *batches);
void batches_free(Batches *batches);

#endif
