#include "history/retention.h"

#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/world.h"
#include "erasure/pending.h"
#include "history/balances.h"
#include "transaction/ledger_index.h"
#include "transaction/pages.h"
#include "transaction/spans.h"

enum { SPANS_AT_ONCE = 64, REST_MS = 1000 };
// Everybody waits for the commit that a round goes into, so it folds only a slice.
enum { SLICE_BYTES = 16 * 1024, RECORD_BYTES_USUAL = 64, SPAN_BYTES_LEAST = 1024 };

typedef enum { ROUND_NONE, ROUND_SPANS, ROUND_PAGES, ROUND_BALANCES } RoundStage;

typedef struct {
    RoundStage stage;
    size_t jobs;
    bool has_failed;
    int64_t last_closed; // the last record that it may fold; its span can no longer change
    LIST(Span) spans;
    int64_t bytes_at_start; // of the ledger
    Map loaded;             // cells by key: the pages, and then the balances too

    // What it has chosen.
    LIST(RecordId) records;
    int64_t record_bytes;
    LIST(int64_t) emptied_spans;
    Patches unlisted;    // for the index
    int64_t passed_over; // as below
    Map changes;         // by a balance's key, and then by item
} RetentionRound;

// Times are on the world clock.
typedef struct {
    int64_t rests_until_ms; // after a round that got nowhere
    int64_t none_too_old_until_ms;
    int64_t written_bytes; // during the last round, if this one follows it at once
    int64_t passed_over;   // the last span that is kept because of damage
    bool is_paused;
    uint64_t pausing_ticket; // of the waiter for the round's end
    RetentionRound round;
} Retention;

static void free_round(void *retention) {
    RetentionRound *round = &((Retention *)retention)->round;
    free(round->spans.at);
    free(round->records.at);
    free(round->emptied_spans.at);
    buffer_free(&round->unlisted.bytes);
    map_clear(&round->loaded, buffer_destroy);
    map_clear(&round->changes, balance_destroy);
    *round = (RetentionRound){0};
}

static const AttachmentType RETENTION = {sizeof(Retention), free_round};

static Retention *retention_of(const Engine *engine) {
    Retention *retention = attachment_find(&engine->attachments, &RETENTION);
    REQUIRE(retention != NULL);
    return retention;
}

static void finish_job(void *context, StoreJob *job);

static void submit(Engine *engine, StoreJob *job) {
    retention_of(engine)->round.jobs++;
    commits_read(engine, job, finish_job);
}

static void load(Engine *engine, Slice key) {
    Map *loaded = &retention_of(engine)->round.loaded;
    if (!map_get(loaded, key) && !damage_is_known(engine, key)) {
        map_put(loaded, key, NEW(Buffer));
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_LOAD;
        buffer_append(&job->input, key);
        submit(engine, job);
    }
}

static void keep_document(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && key_range_has(&job->range, key)) {
        cell_put(&job->cells, (Cell){key, cells});
    }
}

void retention_tick(Engine *engine) {
    Retention *retention = attachment_get(&engine->attachments, &RETENTION);
    const EngineSettings *settings = &engine->settings;
    bool is_due =
        (settings->ledger_ms && engine->clock.now_ms >= retention->none_too_old_until_ms) ||
        (settings->ledger_bytes && engine->world->counters.record_bytes > settings->ledger_bytes);
    if (!is_due || retention->is_paused || retention->round.stage ||
        engine_steady_ms(engine) < retention->rests_until_ms) {
        return;
    }
    spans_close(engine);
    retention->round.stage = ROUND_SPANS;
    retention->round.last_closed = pending_last_foldable_record(engine);
    retention->round.bytes_at_start = engine->world->counters.record_bytes;
    retention->none_too_old_until_ms = engine->clock.now_ms + settings->ledger_ms;
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.limit = SPANS_AT_ONCE, .visit = keep_document};
    buffer_append(&job->range.prefix, slice_of(SPAN_PREFIX));
    buffer_append(&job->range.first, span_key(&(SpanKey){0}, retention->passed_over + 1));
    submit(engine, job);
}

Reason retention_pause(Engine *engine, Waiter *waiter) {
    Retention *retention = attachment_get(&engine->attachments, &RETENTION);
    retention->is_paused = true;
    if (retention->round.stage == ROUND_NONE) {
        return REASON_OK;
    }
    retention->pausing_ticket = waiter_begin(engine, waiter);
    return STILL_WAITING;
}

// A round that is due starts at once, or the next pause would always come first.
void retention_resume(Engine *engine) {
    Retention *retention = attachment_get(&engine->attachments, &RETENTION);
    if (retention->is_paused) {
        retention->is_paused = false;
        retention_tick(engine);
    }
}

static bool is_too_old(const Engine *engine, const Span *span) {
    int64_t ledger_ms = engine->settings.ledger_ms;
    return ledger_ms && span->clock_ms + ledger_ms <= engine->clock.now_ms;
}

// Folding a little more than it must spares a round for each new record.
static bool is_too_large(const Engine *engine) {
    int64_t most = engine->settings.ledger_bytes;
    int64_t kept = engine->world->counters.record_bytes - retention_of(engine)->round.record_bytes;
    return most && kept > most - most / 16;
}

// It grows with the rate of new records, so that folding always gains on them.
static int64_t slice_bytes(const Engine *engine) {
    return SLICE_BYTES + 2 * retention_of(engine)->written_bytes;
}

static Slice page_key_of(PageKey *room, const Span *span) {
    return page_key(room, (RecordId){span->first, span->unix_ms});
}

static void load_pages(Engine *engine, Slice found) {
    Retention *retention = retention_of(engine);
    RetentionRound *round = &retention->round;
    Buffer ordered = {0};
    cells_normalize(&ordered, found);
    Reader spans = reader_of(buffer_slice(&ordered));
    int64_t likely_bytes = 0;
    for (Cell saved; round->spans.count < SPANS_AT_ONCE && likely_bytes < slice_bytes(engine) &&
                     cell_next(&spans, &saved);) {
        Span span;
        if (!span_read(saved.name, saved.value, &span)) {
            damage_note(engine, saved.name);
            continue;
        }
        retention->none_too_old_until_ms = span.clock_ms + engine->settings.ledger_ms;
        if (span.last > round->last_closed ||
            !(is_too_old(engine, &span) || is_too_large(engine))) {
            break;
        }
        LIST_ADD(round->spans, span);
        likely_bytes += MAX_OF((span.last - span.first + 1) * RECORD_BYTES_USUAL, SPAN_BYTES_LEAST);
        load(engine, page_key_of(&(PageKey){0}, &span));
    }
    buffer_free(&ordered);
}

static bool has_damaged_balance(const Engine *engine, OwnerName owner) {
    Buffer key = {0};
    balance_key(&key, owner);
    bool is_damaged = damage_is_known(engine, buffer_slice(&key));
    buffer_free(&key);
    return is_damaged;
}

static bool can_be_folded(Engine *engine, const SavedRecord *record) {
    WireMoved move;
    for (Reader moves = reader_of(record->moves);
         damage_count(engine) && record_next_move(&moves, &move);) {
        move = pending_rename_move(engine, move, record->head.number);
        if (has_damaged_balance(engine, move.from) || has_damaged_balance(engine, move.to)) {
            return false;
        }
    }
    return true;
}

static void count_change(Engine *engine, OwnerName owner, Slice item, int64_t change) {
    RetentionRound *round = &retention_of(engine)->round;
    if (owner.name.size == 0) {
        return;
    }
    Buffer key = {0};
    balance_key(&key, owner);
    Map *changes = map_get(&round->changes, buffer_slice(&key));
    if (changes == NULL) {
        changes = NEW(Map);
        map_put(&round->changes, buffer_slice(&key), changes);
        load(engine, buffer_slice(&key));
    }
    *map_counter(changes, item) += (uint64_t)change;
    buffer_free(&key);
}

static void choose_record(Engine *engine, const SavedRecord *record) {
    RetentionRound *round = &retention_of(engine)->round;
    WireMoved move;
    for (Reader moves = reader_of(record->moves); record_next_move(&moves, &move);) {
        move = pending_rename_move(engine, move, record->head.number);
        count_change(engine, move.from, move.item, -move.count);
        count_change(engine, move.to, move.item, move.count);
    }
    LIST_ADD(round->records, (RecordId){record->head.number, record->head.unix_ms});
    round->record_bytes += (int64_t)record->size;
}

// Returns false if it has left one that is not due. The span leaves the index under each term that
// only chosen records have.
static bool choose_from_page(Engine *engine, const Span *span, Slice page) {
    RetentionRound *round = &retention_of(engine)->round;
    Map chosen_terms = {0};
    Map kept_terms = {0};
    bool are_all_due = true;
    bool is_emptied = true;
    SavedRecord record;
    for (Reader records = reader_of(page); page_next(&records, &record);) {
        if (record.head.number < span->first || record.head.number > span->last) {
            continue;
        }
        are_all_due = are_all_due && (is_too_old(engine, span) || is_too_large(engine));
        bool is_chosen = are_all_due && can_be_folded(engine, &record);
        if (is_chosen) {
            choose_record(engine, &record);
        }
        terms_add_record(is_chosen ? &chosen_terms : &kept_terms, &record);
        is_emptied &= is_chosen;
    }
    MAP_EACH (term, kept_terms) {
        map_remove(&chosen_terms, map_key(term));
    }
    index_put(&round->unlisted, &chosen_terms, span, false);
    map_clear(&chosen_terms, NULL);
    map_clear(&kept_terms, NULL);
    if (is_emptied) {
        LIST_ADD(round->emptied_spans, span->first);
    } else if (are_all_due) {
        round->passed_over = span->first;
    }
    return are_all_due;
}

// Returns false once it meets a record that is not due.
static bool choose_from_span(Engine *engine, const Span *span) {
    RetentionRound *round = &retention_of(engine)->round;
    PageKey room;
    Slice key = page_key_of(&room, span);
    const Buffer *page = map_get(&round->loaded, key);
    if (page && !page_is_sound(buffer_slice(page))) {
        damage_note(engine, key);
    }
    if (page == NULL || damage_is_known(engine, key)) {
        round->passed_over = span->first;
        return true;
    }
    return choose_from_page(engine, span, buffer_slice(page));
}

static void choose_records(Engine *engine) {
    const RetentionRound *round = &retention_of(engine)->round;
    LIST_EACH (i, round->spans) {
        if (round->record_bytes >= slice_bytes(engine) ||
            !choose_from_span(engine, &round->spans.at[i])) {
            return;
        }
    }
}

// Returns whether the round got anywhere.
static bool fold(Engine *engine) {
    Retention *retention = retention_of(engine);
    const RetentionRound *round = &retention->round;
    MAP_EACH (entry, round->changes) {
        balance_add_saved(map_value(entry), buffer_slice(map_get(&round->loaded, map_key(entry))));
        balance_put(commits_patches(engine), map_key(entry), map_value(entry));
    }
    LIST_EACH (i, round->records) {
        page_forget_record(engine, round->records.at[i]);
    }
    LIST_EACH (i, round->emptied_spans) {
        commits_erase(engine, span_key(&(SpanKey){0}, round->emptied_spans.at[i]));
    }
    Reader unlisted = reader_of(buffer_slice(&round->unlisted.bytes));
    for (Patch patch; patch_next(&unlisted, &patch);) {
        patches_add(commits_patches(engine), &patch);
    }
    int64_t *kept = &engine->world->counters.record_bytes;
    *kept = MAX_OF(*kept - round->record_bytes, 0);
    retention->passed_over = MAX_OF(retention->passed_over, round->passed_over);
    return round->records.count || round->emptied_spans.count || round->passed_over;
}

static void end_round(Engine *engine) {
    Retention *retention = retention_of(engine);
    bool has_failed = retention->round.has_failed;
    int64_t written_bytes = engine->world->counters.record_bytes - retention->round.bytes_at_start;
    bool has_progressed = !has_failed && engine->state == ENGINE_SERVING && fold(engine);
    free_round(retention);
    retention->rests_until_ms = has_progressed ? 0 : engine_steady_ms(engine) + REST_MS;
    if (has_failed) {
        retention->none_too_old_until_ms = 0;
    }
    if (has_progressed) {
        retention_tick(engine);
    }
    retention->written_bytes = retention->round.stage ? written_bytes : 0;
    waiter_wake(engine, retention->pausing_ticket);
}

static void take_result(Engine *engine, const StoreJob *job) {
    RetentionRound *round = &retention_of(engine)->round;
    bool is_damage = job->kind == JOB_LOAD && damage_is_known(engine, buffer_slice(&job->input));
    if (job->failed && !is_damage) {
        engine_log(engine, LOG_ERROR,
                   "cannot read the ledger's oldest records, so they are kept: %s",
                   job->problem.text);
    }
    // The records of a damaged balance are chosen already. The next round leaves them out.
    if (job->failed && !(is_damage && round->stage == ROUND_PAGES)) {
        round->has_failed = true;
    } else if (job->kind == JOB_LOAD && round->stage == ROUND_BALANCES &&
               !balance_is_sound(buffer_slice(&job->input), buffer_slice(&job->cells))) {
        damage_note(engine, buffer_slice(&job->input));
        round->has_failed = true;
    } else if (job->kind == JOB_LOAD) {
        buffer_append(map_get(&round->loaded, buffer_slice(&job->input)),
                      buffer_slice(&job->cells));
    } else {
        round->stage = ROUND_PAGES;
        load_pages(engine, buffer_slice(&job->cells));
    }
}

static void finish_job(void *context, StoreJob *job) {
    Engine *engine = context;
    RetentionRound *round = &retention_of(engine)->round;
    REQUIRE(round->jobs > 0);
    round->jobs--;
    take_result(engine, job);
    if (round->jobs == 0 && round->stage == ROUND_PAGES && !round->has_failed) {
        round->stage = ROUND_BALANCES;
        choose_records(engine);
    }
    if (round->jobs == 0) {
        end_round(engine);
    }
}
