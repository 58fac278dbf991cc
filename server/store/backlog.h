// The patches that are not yet in their documents, by document, oldest first. A journal of them is
// needed only from the first patch of the oldest.
#ifndef COFFER_BACKLOG_H
#define COFFER_BACKLOG_H

#include "base/map.h"
#include "base/sorted_names.h"
#include "store/cells.h"

typedef struct {
    bool replaces_image;
    Buffer cells;
    int64_t first_commit;
    uint64_t bytes_before; // that the journal had taken before that commit
} Unfolded;

typedef struct {
    Map documents;
    bool keeps_order;
    SortedNames order; // of those documents, if so
    Map bulky;         // those of them with many bytes of cells, in the order that they grew so
    uint64_t bytes;    // that the journal has taken
    double owed;       // documents, to keep pace with the journal
    int64_t due_up_to; // each that was first changed by this commit or an earlier one is due
} Backlog;

// Returns how many patches the commit holds.
size_t backlog_add(Backlog *backlog, int64_t commit, Slice patches);
// The document whose image should be written next, or an empty key if none is due.
Slice backlog_due(const Backlog *backlog);
void backlog_forget(Backlog *backlog, Slice key);
void backlog_free(Backlog *backlog);

// Appends a patch with its changes to that document, if it has any.
void backlog_put_changes(const Backlog *backlog, Slice key, Patches *patches);
// Whether the document was erased since its image was written.
bool backlog_replaces(const Backlog *backlog, Slice key);
// Appends the document's normalized cells.
void backlog_overlay(const Backlog *backlog, Slice key, Slice image, Buffer *out);

#endif
