// Loads and scans. A document is its image with the backlog's changes on top. A read takes the lock
// only to begin its transaction and copy the changes that it needs, so commits go on while it
// reads.
#ifndef COFFER_READING_H
#define COFFER_READING_H

#include "sqlite/opening.h"

// For Store.open_reader.
Store *reading_open(Store *store, Problem *problem);
// Runs loads, or one scan, on that connection to the store.
void reading_run(SqliteStore *store, sqlite3 *db, Images *images, StoreJob *const *jobs,
                 size_t count);

typedef struct {
    Images *images;
    const Backlog *backlog;
    StoreJob *job;
} Reading;

// Appends the document's normalized cells. If it is damaged, that is reported and `is_damaged` set.
bool reading_get(const Reading *reading, Slice key, Image *image, Buffer *cells, bool *is_damaged);
void reading_report_damage(StoreJob *job, Slice key, const Image *image);
// Reports any damage that the job has met outside the documents.
void reading_report_structure(StoreJob *job, Images *images);

#endif
