#include "retention.h"

#include "damage.h"
#include "pages.h"
#include "state.h"

#define RETENTION_ASKER UINT64_MAX // no link has it

enum { SPANS_AT_ONCE = 16, REST_MS = 1000 };

void retention_free(Retention *retention) {
    RetentionRound *round = &retention->round;
    free(round->spans.at);
    free(round->records.at);
    free(round->emptied_spans.at);
    map_clear(&round->loaded, buffer_destroy);
    map_clear(&round->changes, balance_destroy);
    *round = (RetentionRound){0};
}

static void submit(Core *core, StoreJob *job) {
    job->asker = RETENTION_ASKER;
    core->retention.round.jobs++;
    group_read(core, job);
}

static void load(Core *core, Slice key) {
    Map *loaded = &core->retention.round.loaded;
    if (!map_get(loaded, key) && !damage_is_known(core, key)) {
        map_put(loaded, key, NEW(Buffer));
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_LOAD;
        buffer_append(&job->input, key);
        submit(core, job);
    }
}

static void keep_document(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && key_range_has(&job->range, key)) {
        cell_put(&job->cells, (Cell){key, cells});
    }
}

void retention_tick(Core *core) {
    Retention *retention = &core->retention;
    const CoreSettings *settings = &core->settings;
    bool is_due =
        (settings->ledger_ms && core->clock.now_ms >= retention->none_too_old_until_ms) ||
        (settings->ledger_bytes && core->world.counters.record_bytes > settings->ledger_bytes);
    if (!is_due || retention->round.stage || core->clock.now_ms < retention->rests_until_ms) {
        return;
    }
    spans_close(core);
    retention->round.stage = ROUND_SPANS;
    retention->round.last_closed = core->world.counters.records;
    retention->none_too_old_until_ms = core->clock.now_ms + settings->ledger_ms;
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.limit = SPANS_AT_ONCE, .visit = keep_document};
    buffer_append(&job->range.prefix, slice_of(SPAN_PREFIX));
    buffer_append(&job->range.first, span_key(&(SpanKey){0}, retention->passed_over + 1));
    submit(core, job);
}

static bool is_too_old(const Core *core, const Span *span) {
    int64_t ledger_ms = core->settings.ledger_ms;
    return ledger_ms && span->clock_ms + ledger_ms <= core->clock.now_ms;
}

// Folding a little more than it must spares a round for each new record.
static bool is_too_large(const Core *core) {
    int64_t most = core->settings.ledger_bytes;
    int64_t kept = core->world.counters.record_bytes - core->retention.round.record_bytes;
    return most && kept > most - most / 16;
}

static Slice page_key_of(PageKey *room, const Span *span) {
    return page_key(room, (RecordId){span->first, span->unix_ms});
}

static void load_pages(Core *core, Slice found) {
    Retention *retention = &core->retention;
    RetentionRound *round = &retention->round;
    Buffer ordered = {0};
    cells_settle(&ordered, found);
    Reader spans = reader_of(buffer_slice(&ordered));
    for (Cell saved; round->spans.count < SPANS_AT_ONCE && cell_next(&spans, &saved);) {
        Span span;
        if (!span_read(saved.name, saved.value, &span)) {
            damage_note(core, saved.name);
            continue;
        }
        retention->none_too_old_until_ms = span.clock_ms + core->settings.ledger_ms;
        if (span.last > round->last_closed || !(is_too_old(core, &span) || is_too_large(core))) {
            break;
        }
        LIST_ADD(round->spans, span);
        load(core, page_key_of(&(PageKey){0}, &span));
    }
    buffer_free(&ordered);
}

static bool has_damaged_balance(const Core *core, OwnerName owner) {
    Buffer key = {0};
    balance_key(&key, owner);
    bool is_damaged = damage_is_known(core, buffer_slice(&key));
    buffer_free(&key);
    return is_damaged;
}

static bool can_be_folded(const Core *core, const SavedRecord *record) {
    WireMoved move;
    for (Reader moves = reader_of(record->moves);
         map_count(&core->damaged) && record_next_move(&moves, &move);) {
        if (has_damaged_balance(core, move.from) || has_damaged_balance(core, move.to)) {
            return false;
        }
    }
    return true;
}

static void count_change(Core *core, OwnerName owner, Slice item, int64_t change) {
    RetentionRound *round = &core->retention.round;
    if (owner.name.size == 0) {
        return;
    }
    Buffer key = {0};
    balance_key(&key, owner);
    Map *changes = map_get(&round->changes, buffer_slice(&key));
    if (changes == NULL) {
        changes = NEW(Map);
        map_put(&round->changes, buffer_slice(&key), changes);
        load(core, buffer_slice(&key));
    }
    *map_counter(changes, item) += (uint64_t)change;
    buffer_free(&key);
}

static void choose_record(Core *core, const SavedRecord *record) {
    RetentionRound *round = &core->retention.round;
    WireMoved move;
    for (Reader moves = reader_of(record->moves); record_next_move(&moves, &move);) {
        count_change(core, move.from, move.item, -move.count);
        count_change(core, move.to, move.item, move.count);
    }
    LIST_ADD(round->records, (RecordId){record->head.number, record->head.unix_ms});
    round->record_bytes += (int64_t)record->size;
}

// Returns false once it meets a record that is not due.
static bool choose_from_span(Core *core, const Span *span) {
    RetentionRound *round = &core->retention.round;
    PageKey room;
    Slice key = page_key_of(&room, span);
    const Buffer *page = map_get(&round->loaded, key);
    if (page && !page_is_sound(buffer_slice(page))) {
        damage_note(core, key);
    }
    if (page == NULL || damage_is_known(core, key)) {
        round->passed_over = span->first;
        return true;
    }
    bool is_emptied = true;
    SavedRecord record;
    for (Reader records = reader_of(buffer_slice(page)); page_next(&records, &record);) {
        if (record.head.number < span->first || record.head.number > span->last) {
            continue;
        }
        if (!is_too_old(core, span) && !is_too_large(core)) {
            return false;
        }
        if (can_be_folded(core, &record)) {
            choose_record(core, &record);
        } else {
            is_emptied = false;
        }
    }
    if (is_emptied) {
        LIST_ADD(round->emptied_spans, span->first);
    } else {
        round->passed_over = span->first;
    }
    return true;
}

static void choose_records(Core *core) {
    const RetentionRound *round = &core->retention.round;
    LIST_EACH (i, round->spans) {
        if (!choose_from_span(core, &round->spans.at[i])) {
            return;
        }
    }
}

// Returns whether the round got anywhere.
static bool fold(Core *core) {
    Retention *retention = &core->retention;
    const RetentionRound *round = &retention->round;
    MAP_EACH (entry, round->changes) {
        balance_add_saved(map_value(entry), buffer_slice(map_get(&round->loaded, map_key(entry))));
        balance_put(&core->groups.open.patches, map_key(entry), map_value(entry));
    }
    LIST_EACH (i, round->records) {
        page_forget_record(core, round->records.at[i]);
    }
    LIST_EACH (i, round->emptied_spans) {
        group_erase(core, span_key(&(SpanKey){0}, round->emptied_spans.at[i]));
    }
    int64_t *kept = &core->world.counters.record_bytes;
    *kept = MAX_OF(*kept - round->record_bytes, 0);
    retention->passed_over = MAX_OF(retention->passed_over, round->passed_over);
    return round->records.count || round->emptied_spans.count || round->passed_over;
}

static void end_round(Core *core) {
    Retention *retention = &core->retention;
    bool has_failed = retention->round.has_failed;
    bool has_progressed = !has_failed && core->state == CORE_SERVING && fold(core);
    retention_free(retention);
    retention->rests_until_ms = has_progressed ? 0 : core->clock.now_ms + REST_MS;
    if (has_failed) {
        retention->none_too_old_until_ms = 0;
    }
    if (has_progressed) {
        retention_tick(core);
    }
}

static void take_result(Core *core, const StoreJob *job) {
    RetentionRound *round = &core->retention.round;
    bool is_damage = job->kind == JOB_LOAD && damage_is_known(core, buffer_slice(&job->input));
    if (job->failed && !is_damage) {
        core_log(core, LOG_ERROR, "cannot read the ledger's oldest records, so they are kept: %s",
                 job->problem.text);
    }
    // The records of a damaged balance are chosen already. The next round leaves them out.
    if (job->failed && !(is_damage && round->stage == ROUND_PAGES)) {
        round->has_failed = true;
    } else if (job->kind == JOB_LOAD && round->stage == ROUND_BALANCES &&
               !balance_is_sound(buffer_slice(&job->cells))) {
        damage_note(core, buffer_slice(&job->input));
        round->has_failed = true;
    } else if (job->kind == JOB_LOAD) {
        buffer_append(map_get(&round->loaded, buffer_slice(&job->input)),
                      buffer_slice(&job->cells));
    } else {
        round->stage = ROUND_PAGES;
        load_pages(core, buffer_slice(&job->cells));
    }
}

bool retention_job_done(Core *core, const StoreJob *job) {
    RetentionRound *round = &core->retention.round;
    if (job->asker != RETENTION_ASKER) {
        return false;
    }
    round->jobs--;
    take_result(core, job);
    if (round->jobs == 0 && round->stage == ROUND_PAGES && !round->has_failed) {
        round->stage = ROUND_BALANCES;
        choose_records(core);
    }
    if (round->jobs == 0) {
        end_round(core);
    }
    return true;
}
