// The ledger in the order of its age. Pages sort by the wall clock's date, which may be wrong. A
// span is a run of records in one page, with the world clock's time of the last; spans sort by
// record number, so the first is always the oldest.
#ifndef COFFER_SPANS_H
#define COFFER_SPANS_H

#include "common/context.h"

#define SPAN_PREFIX "span/"

typedef struct {
    int64_t first; // record numbers; 0 for no span
    int64_t last;
    int64_t unix_ms;  // of the first, which finds their page
    int64_t clock_ms; // of the last
} Span;

typedef struct {
    char text[32];
} SpanKey;

Slice span_key(SpanKey *room, int64_t first);
// False if the document is no span, or is damaged.
bool span_read(Slice key, Slice cells, Span *span);
void span_put(Patches *patches, const Span *span);

// Adds the newest record to the open span, or to a new one, and returns that.
const Span *spans_note_record(Engine *engine, RecordId record);
// Goes into every commit.
void spans_save_open(Engine *engine);
// From now on, no span that has begun changes.
void spans_close(Engine *engine);

#endif
