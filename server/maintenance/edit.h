// What upgrades, restores and repairs share: going through a whole store that nobody serves, and
// changing it. After the first failure nothing more is read or saved, so callers check once.
#ifndef COFFER_EDIT_H
#define COFFER_EDIT_H

#include "base/map.h"
#include "store/store.h"

// Takes lines for the operator.
typedef struct {
    void (*say)(void *context, const char *line);
    void *context;
} Reporter;

// Start with the first three set, and the rest zeros.
typedef struct {
    Store *store;
    Reporter reporter;
    Problem *problem;

    int64_t clock_ms;     // that the worlds of a shared store are to go on from
    int64_t number_floor; // and that a new one is to count from
    bool has_failed;
    Map patches; // by world
    int64_t documents_read;
    int64_t documents_changed;
    int64_t progress_shown_ms;
} Edit;

// Returns whether all has gone well. It does not save.
bool edit_finish(Edit *edit);
PRINTF_LIKE(2) void edit_say(const Edit *edit, const char *format, ...);
// Says how far it has come, every few seconds.
void edit_show_progress(Edit *edit);

typedef struct {
    int64_t world; // from 1, also in a store that has only one; 0 for a shared document
    Slice key;
    Slice cells;
    bool is_damaged; // as far as the store can tell
} Document;

int64_t document_world(Slice key, int64_t world_of_store);

typedef void DocumentVisitor(void *context, const Document *document);

// The visitor may add patches, and must not save.
void edit_scan(Edit *edit, const char *prefix, DocumentVisitor *visit, void *context);
// Patches for that world. They are not seen by a scan until they are saved.
Patches *edit_patches(Edit *edit, int64_t world);
void edit_save(Edit *edit);

#endif
