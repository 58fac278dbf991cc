#include "maintenance/indexes.h"

#include "documents/names.h"
#include "documents/owner.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

typedef struct {
    Edit *edit;
    Map listed; // names
} PlayerIndex;

static void note_listed(void *context, const Document *record) {
    PlayerIndex *index = context;
    Reader cells = reader_of(record->cells);
    for (Slice name; !record->is_damaged && names_next_saved(&cells, &name);) {
        if (!map_get(&index->listed, name)) {
            map_put(&index->listed, name, index);
        }
    }
}

// A damaged player exists all the same.
static void list_player(void *context, const Document *player) {
    PlayerIndex *index = context;
    OwnerName owner;
    if (owner_of_key(player->key, &owner) && !map_get(&index->listed, owner.name)) {
        names_put_player(edit_patches(index->edit, 0), owner.name,
                         player->is_damaged ? 0 : owner_saved_generation(player->cells));
    }
}

void index_players(Edit *edit) {
    PlayerIndex index = {edit};
    edit_scan(edit, NAMES_PREFIX, note_listed, &index);
    edit_scan(edit, PLAYER_PREFIX, list_player, &index);
    map_clear(&index.listed, NULL);
    edit_save(edit);
}

typedef struct {
    Edit *edit;
    int64_t clock_ms;
    Map spanned; // by a page's place among the record numbers, which no two worlds share
} LedgerIndex;

typedef struct {
    bool has[PAGE_RECORDS];
} SpannedRecords;

static void note_span(void *context, const Document *document) {
    LedgerIndex *index = context;
    Span span;
    if (document->is_damaged || !span_read(document->key, document->cells, &span)) {
        return;
    }
    int64_t place = span.first / PAGE_RECORDS;
    SpannedRecords *spanned = map_get(&index->spanned, MAP_KEY(place));
    if (spanned == NULL) {
        spanned = NEW(SpannedRecords);
        map_put(&index->spanned, MAP_KEY(place), spanned);
    }
    for (int64_t i = span.first % PAGE_RECORDS; i <= span.last % PAGE_RECORDS; i++) {
        spanned->has[i] = true;
    }
}

static bool has_span(const LedgerIndex *index, int64_t record) {
    int64_t place = record / PAGE_RECORDS;
    const SpannedRecords *spanned = map_get(&index->spanned, MAP_KEY(place));
    return spanned && spanned->has[record % PAGE_RECORDS];
}

static void span_page(void *context, const Document *page) {
    const LedgerIndex *index = context;
    if (page->is_damaged || !page_is_sound(page->cells)) {
        return;
    }
    Span span = {0};
    Reader records = reader_of(page->cells);
    for (SavedRecord record; page_next(&records, &record);) {
        if (has_span(index, record.head.number)) {
            continue;
        }
        if (span.first == 0) {
            span = (Span){.first = record.head.number, .unix_ms = record.head.unix_ms};
        }
        span.last = record.head.number;
        span.clock_ms = MAX_OF(span.clock_ms, MIN_OF(record.head.unix_ms, index->clock_ms));
    }
    if (span.first) {
        span_put(edit_patches(index->edit, page->world), &span);
    }
}

void index_ledger(Edit *edit, int64_t clock_ms) {
    LedgerIndex index = {edit, clock_ms};
    edit_scan(edit, SPAN_PREFIX, note_span, &index);
    edit_scan(edit, PAGE_PREFIX, span_page, &index);
    map_clear(&index.spanned, free);
    edit_save(edit);
}
