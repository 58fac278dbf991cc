// The cell "ledger" of a player, little-endian: the bytes that count against them u64, and when on
// the world clock that was so, u64. One who has written little has none.
#include "transaction/ledger_share.h"

#define SHARE_CELL "ledger"

// The least values keep a tiny ledger from slowing ordinary play.
enum { AT_ONCE_BYTES_MIN = 64 * 1024, BYTES_A_SECOND_MIN = 16 };
enum { SAVED_STEP_BYTES = 4096 };
#define USUAL_LEDGER_MS (INT64_C(30) * 24 * 3600 * 1000) // for one without a limit of age

// Bytes that count against a player, and lessen as time passes.
typedef struct {
    int64_t bytes;
    int64_t at_ms;
} Debt;

typedef struct {
    Debt exact;
    Debt saved; // rounded up, so that it need not be saved with every record
} LedgerShare;

static const AttachmentType LEDGER_SHARE = {sizeof(LedgerShare)};

static double bytes_a_millisecond(const EngineSettings *settings) {
    int64_t ledger_ms = settings->ledger_ms ? settings->ledger_ms : USUAL_LEDGER_MS;
    double rate = (double)settings->ledger_bytes / 8 / (double)ledger_ms;
    return MAX_OF(rate, BYTES_A_SECOND_MIN / 1000.0);
}

static int64_t bytes_now(const Engine *engine, Debt debt) {
    double lapsed = (double)MAX_OF(engine->clock.now_ms - debt.at_ms, 0) *
                    bytes_a_millisecond(&engine->settings);
    return lapsed < (double)debt.bytes ? debt.bytes - (int64_t)lapsed : 0;
}

static void save_share(Engine *engine, Owner *player) {
    const LedgerShare *share = attachment_find(&player->attachments, &LEDGER_SHARE);
    if (share && share->saved.bytes) {
        uint8_t value[16];
        bytes_set(value, (uint64_t)share->saved.bytes, 8);
        bytes_set(value + 8, (uint64_t)share->saved.at_ms, 8);
        owner_save_cell(engine, player, SHARE_CELL, (Cell){.value = SLICE_OF_ARRAY(value)});
    }
}

static bool read_share(Engine *engine, Owner *player, Cell cell) {
    (void)engine;
    if (cell.name.size || cell.value.size != 16) {
        return false;
    }
    LedgerShare *share = attachment_get(&player->attachments, &LEDGER_SHARE);
    int64_t bytes = cell_number(cell.value);
    share->saved = (Debt){MIN_OF(bytes, INT64_MAX / 2), cell_number(slice_from(cell.value, 8))};
    share->exact = share->saved;
    return true;
}

const OwnerCells LEDGER_SHARE_CELLS[] = {{SHARE_CELL, read_share, save_share}, {0}};

void ledger_share_charge(Engine *engine, Owner *player, int64_t record_bytes) {
    REQUIRE(record_bytes >= 0);
    if (record_bytes == 0 || engine->settings.ledger_bytes == 0) {
        return;
    }
    LedgerShare *share = attachment_get(&player->attachments, &LEDGER_SHARE);
    share->exact = (Debt){bytes_now(engine, share->exact) + record_bytes, engine->clock.now_ms};
    if (share->exact.bytes > SAVED_STEP_BYTES &&
        share->exact.bytes > bytes_now(engine, share->saved)) {
        share->saved = (Debt){share->exact.bytes + SAVED_STEP_BYTES, engine->clock.now_ms};
        save_share(engine, player);
    }
}

static int64_t has_room_at_ms(const Engine *engine, Debt debt) {
    const EngineSettings *settings = &engine->settings;
    int64_t at_once = MAX_OF(settings->ledger_bytes / 32, AT_ONCE_BYTES_MIN);
    int64_t excess = settings->ledger_bytes ? bytes_now(engine, debt) - at_once : 0;
    if (excess <= 0) {
        return 0;
    }
    double wait_ms = (double)excess / bytes_a_millisecond(settings);
    return engine->clock.now_ms + 1 + (int64_t)MIN_OF(wait_ms, (double)USUAL_LEDGER_MS);
}

int64_t ledger_share_has_room_at_ms(const Engine *engine, const Owner *player) {
    const LedgerShare *share = attachment_find(&player->attachments, &LEDGER_SHARE);
    return share ? has_room_at_ms(engine, share->exact) : 0;
}

static void release_debts(void *debts) {
    map_clear(debts, free);
}

// On the engine: from a name to its Debt.
static const AttachmentType SUPPORTS_DEBTS = {sizeof(Map), release_debts};

static void forget_lapsed_debts(const Engine *engine, Map *debts) {
    MAP_EACH (entry, *debts) {
        if (bytes_now(engine, *(const Debt *)map_value(entry)) == 0) {
            free(map_remove(debts, map_key(entry)));
        }
    }
}

void ledger_share_charge_support(Engine *engine, const char *name, int64_t record_bytes) {
    REQUIRE(record_bytes >= 0);
    if (record_bytes == 0 || engine->settings.ledger_bytes == 0) {
        return;
    }
    Map *debts = attachment_get(&engine->attachments, &SUPPORTS_DEBTS);
    Debt *debt = map_get(debts, slice_of(name));
    if (debt == NULL) {
        forget_lapsed_debts(engine, debts);
        debt = NEW(Debt);
        map_put(debts, slice_of(name), debt);
    }
    *debt = (Debt){bytes_now(engine, *debt) + record_bytes, engine->clock.now_ms};
}

int64_t ledger_share_of_support_has_room_at_ms(Engine *engine, const char *name) {
    const Debt *debt =
        map_get(attachment_get(&engine->attachments, &SUPPORTS_DEBTS), slice_of(name));
    return debt ? has_room_at_ms(engine, *debt) : 0;
}
