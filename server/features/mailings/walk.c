#include "mailings/walk.h"

enum {
    SCANNED_AT_ONCE = 256,
    RECIPIENTS_MAX = 4096, // at which the walk waits, if so many cannot be given their letters
    RETRY_MS = 1000,
};

// Leaves a cell for each record, named by its hash.
static void note_record(const KeyRange *range, Slice key, Buffer *records) {
    if (key_range_has(range, key) && slice_strip(&key, NAMES_PREFIX) &&
        key.size == NAME_HASH_DIGITS && is_name(key)) {
        cell_put(records, (Cell){key, slice_of("1")});
    }
}

static void visit_record(StoreJob *job, Slice key, Slice cells) {
    if (cells.size) {
        note_record(&job->range, key, &job->cells);
    }
}

static bool has_enough_queued(const Mailing *mailing) {
    size_t count = 0;
    for (const Recipient *recipient = mailing->queued; recipient && count < SCANNED_AT_ONCE / 2;
         recipient = recipient->next) {
        count++;
    }
    return count == SCANNED_AT_ONCE / 2;
}

StoreJob *walk_next_scan(const Mailing *mailing) {
    if (mailing->is_walk_over || engine_steady_ms(mailing->engine) < mailing->walk_at_ms ||
        map_count(&mailing->recipients) >= RECIPIENTS_MAX || has_enough_queued(mailing)) {
        return NULL;
    }
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range = {.limit = SCANNED_AT_ONCE, .cell_limit = 1},
                      .visit = visit_record};
    buffer_append(&job->range.prefix, slice_of(NAMES_PREFIX));
    buffer_printf(&job->range.first, NAMES_PREFIX "%s", mailing->walked);
    buffer_put(&job->range.first, 0, 1);
    return job;
}

// A damaged record is noted like any other, and waits for its repair.
static void put_records_in_order(const StoreJob *scan, Buffer *ordered) {
    Buffer records = {0};
    buffer_append(&records, buffer_slice(&scan->cells));
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&scan->damage)); cell_next(&keys, &damaged);) {
        note_record(&scan->range, damaged.name, &records);
    }
    cells_normalize(ordered, buffer_slice(&records));
    buffer_free(&records);
}

// A store may give more than the limit, but only up to it are there no gaps.
void walk_note_recipients(Mailing *mailing, const StoreJob *scan) {
    if (scan->failed) {
        engine_log(mailing->engine, LOG_ERROR, "cannot read through the store: %s",
                   scan->problem.text);
        mailing->walk_at_ms = engine_steady_ms(mailing->engine) + RETRY_MS;
        return;
    }
    Buffer ordered = {0};
    put_records_in_order(scan, &ordered);
    Reader records = reader_of(buffer_slice(&ordered));
    Slice last = {0};
    Cell record;
    for (size_t count = 0; count < SCANNED_AT_ONCE && cell_next(&records, &record); count++) {
        mailing_add_recipient(mailing, record.name, (Slice){0});
        last = record.name;
    }
    if (last.size) {
        mailing_set_walked(mailing, last);
    }
    mailing->is_walk_over = last.size == 0;
    buffer_free(&ordered);
}
