// Once the owners are whole, whatever the audit still finds is what the ledger has lost.
#include "maintenance/repairing.h"
#include "transaction/ledger.h"

#include <inttypes.h>

typedef struct {
    Edit *edit;
    void (*found)(void *context, const Difference *difference);
    void *context;
} RepairAudit;

static void show_progress(void *audit, int64_t documents) {
    (void)documents;
    edit_show_progress(((RepairAudit *)audit)->edit);
}

static void pass_on(void *context, const Difference *difference) {
    const RepairAudit *audit = context;
    audit->found(audit->context, difference);
}

void repair_audit(Repairing *repairing, void (*found)(void *, const Difference *), void *context) {
    Edit *edit = &repairing->edit;
    Audit audit = {show_progress, pass_on, &(RepairAudit){edit, found, context}};
    if (!edit->has_failed && !audit_run(edit->store, &audit, &(Problem){""})) {
        fail(edit->problem, "the store cannot be read to its end");
        edit->has_failed = true;
    }
    buffer_free(&audit.report);
}

typedef struct {
    Repairing *repairing;
    Map corrections; // by world u16 and a balance's key, and then by item
} Reconciling;

// A lost world has no totals to compare with, or old ones.
static void correct_supply(Repairing *repairing, const Difference *difference) {
    flows_correct(repairing_world(repairing, 0), difference->item, difference->surplus);
    if (!repairing->has_lost_world) {
        const char *direction = difference->surplus > 0 ? "more" : "fewer";
        uint64_t units = difference->surplus > 0 ? (uint64_t)difference->surplus
                                                 : -(uint64_t)difference->surplus;
        repair_refuse_loss(repairing, "%" PRIu64 " %s %.*s would exist than should", units,
                           direction, SLICE_ARGS(difference->item));
        repair_report(repairing, difference->item, "%" PRIu64 " %s exist than should", units,
                      direction);
    }
}

// A player's balances in all worlds add up, so any of them can take the correction.
static void correct(void *context, const Difference *difference) {
    Reconciling *reconciling = context;
    FoundWorld *first = map_value(reconciling->repairing->worlds.entries);
    if (difference->owner.name.size == 0) {
        correct_supply(reconciling->repairing, difference);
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

static void add_saved_balance(void *changes, const Document *balance) {
    Buffer id = {0};
    buffer_put(&id, (uint64_t)balance->world, 2);
    buffer_append(&id, balance->key);
    const Map *units = map_get(changes, buffer_slice(&id));
    if (units) {
        balance_add_saved(units, balance->cells);
    }
    buffer_free(&id);
}

void add_to_balances(Edit *edit, Map *units) {
    edit_scan(edit, BALANCE_PREFIX, add_saved_balance, units);
    MAP_EACH (entry, *units) {
        Reader id = reader_of(map_key(entry));
        int64_t world = (int64_t)reader_int(&id, 2);
        balance_put(edit_patches(edit, world), id.rest, map_value(entry));
    }
}

void reconcile_ledger(Repairing *repairing) {
    Edit *edit = &repairing->edit;
    Reconciling reconciling = {repairing};
    if (map_count(&repairing->worlds) == 0) {
        return; // it has never been served
    }
    repair_audit(repairing, correct, &reconciling);
    if (map_count(&reconciling.corrections)) {
        repair_report(repairing, slice_of("the ledger"),
                      "balances set to agree with the slots: %zu",
                      map_count(&reconciling.corrections));
    }
    add_to_balances(edit, &reconciling.corrections);
    map_clear(&reconciling.corrections, balance_destroy);
    const FoundWorld *first = map_value(repairing->worlds.entries);
    world_put_whole(edit_patches(edit, first->number), &first->world);
    edit_save(edit);
}
