// The document "span/FIRST" has one cell, `span`: last u64, unix_ms u64, clock_ms u64.
#include "spans.h"

#include "pages.h"
#include "state.h"
#include "text.h"

#include <inttypes.h>

#define SPAN_CELL "span"

enum { SPAN_BYTES = 3 * 8 };

Slice span_key(SpanKey *room, int64_t first) {
    snprintf(room->text, sizeof room->text, SPAN_PREFIX "%019" PRId64, first);
    return slice_of(room->text);
}

bool span_read(Slice key, Slice cells, Span *span) {
    Slice value = cells_find(cells, SPAN_CELL);
    if (!slice_strip(&key, SPAN_PREFIX) || !text_to_int(key, &span->first) ||
        value.size != SPAN_BYTES) {
        return false;
    }
    span->last = cell_number(value);
    span->unix_ms = cell_number(slice_from(value, 8));
    span->clock_ms = cell_number(slice_from(value, 16));
    return span->first > 0 && span->last >= span->first && span->clock_ms < INT64_MAX / 2 &&
           span->last / PAGE_RECORDS == span->first / PAGE_RECORDS;
}

void span_put(Patches *patches, const Span *span) {
    uint8_t value[SPAN_BYTES];
    bytes_set(value, (uint64_t)span->last, 8);
    bytes_set(value + 8, (uint64_t)span->unix_ms, 8);
    bytes_set(value + 16, (uint64_t)span->clock_ms, 8);
    patches_set(patches, span_key(&(SpanKey){0}, span->first),
                (Cell){slice_of(SPAN_CELL), SLICE_OF_ARRAY(value)});
}

void spans_save_open(Core *core) {
    if (core->ledger.is_span_unsaved) {
        span_put(&core->groups.open.patches, &core->ledger.open_span);
        core->ledger.is_span_unsaved = false;
    }
}

void spans_close(Core *core) {
    spans_save_open(core);
    core->ledger.open_span = (Span){0};
}

void spans_note_record(Core *core, RecordId record) {
    Span *span = &core->ledger.open_span;
    bool is_same_page = span->first && span->first / PAGE_RECORDS == record.number / PAGE_RECORDS &&
                        span->unix_ms / PAGE_MS == record.unix_ms / PAGE_MS;
    if (!is_same_page) {
        spans_close(core);
        *span = (Span){.first = record.number, .unix_ms = record.unix_ms};
    }
    span->last = record.number;
    span->clock_ms = core->clock.now_ms;
    core->ledger.is_span_unsaved = true;
}
