// The ledger's records, as documents of up to 256 from one minute. Their keys sort by time. A page
// with a record that cannot be read is damaged as a whole.
#ifndef COFFER_PAGES_H
#define COFFER_PAGES_H

#include "documents/cache.h"
#include "proto/codec.h"

#define PAGE_PREFIX "ledger/"

enum { PAGE_RECORDS = 256, PAGE_MS = 60000, MINUTE_DIGITS = 15 };

typedef struct {
    char text[48];
} PageKey;

Slice page_key(PageKey *room, RecordId record);
// The least that the page can hold.
RecordId page_start(Slice key);

typedef struct {
    WireRecord head;
    Slice moves;
    size_t size; // as it is saved
} SavedRecord;

// Such a record is of a request that moved nothing, as a kick does.
static inline bool record_is_only_a_why(const SavedRecord *record) {
    return record->moves.size == 0 && record->head.why.size > 0;
}

// Takes the next record off a page's normalized cells. Damage sets `failed`.
bool page_next(Reader *cells, SavedRecord *record);
bool record_next_move(Reader *moves, WireMoved *move);
// Whether all its records and their moves can be read.
bool page_is_sound(Slice cells);
// As the world's counter has them.
int64_t page_record_bytes(Slice cells);

void page_save_record(Engine *engine, RecordId record, Slice sections);
void page_save_undone(Engine *engine, RecordId record, int64_t undone_by);
void page_forget_record(Engine *engine, RecordId record);

// Adds the record's page to those that a request is to wait for.
void page_load(Engine *engine, LoadSet *set, RecordId id);
// The record lasts until its page is next saved to, or the next flush.
Reason page_find(Engine *engine, Waiter *waiter, RecordId id, SavedRecord *record);

#endif
