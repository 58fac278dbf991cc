#include "maintenance/indexes.h"

#include "documents/directory.h"
#include "documents/names.h"
#include "documents/owner.h"
#include "transaction/ledger_index.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

#include <string.h>

typedef struct {
    Edit *edit;
    Map listed;  // names, in their records
    Map entered; // names in the directory, until their player is found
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

static void note_entered(void *context, const Document *entry) {
    PlayerIndex *index = context;
    Slice name;
    if (directory_name_of_key(entry->key, &name)) {
        map_put(&index->entered, name, index);
    }
}

// A damaged player exists all the same.
static void list_player(void *context, const Document *player) {
    PlayerIndex *index = context;
    OwnerName owner;
    if (!owner_of_key(player->key, &owner)) {
        return;
    }
    if (!map_remove(&index->entered, owner.name)) {
        directory_put(edit_patches(index->edit, 0), owner.name, true);
    }
    if (!map_get(&index->listed, owner.name)) {
        names_put_player(edit_patches(index->edit, 0), owner.name,
                         player->is_damaged ? 0 : owner_saved_generation(player->cells));
    }
}

void index_players(Edit *edit) {
    PlayerIndex index = {edit};
    edit_scan(edit, NAMES_PREFIX, note_listed, &index);
    edit_scan(edit, DIRECTORY_PREFIX, note_entered, &index);
    edit_scan(edit, PLAYER_PREFIX, list_player, &index);
    MAP_EACH (entry, index.entered) {
        directory_put(edit_patches(edit, 0), map_key(entry), false);
    }
    map_clear(&index.entered, NULL);
    map_clear(&index.listed, NULL);
    edit_save(edit);
}

typedef struct {
    Edit *edit;
    int64_t clock_ms;
    Map spanned; // by a page's place among the record numbers, which no two worlds share
} LedgerIndex;

typedef struct {
    uint16_t span_of[PAGE_RECORDS]; // 1 + where in the page that record's span begins, or 0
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
        spanned->span_of[i] = (uint16_t)(1 + span.first % PAGE_RECORDS);
    }
}

// The first record of its span; 0 if it has none.
static int64_t span_of(const LedgerIndex *index, int64_t record) {
    int64_t place = record / PAGE_RECORDS;
    const SpannedRecords *spanned = map_get(&index->spanned, MAP_KEY(place));
    int64_t start = spanned ? spanned->span_of[record % PAGE_RECORDS] : 0;
    return start ? place * PAGE_RECORDS + start - 1 : 0;
}

static void list_span(Patches *patches, Map *terms, const Span *span) {
    index_put(patches, terms, span, true);
    map_clear(terms, NULL);
}

static void index_page(void *context, const Document *page) {
    const LedgerIndex *index = context;
    if (page->is_damaged || !page_is_sound(page->cells)) {
        return;
    }
    Patches *patches = edit_patches(index->edit, page->world);
    Span added = {0};  // for the records that have none
    Span listed = {0}; // that the terms are of
    Map terms = {0};
    Reader records = reader_of(page->cells);
    for (SavedRecord record; page_next(&records, &record);) {
        int64_t first = span_of(index, record.head.number);
        if (first == 0) {
            if (added.first == 0) {
                added = (Span){.first = record.head.number, .unix_ms = record.head.unix_ms};
            }
            added.last = record.head.number;
            added.clock_ms = MAX_OF(added.clock_ms, MIN_OF(record.head.unix_ms, index->clock_ms));
            first = added.first;
        }
        if (first != listed.first) {
            list_span(patches, &terms, &listed);
            listed = (Span){.first = first, .unix_ms = record.head.unix_ms};
        }
        terms_add_record(&terms, &record);
    }
    list_span(patches, &terms, &listed);
    if (added.first) {
        span_put(patches, &added);
    }
}

// The pages of 100 minutes share a prefix.
static void note_prefix(void *prefixes, const Document *page) {
    Slice prefix = {page->key.data,
                    MIN_OF(page->key.size, strlen(PAGE_PREFIX) + MINUTE_DIGITS - 2)};
    if (!page->is_damaged && !map_get(prefixes, prefix)) {
        map_put(prefixes, prefix, prefixes);
    }
}

static void erase_document(void *edit, const Document *document) {
    patches_erase(edit_patches(edit, document->world), document->key);
}

void index_ledger(Edit *edit, int64_t clock_ms) {
    LedgerIndex index = {edit, clock_ms};
    edit_scan(edit, INDEX_PREFIX, erase_document, edit);
    edit_scan(edit, SPAN_PREFIX, note_span, &index);
    edit_save(edit);
    // A part at a time, since the patches for a whole ledger would be larger than it is.
    Map prefixes = {0};
    edit_scan(edit, PAGE_PREFIX, note_prefix, &prefixes);
    MAP_EACH (entry, prefixes) {
        char *prefix = slice_alloc_text(map_key(entry));
        edit_scan(edit, prefix, index_page, &index);
        edit_save(edit);
        free(prefix);
    }
    map_clear(&prefixes, NULL);
    map_clear(&index.spanned, free);
}
