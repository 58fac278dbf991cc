// The document "span/FIRST" has one cell, `span`: last u64, unix_ms u64, clock_ms u64.
#include "transaction/spans.h"

#include "base/text.h"
#include "documents/commits.h"
#include "transaction/pages.h"

#include <inttypes.h>

#define SPAN_CELL "span"

enum { SPAN_BYTES = 3 * 8 };

typedef struct {
    Span span;
    bool is_unsaved;
} OpenSpan;

static const AttachmentType OPEN_SPAN = {sizeof(OpenSpan)};

static OpenSpan *open_span(Engine *engine) {
    return attachment_get(&engine->attachments, &OPEN_SPAN);
}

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

void spans_save_open(Engine *engine) {
    if (open_span(engine)->is_unsaved) {
        span_put(commits_patches(engine), &open_span(engine)->span);
        open_span(engine)->is_unsaved = false;
    }
}

void spans_close(Engine *engine) {
    spans_save_open(engine);
    open_span(engine)->span = (Span){0};
}

const Span *spans_note_record(Engine *engine, RecordId record) {
    Span *span = &open_span(engine)->span;
    bool is_same_page = span->first && span->first / PAGE_RECORDS == record.number / PAGE_RECORDS &&
                        span->unix_ms / PAGE_MS == record.unix_ms / PAGE_MS;
    if (!is_same_page) {
        spans_close(engine);
        *span = (Span){.first = record.number, .unix_ms = record.unix_ms};
    }
    span->last = record.number;
    span->clock_ms = engine->clock.now_ms;
    open_span(engine)->is_unsaved = true;
    return span;
}
