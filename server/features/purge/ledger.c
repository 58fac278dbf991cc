// Erased players in the ledger: their balances, the records, and the index. Only retention changes
// these too, so it is paused from when they are read until they are saved.
//
// The audit reads the notes, and takes a name that is yet to be replaced for its erased party. So
// no step here changes what it adds up.
#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/owner.h"
#include "documents/world.h"
#include "erasure/sections.h"
#include "history/balances.h"
#include "history/retention.h"
#include "purge/cleaner.h"
#include "purge/whys.h"
#include "transaction/ledger_index.h"

static void keep_document(StoreJob *job, Slice key, Slice cells) {
    if (cells.size) {
        cell_put(&job->cells, (Cell){key, cells});
    }
}

typedef void KeyAdder(const Cleaning *cleaning, Slice key, Buffer *keys);

// Reads those documents, and the ones that `add_related` names for each, into the waiter's scan.
static Reason read_documents(const Cleaning *cleaning, Slice keys, KeyAdder *add_related) {
    const StoreJob *scan = cleaning->waiter->scan;
    if (scan) {
        return scan->failed ? REASON_LOAD_FAILED : REASON_OK;
    }
    Reason reason = retention_pause(cleaning->engine, cleaning->waiter);
    if (reason) {
        return reason;
    }
    Buffer all = {0};
    buffer_append(&all, keys);
    Cell key;
    for (Reader reader = reader_of(keys); cell_next(&reader, &key);) {
        add_related(cleaning, key.name, &all);
    }
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&all));
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .visit = keep_document};
    for (Reader reader = reader_of(buffer_slice(&ordered)); cell_next(&reader, &key);) {
        key_range_add_key(&job->range, key.name);
    }
    buffer_free(&ordered);
    buffer_free(&all);
    return waiter_scan(cleaning->engine, cleaning->waiter, job);
}

static void add_key(Buffer *keys, Slice key) {
    cell_put(keys, (Cell){key, slice_of("1")});
}

static Reader documents_read(const Cleaning *cleaning) {
    return reader_of(buffer_slice(&cleaning->waiter->scan->cells));
}

// Gives no cells for one that is absent.
static Reason find_document(const Cleaning *cleaning, Slice key, bool (*is_sound)(Slice, Slice),
                            Slice *cells) {
    *cells = (Slice){0};
    Cell document;
    for (Reader reader = documents_read(cleaning); cell_next(&reader, &document);) {
        if (slice_equal(document.name, key)) {
            *cells = document.value;
        }
    }
    if (!is_sound(key, *cells)) {
        damage_note(cleaning->engine, key);
    }
    return damage_is_known(cleaning->engine, key) ? REASON_LOAD_FAILED : REASON_OK;
}

static const Erasure *erasure_of_balance(const Cleaning *cleaning, Slice key) {
    OwnerName owner;
    if (!balance_owner_of_key(key, &owner)) {
        return NULL;
    }
    return erasures_find(cleaning->erasures, owner.name, IN_A_BALANCE);
}

static bool is_balance_of_erased(const Cleaning *cleaning, Slice key, Slice cells) {
    (void)cells;
    return erasure_of_balance(cleaning, key) != NULL;
}

static void add_erased_balance(const Cleaning *cleaning, Slice key, Buffer *keys) {
    Buffer erased_key = {0};
    balance_key(&erased_key, erasure_party(erasure_of_balance(cleaning, key)));
    add_key(keys, buffer_slice(&erased_key));
    buffer_free(&erased_key);
}

static Reason read_balances(const Cleaning *cleaning, Slice keys) {
    return read_documents(cleaning, keys, add_erased_balance);
}

static Reason move_balance(const Cleaning *cleaning, Slice key) {
    Buffer erased_key = {0};
    balance_key(&erased_key, erasure_party(erasure_of_balance(cleaning, key)));
    Slice named = {0};
    Slice erased = {0};
    Reason reason = find_document(cleaning, key, balance_is_sound, &named);
    if (!reason) {
        reason = find_document(cleaning, buffer_slice(&erased_key), balance_is_sound, &erased);
    }
    if (!reason) {
        Map units = {0};
        balance_add_all_saved(&units, named);
        balance_add_saved(&units, erased);
        balance_put(commits_patches(cleaning->engine), buffer_slice(&erased_key), &units);
        commits_erase(cleaning->engine, key);
        map_clear(&units, free);
    }
    buffer_free(&erased_key);
    return reason;
}

// A player's two go into one, so they must not be read together.
const Cleaner MAILBOX_BALANCE_CLEANER = {
    .prefix = BALANCE_PREFIX MAILBOX_PREFIX,
    .scanned_at_once = 1024,
    .cleaned_at_once = 32,
    .has_erased_name = is_balance_of_erased,
    .prepare = read_balances,
    .clean = move_balance,
};
const Cleaner PLAYER_BALANCE_CLEANER = {
    .prefix = BALANCE_PREFIX PLAYER_PREFIX,
    .scanned_at_once = 1024,
    .cleaned_at_once = 32,
    .has_erased_name = is_balance_of_erased,
    .prepare = read_balances,
    .clean = move_balance,
};

// As sections_forget_erased.
static bool record_forget_erased(const Erasures *erasures, const SavedRecord *record, Buffer *out) {
    Written written = {BY_RECORD, record->head.number};
    Section head = {.type = SECTION_RECORD, .record = record->head};
    head.record.undone_by = 0; // which has a cell of its own
    head.record.about = erasures_rename_party(erasures, head.record.about, written);
    Buffer moves = {0};
    bool has_changed = head.record.about.kind != record->head.about.kind;
    has_changed |= head_forget_asker(erasures, written, &head.record);
    has_changed |= sections_forget_erased(erasures, written, record->moves, out ? &moves : NULL);
    Buffer why = {0};
    if (has_changed && head.record.why.size) {
        head.record.why = slice_of(ERASED_NAME); // which may describe them in any words
    } else if (!has_changed) {
        has_changed = why_forget_mentions(erasures, written, &head.record.why, &why);
    }
    if (out) {
        wire_put(out, &head);
        buffer_append(out, buffer_slice(&moves));
    }
    buffer_free(&why);
    buffer_free(&moves);
    return has_changed;
}

static bool page_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    (void)key;
    Reader records = reader_of(cells);
    for (SavedRecord record; page_next(&records, &record);) {
        if (record_forget_erased(cleaning->erasures, &record, NULL)) {
            return true;
        }
    }
    return false;
}

// Any of its records may be the first of one.
static void add_spans(const Cleaning *cleaning, Slice page, Buffer *keys) {
    (void)cleaning;
    int64_t first = page_start(page).number;
    for (int64_t number = first; number < first + PAGE_RECORDS; number++) {
        add_key(keys, span_key(&(SpanKey){0}, number));
    }
}

static Reason read_pages(const Cleaning *cleaning, Slice keys) {
    return read_documents(cleaning, keys, add_spans);
}

// All zeros if its span is lost. The repair that makes a new one makes the index anew too.
static Span find_span(const Cleaning *cleaning, int64_t record) {
    Cell document;
    for (Reader reader = documents_read(cleaning); cell_next(&reader, &document);) {
        Span span;
        if (slice_starts_with(document.name, SPAN_PREFIX) &&
            span_read(document.name, document.value, &span) && span.first <= record &&
            record <= span.last) {
            return span;
        }
    }
    return (Span){0};
}

// The terms of one span's records, before and after they are cleaned.
typedef struct {
    Span span;
    Map before;
    Map after;
} Relisting;

static void relist(Engine *engine, Relisting *relisting) {
    MAP_EACH (term, relisting->before) {
        if (map_remove(&relisting->after, map_key(term))) {
            map_remove(&relisting->before, map_key(term));
        }
    }
    if (relisting->span.first) {
        index_put(commits_patches(engine), &relisting->before, &relisting->span, false);
        index_put(commits_patches(engine), &relisting->after, &relisting->span, true);
    }
    map_clear(&relisting->before, NULL);
    map_clear(&relisting->after, NULL);
}

static void clean_record(const Cleaning *cleaning, const SavedRecord *record, Map *terms) {
    Buffer sections = {0};
    if (record_forget_erased(cleaning->erasures, record, &sections)) {
        page_save_record(cleaning->engine, (RecordId){record->head.number, record->head.unix_ms},
                         buffer_slice(&sections));
        cleaning->engine->world->counters.record_bytes +=
            (int64_t)sections.size - (int64_t)record->size;
    }
    Reader reader = reader_of(buffer_slice(&sections));
    Section head;
    Reason reason = wire_get(&reader, &head);
    REQUIRE(reason == REASON_OK);
    terms_add_record(terms, &(SavedRecord){head.record, reader.rest});
    buffer_free(&sections);
}

static bool is_page_sound(Slice key, Slice cells) {
    (void)key;
    return page_is_sound(cells);
}

static Reason clean_page(const Cleaning *cleaning, Slice key) {
    Slice cells;
    Reason reason = find_document(cleaning, key, is_page_sound, &cells);
    if (reason) {
        return reason;
    }
    Relisting relisting = {0};
    Reader records = reader_of(cells);
    for (SavedRecord record; page_next(&records, &record);) {
        if (record.head.number > relisting.span.last) {
            relist(cleaning->engine, &relisting);
            relisting.span = find_span(cleaning, record.head.number);
        }
        terms_add_record(&relisting.before, &record);
        clean_record(cleaning, &record, &relisting.after);
    }
    relist(cleaning->engine, &relisting);
    return REASON_OK;
}

const Cleaner PAGE_CLEANER = {
    .prefix = PAGE_PREFIX,
    .scanned_at_once = 32,
    .cleaned_at_once = 4,
    .has_erased_name = page_has_erased_name,
    .prepare = read_pages,
    .clean = clean_page,
};
