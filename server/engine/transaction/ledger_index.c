// The document "index/TERM.PERIOD" is for 16 minutes of dates. It has a cell for each span with
// that term, named by the span's minute u64 and its first record u64, big-endian to sort by. The
// value is one byte.
#include "transaction/ledger_index.h"

#include "base/text.h"
#include "documents/commits.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { PERIOD_MS = 16 * PAGE_MS, SERIALS_IN_A_TERM = 16, TERM_DIGITS = 16, NAME_BYTES = 16 };
enum { SEED_PLAYER = 1, SEED_CHEST, SEED_ITEM, SEED_ASKER, SEED_SERIAL };

Term term_of_owner(OwnerName owner) {
    return XXH3_64bits_withSeed(owner.name.data, owner.name.size,
                                owner.kind == OWNER_CHEST ? SEED_CHEST : SEED_PLAYER);
}

Term term_of_item(Slice item) {
    return XXH3_64bits_withSeed(item.data, item.size, SEED_ITEM);
}

Term term_of_asker(Slice name) {
    return XXH3_64bits_withSeed(name.data, name.size, SEED_ASKER);
}

Term term_of_serial(int64_t serial) {
    uint8_t bytes[8];
    bytes_set(bytes, (uint64_t)serial / SERIALS_IN_A_TERM, sizeof bytes);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, SEED_SERIAL);
}

static void visit_terms(const SavedRecord *record, void (*visit)(void *context, Term term),
                        void *context) {
    if (record->head.by.size) {
        visit(context, term_of_asker(record->head.by));
    }
    if (record->head.about.name.size) {
        visit(context, term_of_owner(record->head.about));
    }
    Reader moves = reader_of(record->moves);
    for (WireMoved move; record_next_move(&moves, &move);) {
        visit(context, term_of_item(move.item));
        if (move.from.name.size) {
            visit(context, term_of_owner(move.from));
        }
        if (move.to.name.size) {
            visit(context, term_of_owner(move.to));
        }
        if (move.serial) {
            visit(context, term_of_serial(move.serial));
        }
        if (move.was_serial) {
            visit(context, term_of_serial(move.was_serial));
        }
    }
}

static void add_term(void *terms, Term term) {
    if (!map_get(terms, MAP_KEY(term))) {
        map_put(terms, MAP_KEY(term), terms);
    }
}

void terms_add_record(Map *terms, const SavedRecord *record) {
    visit_terms(record, add_term, terms);
}

typedef struct {
    char text[48];
} IndexKey;

static Slice key_of(IndexKey *room, Term term, int64_t unix_ms) {
    snprintf(room->text, sizeof room->text, INDEX_PREFIX "%0*" PRIx64 ".%013" PRId64, TERM_DIGITS,
             term, unix_ms / PERIOD_MS);
    return slice_of(room->text);
}

enum { TERM_PREFIX_BYTES = sizeof INDEX_PREFIX - 1 + TERM_DIGITS + 1 };

static void put_entry(Patches *patches, Term term, const Span *span, bool is_listed) {
    uint8_t name[NAME_BYTES];
    for (size_t i = 0; i < 8; i++) {
        name[7 - i] = (uint8_t)(span->unix_ms / PAGE_MS >> (8 * i));
        name[15 - i] = (uint8_t)(span->first >> (8 * i));
    }
    patches_set(patches, key_of(&(IndexKey){0}, term, span->unix_ms),
                (Cell){SLICE_OF_ARRAY(name), slice_of(is_listed ? "1" : NULL)});
}

void index_put(Patches *patches, const Map *terms, const Span *span, bool is_listed) {
    MAP_EACH (entry, *terms) {
        Term term = 0;
        memcpy(&term, map_key(entry).data, sizeof term);
        put_entry(patches, term, span, is_listed);
    }
}

// The terms under which the open span is listed already.
typedef struct {
    Engine *engine;
    Span span;
    Map terms;
} Listed;

static void release_listed(void *listed) {
    map_clear(&((Listed *)listed)->terms, NULL);
}

static const AttachmentType LISTED = {sizeof(Listed), release_listed};

static void list_open_span(void *context, Term term) {
    Listed *listed = context;
    if (!map_get(&listed->terms, MAP_KEY(term))) {
        map_put(&listed->terms, MAP_KEY(term), listed);
        put_entry(commits_patches(listed->engine), term, &listed->span, true);
        work_count_cell(&listed->engine->work, NAME_BYTES);
    }
}

void index_note_record(Engine *engine, const SavedRecord *record, const Span *span) {
    Listed *listed = attachment_get(&engine->attachments, &LISTED);
    if (listed->span.first != span->first) {
        release_listed(listed);
        *listed = (Listed){engine, *span};
    }
    visit_terms(record, list_open_span, listed);
}

void index_choose_range(KeyRange *range, Term term, int64_t since_ms) {
    IndexKey room;
    Slice first = key_of(&room, term, since_ms);
    buffer_append(&range->first, first);
    buffer_append(&range->prefix, (Slice){first.data, TERM_PREFIX_BYTES});
}

int64_t index_start_ms(Slice key) {
    int64_t period = 0;
    bool is_number =
        key.size > TERM_PREFIX_BYTES && text_to_int(slice_from(key, TERM_PREFIX_BYTES), &period);
    return is_number && period >= 0 && period <= INT64_MAX / PERIOD_MS ? period * PERIOD_MS : -1;
}

bool index_next(Reader *cells, RecordId *in_page) {
    Cell cell;
    if (!cell_next(cells, &cell)) {
        return false;
    }
    uint64_t minute = 0;
    uint64_t number = 0;
    for (size_t i = 0; cell.name.size == NAME_BYTES && i < 8; i++) {
        minute = minute << 8 | cell.name.data[i];
        number = number << 8 | cell.name.data[8 + i];
    }
    if (number == 0 || number > INT64_MAX || minute > INT64_MAX / PAGE_MS) {
        cells->failed = true;
        return false;
    }
    *in_page = (RecordId){(int64_t)number, (int64_t)minute * PAGE_MS};
    return true;
}

bool index_is_sound(Slice key, Slice cells) {
    Reader reader = reader_of(cells);
    while (index_next(&reader, &(RecordId){0})) {
    }
    return !reader.failed && index_start_ms(key) >= 0;
}
