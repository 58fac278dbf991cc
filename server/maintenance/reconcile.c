// The audit finds where slots and ledger differ. For a lost owner, that is what they had. After
// damage to the ledger, it is what the lost records said.
#include "audit.h"
#include "pages.h"
#include "repairing.h"

typedef struct {
    Repairing *repairing;
    bool trusts_ledger;
    Map corrections; // by world u16 and a balance's key, and then by item
} Reconciling;

static void show_progress(void *context, int64_t documents) {
    (void)documents;
    edit_show_progress(&((Reconciling *)context)->repairing->edit);
}

static void run_audit(Reconciling *reconciling, void (*found)(void *, const Difference *)) {
    Edit *edit = &reconciling->repairing->edit;
    Audit audit = {show_progress, found, reconciling};
    edit->has_failed = edit->has_failed || !audit_run(edit->store, &audit, edit->problem);
    buffer_free(&audit.report);
}

static void note_holding(void *context, const Difference *difference) {
    const Reconciling *reconciling = context;
    Repairing *repairing = reconciling->repairing;
    if (difference->owner.name.size == 0 || difference->surplus > 0) {
        return;
    }
    Buffer key = {0};
    owner_key(&key, difference->owner);
    Loss *loss = loss_find(repairing, difference->world, buffer_slice(&key));
    if (reconciling->trusts_ledger &&
        !owner_is_sound(repairing, difference->world, buffer_slice(&key))) {
        loss = loss_add(repairing, difference->world, buffer_slice(&key));
    }
    if (loss) {
        *map_counter(&loss->units, difference->item) = -(uint64_t)difference->surplus;
    }
    buffer_free(&key);
}

static void note_serial(const Repairing *repairing, int64_t world, OwnerName owner,
                        const WireMoved *move, int64_t sign) {
    Buffer key = {0};
    owner_key(&key, owner);
    Loss *loss = loss_find(repairing, world, buffer_slice(&key));
    if (loss) {
        key.size = 0;
        buffer_put(&key, (uint64_t)move->serial, 8);
        buffer_append(&key, move->item);
        *map_counter(&loss->serials, buffer_slice(&key)) += (uint64_t)sign;
    }
    buffer_free(&key);
}

static void note_serials(void *repairing, const Document *page) {
    Reader records = reader_of(page->cells);
    for (SavedRecord record; page_next(&records, &record);) {
        Reader moves = reader_of(record.moves);
        for (WireMoved move; record_next_move(&moves, &move);) {
            if (move.serial) {
                note_serial(repairing, page->world, move.from, &move, -1);
                note_serial(repairing, page->world, move.to, &move, 1);
            }
        }
    }
}

void reconcile_read_holdings(Repairing *repairing, bool trusts_ledger) {
    run_audit(&(Reconciling){repairing, trusts_ledger}, note_holding);
    edit_scan(&repairing->edit, PAGE_PREFIX, note_serials, repairing);
}

// A player's balances in all worlds add up, so any of them can take the correction.
static void correct(void *context, const Difference *difference) {
    Reconciling *reconciling = context;
    SurveyedWorld *first = map_value(reconciling->repairing->worlds.entries);
    if (difference->owner.name.size == 0) {
        flows_correct(&first->world, difference->item, difference->surplus);
        return;
    }
    Buffer id = {0};
    buffer_put(&id, (uint64_t)(difference->world ? difference->world : first->number), 2);
    balance_key(&id, difference->owner);
    Map *units = map_get(&reconciling->corrections, buffer_slice(&id));
    if (units == NULL) {
        units = NEW(Map);
        map_put(&reconciling->corrections, buffer_slice(&id), units);
    }
    *map_counter(units, difference->item) = (uint64_t)difference->surplus;
    buffer_free(&id);
}

static void add_saved_balance(void *context, const Document *balance) {
    const Reconciling *reconciling = context;
    Buffer id = {0};
    buffer_put(&id, (uint64_t)balance->world, 2);
    buffer_append(&id, balance->key);
    const Map *units = map_get(&reconciling->corrections, buffer_slice(&id));
    if (units) {
        balance_add_saved(units, balance->cells);
    }
    buffer_free(&id);
}

void reconcile_ledger(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    Reconciling reconciling = {repairing};
    run_audit(&reconciling, correct);
    edit_scan(edit, BALANCE_PREFIX, add_saved_balance, &reconciling);
    MAP_EACH (entry, reconciling.corrections) {
        Reader id = reader_of(map_key(entry));
        int64_t world = (int64_t)reader_int(&id, 2);
        balance_put(edit_patches(edit, world), id.rest, map_value(entry));
    }
    map_clear(&reconciling.corrections, balance_destroy);
    const SurveyedWorld *first = map_value(repairing->worlds.entries);
    world_put_whole(edit_patches(edit, first->number), &first->world);
    edit_save(edit);
}
