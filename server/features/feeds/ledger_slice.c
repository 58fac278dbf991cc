// Pages are read by whole blocks, since the spans that a migration or a repair has made may overlap
// within one. Records are folded oldest first. So if the last scan still finds the slice's first
// record, none was folded during the scans before it, which is why the first block is always read.
#include "feeds/ledger_slice.h"

#include "base/text.h"
#include "documents/damage.h"
#include "documents/world.h"
#include "feeds/ledger_scans.h"

enum {
    SPANS_AT_ONCE = 2 * PAGE_RECORDS + 1, // so that one block with new records is seen whole
    BLOCKS_AT_ONCE = 8,
    RESTORE_SKIP_LEAST = 65536,
};

StoreJob *ledger_slice_begin(const Engine *engine, LedgerSlice *slice) {
    REQUIRE(slice->stage == READING_SPANS && slice->spans.count == 0);
    slice->newest = engine->world->counters.records;
    return scan_spans(block_of(slice->after), SPANS_AT_ONCE);
}

void ledger_slice_free(LedgerSlice *slice) {
    buffer_free(&slice->records);
    free(slice->spans.at);
    *slice = (LedgerSlice){0};
}

// The first block that has a damaged span or page; INT64_MAX if none has.
static int64_t first_damaged_block(const StoreJob *scan) {
    int64_t block = INT64_MAX;
    Cell damaged;
    for (Reader reader = reader_of(buffer_slice(&scan->damage)); cell_next(&reader, &damaged);) {
        Slice key = damaged.name;
        int64_t number = 0;
        if (!key_range_has(&scan->range, key)) {
            continue;
        }
        if (!slice_strip(&key, SPAN_PREFIX)) {
            block = MIN_OF(block, block_of(page_start(key).number));
        } else if (text_to_int(key, &number)) {
            block = MIN_OF(block, block_of(number));
        }
    }
    return block;
}

// Returns the first block whose spans may not all have been found; INT64_MAX if there is none.
static int64_t read_spans(LedgerSlice *slice, Slice found) {
    Cell cell;
    for (Reader reader = reader_of(found); cell_next(&reader, &cell);) {
        Span span;
        bool is_read = span_read(cell.name, cell.value, &span);
        REQUIRE(is_read);
        if (slice->spans.count == SPANS_AT_ONCE - 1) {
            return block_of(span.first);
        }
        LIST_ADD(slice->spans, span);
    }
    return INT64_MAX;
}

// Whether no record ever had a number between that of one which is kept and the next. A page of
// long records ends early, and a restore skips far ahead. Only damage makes retention fold records
// that are newer than one which it keeps.
static bool is_unused_between(const Engine *engine, int64_t kept, int64_t next) {
    return next == (block_of(kept) + 1) * PAGE_RECORDS ||
           (next - kept > RESTORE_SKIP_LEAST && damage_count(engine) == 0);
}

// Keeps the spans that go on from `after` without a hole, below that block, and sets `until`.
static void follow_spans(const Engine *engine, LedgerSlice *slice, int64_t end_block) {
    bool is_at_record = false; // rather than at a number that no span has
    size_t count = 0;
    slice->until = slice->after;
    LIST_EACH (i, slice->spans) {
        Span span = slice->spans.at[i];
        bool follows = span.first <= slice->until + 1 || (slice->is_from_oldest && count == 0) ||
                       (is_at_record && is_unused_between(engine, slice->until, span.first));
        if (!follows || block_of(span.first) >= end_block) {
            slice->next_kept = span.first;
            slice->spans.count = count;
            return;
        }
        if (span.last > slice->after) {
            slice->spans.at[count++] = span;
        }
        is_at_record |= span.last >= slice->until;
        slice->until = MAX_OF(slice->until, span.last);
    }
    slice->spans.count = count;
    bool is_rest_unused =
        is_at_record && is_unused_between(engine, slice->until, slice->newest + 1);
    if (end_block == INT64_MAX && (is_rest_unused || (slice->is_from_oldest && count == 0))) {
        slice->until = MAX_OF(slice->until, slice->newest);
    }
}

// Keeps the spans of the first few blocks that are listed, or of any if `listed` is NULL.
static StoreJob *choose_pages(LedgerSlice *slice, const Map *listed) {
    size_t count = 0;
    size_t blocks = 0;
    int64_t last_chosen = -1;
    LIST_EACH (i, slice->spans) {
        Span span = slice->spans.at[i];
        int64_t block = block_of(span.first);
        if (block != last_chosen && i > 0 && listed && !map_get(listed, MAP_KEY(block))) {
            continue;
        }
        if (block != last_chosen && blocks++ == BLOCKS_AT_ONCE) {
            slice->until = span.first - 1;
            break;
        }
        last_chosen = block;
        slice->spans.at[count++] = span;
    }
    slice->spans.count = count;
    slice->stage = READING_PAGES;
    return scan_pages(slice->owner, slice->spans.at, count);
}

static Reason take_spans(const Engine *engine, LedgerSlice *slice, Slice found,
                         int64_t damaged_block, StoreJob **next) {
    int64_t unseen_block = read_spans(slice, found);
    follow_spans(engine, slice, MIN_OF(unseen_block, damaged_block));
    if (slice->until == slice->after) {
        return damaged_block <= block_of(slice->after) + 1 || slice->is_from_oldest
                   ? REASON_LOAD_FAILED
                   : REASON_NO_SUCH_RECORD;
    }
    if (slice->spans.count == 0) {
        slice->is_from_oldest = false;
    } else if (slice->owner.name.size) {
        slice->stage = READING_INDEX;
        *next = scan_index(slice->owner, slice->spans.at, slice->spans.count);
    } else {
        *next = choose_pages(slice, NULL);
    }
    return REASON_OK;
}

// Without a sound index, it reads every page.
static StoreJob *take_index(LedgerSlice *slice, Slice found, bool is_damaged) {
    Map listed = {0};
    Cell block;
    for (Reader reader = reader_of(found); cell_next(&reader, &block);) {
        map_put(&listed, block.name, slice);
    }
    StoreJob *next = choose_pages(slice, is_damaged ? NULL : &listed);
    map_clear(&listed, NULL);
    return next;
}

// The first number after that one which the spans have; INT64_MAX if there is none. `passed` counts
// the spans that end before it, and only rises.
static int64_t next_in_spans(const LedgerSlice *slice, size_t *passed, int64_t after) {
    while (*passed < slice->spans.count && slice->spans.at[*passed].last <= after) {
        ++*passed;
    }
    return *passed < slice->spans.count ? MAX_OF(slice->spans.at[*passed].first, after + 1)
                                        : INT64_MAX;
}

// Takes records for as long as they are those that the spans have. Returns the first number that it
// lacks, or INT64_MAX.
static int64_t take_records(LedgerSlice *slice, Slice found) {
    size_t passed = 0;
    int64_t expected = next_in_spans(slice, &passed, slice->after);
    int64_t first_block = block_of(expected);
    slice->next_kept = 0;
    Cell cell;
    for (Reader reader = reader_of(found); cell_next(&reader, &cell);) {
        Slice sections;
        int64_t number = scanned_record(cell, &sections);
        if (number < expected) {
            continue;
        }
        bool is_oldest = slice->is_from_oldest && block_of(number) == first_block;
        if (number > slice->until || (number > expected && !is_oldest)) {
            slice->next_kept = block_of(number) == first_block ? number : 0;
            break;
        }
        if (sections.size) {
            buffer_put_sized(&slice->records, sections, 4);
        }
        slice->is_from_oldest = false;
        expected = next_in_spans(slice, &passed, number);
    }
    return expected;
}

static Reason take_pages(LedgerSlice *slice, Slice found, int64_t damaged_block) {
    int64_t first = next_in_spans(slice, &(size_t){0}, slice->after);
    if (slice->is_from_oldest && damaged_block == block_of(first)) {
        return REASON_LOAD_FAILED;
    }
    int64_t lacking = take_records(slice, found);
    if (slice->is_from_oldest) { // its first block has been folded meanwhile, or is lost
        slice->until = MIN_OF(slice->until, (block_of(first) + 1) * PAGE_RECORDS - 1);
        return REASON_OK;
    }
    if (lacking == first) {
        return damaged_block == block_of(first) ? REASON_LOAD_FAILED : REASON_NO_SUCH_RECORD;
    }
    slice->until = MIN_OF(slice->until, lacking - 1);
    return REASON_OK;
}

Reason ledger_slice_continue(Engine *engine, LedgerSlice *slice, const StoreJob *scan,
                             StoreJob **next) {
    enum { BYTES_IN_A_STEP = 16 };
    *next = NULL;
    if (scan->failed) {
        engine_log(engine, LOG_ERROR, "cannot read the ledger for a stream: %s",
                   scan->problem.text);
        return REASON_LOAD_FAILED;
    }
    work_count_steps(&engine->work, (int64_t)scan->cells.size / BYTES_IN_A_STEP);
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&scan->cells));
    Slice found = buffer_slice(&ordered);
    Reason reason = REASON_OK;
    if (slice->stage == READING_SPANS) {
        reason = take_spans(engine, slice, found, first_damaged_block(scan), next);
    } else if (slice->stage == READING_INDEX) {
        *next = take_index(slice, found, scan->damage.size > 0);
    } else {
        reason = take_pages(slice, found, first_damaged_block(scan));
    }
    buffer_free(&ordered);
    REQUIRE(reason || slice->until > slice->after);
    return reason;
}
