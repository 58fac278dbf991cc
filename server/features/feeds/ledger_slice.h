// Reads the next part of the ledger from the store, in the order of its numbers. That takes up to
// three scans: the spans, which say what records there should be and in which pages; for one
// owner's records, the index; and the pages. A slice ends before any record that it cannot read.
// One that would have to start with such a record fails, so none is ever skipped.
#ifndef COFFER_LEDGER_SLICE_H
#define COFFER_LEDGER_SLICE_H

#include "transaction/spans.h"

typedef struct {
    // What is wanted.
    int64_t after;
    bool is_from_oldest; // that is kept, whatever `after` is
    OwnerName owner;     // borrowed; no name for all

    // What has come of it.
    int64_t until;     // it has all the wanted records up to this number
    Buffer records;    // their sections, as record_put_shown gives them, each behind a u32 size
    int64_t next_kept; // after REASON_NO_SUCH_RECORD, the first record that follows; 0 if unknown

    enum { READING_SPANS, READING_INDEX, READING_PAGES } stage;
    int64_t newest;   // when it began
    LIST(Span) spans; // yet to be read, by their first records
} LedgerSlice;

// Gives the first scan, for a slice that has only what is wanted set.
StoreJob *ledger_slice_begin(const Engine *engine, LedgerSlice *slice);
// Takes the result of a scan. With REASON_OK, `next` is another one, or NULL once it is done. It
// may be done and still be from the oldest, if that has been folded meanwhile.
Reason ledger_slice_continue(Engine *engine, LedgerSlice *slice, const StoreJob *scan,
                             StoreJob **next);
void ledger_slice_free(LedgerSlice *slice);

#endif
