#include "retention.h"

#include "pages.h"
#include "state.h"

enum { PAGES_AT_ONCE = 16, REST_MS = 1000 };

typedef struct {
    Map changes; // by item
    Buffer cells;
} Balance;

static void destroy_balance(void *balance) {
    map_clear(&((Balance *)balance)->changes, free);
    buffer_free(&((Balance *)balance)->cells);
    free(balance);
}

void retention_free(Retention *retention) {
    free(retention->records.at);
    map_clear(&retention->balances, destroy_balance);
    *retention = (Retention){.none_too_old_until_ms = retention->none_too_old_until_ms};
}

static void keep_page(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && key_range_has(&job->range, key)) {
        cell_put(&job->cells, (Cell){key, cells});
    }
}

void retention_tick(Core *core) {
    Retention *retention = &core->retention;
    const CoreSettings *settings = &core->settings;
    bool is_due =
        (settings->ledger_ms && core->now.unix_ms >= retention->none_too_old_until_ms) ||
        (settings->ledger_bytes && core->world.counters.record_bytes > settings->ledger_bytes);
    if (is_due && !retention->is_busy && core->now.unix_ms >= retention->rests_until_ms) {
        StoreJob *job = NEW(StoreJob);
        *job = (StoreJob){JOB_SCAN, .range.limit = PAGES_AT_ONCE, .visit = keep_page};
        buffer_append(&job->range.prefix, slice_of(PAGE_PREFIX));
        group_read(core, job);
        retention->is_busy = true;
    }
}

static void count_change(Core *core, OwnerName owner, Slice item, int64_t change) {
    if (owner.name.size == 0) {
        return;
    }
    Buffer key = {0};
    buffer_append(&key, slice_of(BALANCE_PREFIX));
    owner_key(&key, owner);
    Balance *balance = map_get(&core->retention.balances, buffer_slice(&key));
    if (balance == NULL) {
        map_put(&core->retention.balances, buffer_slice(&key), balance = NEW(Balance));
    }
    *map_counter(&balance->changes, item) += (uint64_t)change;
    buffer_free(&key);
}

// Folding a little more than it must spares a round for each new record.
static bool is_too_much(const Core *core, const SavedRecord *record) {
    const CoreSettings *settings = &core->settings;
    int64_t kept = core->world.counters.record_bytes - core->retention.record_bytes;
    return (settings->ledger_ms &&
            record->head.unix_ms + settings->ledger_ms <= core->now.unix_ms) ||
           (settings->ledger_bytes && kept > settings->ledger_bytes - settings->ledger_bytes / 16);
}

// Returns false at the first record that stays.
static bool choose_records(Core *core, Slice cells) {
    Retention *retention = &core->retention;
    Reader page = reader_of(cells);
    for (SavedRecord record; page_next(&page, &record);) {
        retention->none_too_old_until_ms = record.head.unix_ms + core->settings.ledger_ms;
        if (!is_too_much(core, &record)) {
            return false;
        }
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            count_change(core, move.from, move.item, -move.count);
            count_change(core, move.to, move.item, move.count);
        }
        page.failed |= moves.failed;
        LIST_ADD(retention->records, (RecordId){record.head.number, record.head.unix_ms});
        retention->record_bytes += (int64_t)record.size;
    }
    retention->has_failed |= page.failed;
    return !page.failed;
}

static void load_balances(Core *core, Slice found) {
    Retention *retention = &core->retention;
    Buffer ordered = {0};
    cells_settle(&ordered, found);
    retention->none_too_old_until_ms = core->now.unix_ms + core->settings.ledger_ms;
    Reader pages = reader_of(buffer_slice(&ordered));
    Cell page;
    for (int i = 0;
         i < PAGES_AT_ONCE && cell_next(&pages, &page) && choose_records(core, page.value); i++) {
    }
    buffer_free(&ordered);
    MAP_EACH (entry, retention->balances) {
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_LOAD;
        buffer_append(&job->input, map_key(entry));
        group_read(core, job);
        retention->loading++;
    }
}

static void save_balance(Core *core, Slice key, Balance *balance) {
    Cell cell;
    for (Reader cells = reader_of(buffer_slice(&balance->cells)); cell_next(&cells, &cell);) {
        uint64_t *change = map_get(&balance->changes, cell.name);
        if (change) {
            *change += reader_int(&(Reader){.rest = cell.value}, 8);
        }
    }
    MAP_EACH (entry, balance->changes) {
        uint64_t units = *(const uint64_t *)map_value(entry);
        if (units) {
            buffer_put(&core->cell, units, 8);
        }
        group_save_cell(core, key, map_key(entry));
    }
}

static void end_round(Core *core) {
    Retention *retention = &core->retention;
    bool folds = !retention->has_failed && retention->records.count && core->state == CORE_SERVING;
    if (folds) {
        MAP_EACH (entry, retention->balances) {
            save_balance(core, map_key(entry), map_value(entry));
        }
        LIST_EACH (i, retention->records) {
            page_forget_record(core, retention->records.at[i]);
        }
        int64_t *kept = &core->world.counters.record_bytes;
        *kept = MAX_OF(*kept - retention->record_bytes, 0);
    } else if (retention->has_failed) {
        core_log(core, LOG_ERROR, "cannot read the ledger's oldest records, so they are kept");
    }
    retention_free(retention);
    retention->rests_until_ms = folds ? 0 : core->now.unix_ms + REST_MS;
    if (folds) {
        retention_tick(core);
    }
}

bool retention_job_done(Core *core, const StoreJob *job) {
    Retention *retention = &core->retention;
    Balance *balance =
        job->kind == JOB_LOAD ? map_get(&retention->balances, buffer_slice(&job->input)) : NULL;
    if (balance == NULL && job->visit != keep_page) {
        return false;
    }
    retention->has_failed |= job->failed;
    if (balance) {
        buffer_append(&balance->cells, buffer_slice(&job->cells));
        retention->loading--;
    } else if (!job->failed) {
        load_balances(core, buffer_slice(&job->cells));
    }
    if (retention->loading == 0) {
        end_round(core);
    }
    return true;
}
