#include "feeds/ledger_scans.h"

#include "history/shown_records.h"
#include "transaction/ledger_index.h"

enum { FOUND_BYTES_WANTED = 256 * 1024, NUMBER_BYTES = 8 };

static bool is_asked_for(const StoreJob *job, Slice key, Slice cells) {
    return cells.size && key_range_has(&job->range, key);
}

static void visit_span(StoreJob *job, Slice key, Slice cells) {
    if (is_asked_for(job, key, cells)) {
        cell_put(span_read(key, cells, &(Span){0}) ? &job->cells : &job->damage,
                 (Cell){key, cells});
    }
}

StoreJob *scan_spans(int64_t block, size_t limit) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.limit = limit, .visit = visit_span};
    buffer_append(&job->range.prefix, slice_of(SPAN_PREFIX));
    buffer_append(&job->range.first, span_key(&(SpanKey){0}, block * PAGE_RECORDS));
    return job;
}

static void list_key(Buffer *keys, Slice key) {
    cell_put(keys, (Cell){key, slice_of("1")});
}

// Takes the keys, which may be in any order, and repeated. Its input starts with the first block.
static StoreJob *scan_keys(Buffer *keys, const Span *first,
                           void (*visit)(StoreJob *job, Slice key, Slice cells)) {
    REQUIRE(keys->size > 0); // or it would scan everything
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .visit = visit};
    buffer_put(&job->input, (uint64_t)block_of(first->first), NUMBER_BYTES);
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(keys));
    Cell key;
    for (Reader reader = reader_of(buffer_slice(&ordered)); cell_next(&reader, &key);) {
        key_range_add_key(&job->range, key.name);
    }
    buffer_free(&ordered);
    buffer_free(keys);
    return job;
}

// The job's input has the first block and the last.
static void visit_index(StoreJob *job, Slice key, Slice cells) {
    if (!is_asked_for(job, key, cells)) {
        return;
    }
    if (!index_is_sound(key, cells)) {
        cell_put(&job->damage, (Cell){key, cells});
        return;
    }
    int64_t first = cell_number(buffer_slice(&job->input));
    int64_t last = cell_number(slice_from(buffer_slice(&job->input), NUMBER_BYTES));
    Reader reader = reader_of(cells);
    for (RecordId id; index_next(&reader, &id);) {
        int64_t block = block_of(id.number);
        if (block >= first && block <= last) {
            list_key(&job->cells, MAP_KEY(block));
        }
    }
}

StoreJob *scan_index(OwnerName owner, const Span *spans, size_t count) {
    Buffer keys = {0};
    for (size_t i = 0; i < count; i++) {
        KeyRange from_span = {0}; // which starts with the document that would list it
        index_choose_range(&from_span, term_of_owner(owner), spans[i].unix_ms);
        list_key(&keys, buffer_slice(&from_span.first));
        buffer_free(&from_span.first);
        buffer_free(&from_span.prefix);
    }
    StoreJob *job = scan_keys(&keys, spans, visit_index);
    buffer_put(&job->input, (uint64_t)block_of(spans[count - 1].first), NUMBER_BYTES);
    return job;
}

// The value is one byte, since an empty one would be a deletion, and then any sections.
static void put_record(StoreJob *job, const SavedRecord *record, OwnerName owner) {
    uint8_t name[NUMBER_BYTES];
    for (size_t i = 0; i < NUMBER_BYTES; i++) {
        name[NUMBER_BYTES - 1 - i] = (uint8_t)(record->head.number >> (8 * i));
    }
    Buffer value = {0};
    buffer_put(&value, 0, 1);
    if (owner.name.size == 0 || record_concerns(record, owner)) {
        record_put_shown(&value, record);
    }
    cell_put(&job->cells, (Cell){SLICE_OF_ARRAY(name), buffer_slice(&value)});
    buffer_free(&value);
}

int64_t scanned_record(Cell cell, Slice *sections) {
    REQUIRE(cell.name.size == NUMBER_BYTES);
    uint64_t number = 0;
    for (size_t i = 0; i < NUMBER_BYTES; i++) {
        number = number << 8 | cell.name.data[i];
    }
    *sections = slice_from(cell.value, 1);
    return (int64_t)number;
}

// The job's input has the first block, and then the owner's kind and name.
static void visit_page(StoreJob *job, Slice key, Slice cells) {
    Reader input = reader_of(buffer_slice(&job->input));
    int64_t first_block = (int64_t)reader_int(&input, NUMBER_BYTES);
    OwnerName owner = {(int64_t)reader_int(&input, 1)};
    owner.name = input.rest;
    if (!is_asked_for(job, key, cells) ||
        (job->cells.size > FOUND_BYTES_WANTED && block_of(page_start(key).number) != first_block)) {
        return;
    }
    if (!page_is_sound(cells)) {
        cell_put(&job->damage, (Cell){key, cells});
        return;
    }
    Reader records = reader_of(cells);
    for (SavedRecord record; page_next(&records, &record);) {
        put_record(job, &record, owner);
    }
}

StoreJob *scan_pages(OwnerName owner, const Span *spans, size_t count) {
    Buffer keys = {0};
    for (size_t i = 0; i < count; i++) {
        list_key(&keys, page_key(&(PageKey){0}, (RecordId){spans[i].first, spans[i].unix_ms}));
    }
    StoreJob *job = scan_keys(&keys, spans, visit_page);
    buffer_put(&job->input, (uint64_t)owner.kind, 1);
    buffer_append(&job->input, owner.name);
    return job;
}
