// The scans of a LedgerSlice. Each leaves cells, in any order, and lists what is not sound as
// damage.
#ifndef COFFER_LEDGER_SCANS_H
#define COFFER_LEDGER_SCANS_H

#include "transaction/pages.h"
#include "transaction/spans.h"

// A block is PAGE_RECORDS numbers. It has a page for each minute that its records are dated in, and
// a span never leaves its block.
static inline int64_t block_of(int64_t number) {
    return number / PAGE_RECORDS;
}

// The spans from that block on, as they are saved, by key.
StoreJob *scan_spans(int64_t block, size_t limit);
// The blocks in which the index lists the owner, by MAP_KEY. It has all of those spans' blocks that
// are listed, and perhaps others.
StoreJob *scan_index(OwnerName owner, const Span *spans, size_t count);
// A cell for each record in those spans' pages, whose name sorts by number. It leaves pages out
// once it has enough, but none of the first span's block.
StoreJob *scan_pages(OwnerName owner, const Span *spans, size_t count);
// Reads such a cell. The sections are empty for a record that is not the owner's.
int64_t scanned_record(Cell cell, Slice *sections);

#endif
