// When an owner's food is next due. Nothing of this is saved: it follows from the stacks' ages.
#include "spoiling/spoiling.h"

#include "dispatch/handling.h"
#include "ground/piles.h"
#include "proto/shapes.h"
#include "rules/spoil.h"

// On an owner. Commits only lower the time, so that a click costs no walk over the slots. A stack
// that has left since makes it too early, which costs one walk once that time has come.
typedef struct {
    int64_t due_ms;
    bool is_known;
    bool is_exact;
    bool has_outdated_ages; // which no request can lead to
} NextDue;

static const AttachmentType NEXT_DUE = {sizeof(NextDue)};

static int64_t first_due_in(const Inventory *inventory) {
    int64_t due_ms = DUE_NEVER;
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        int64_t own_ms = stack_first_spoils_ms(walk.stack);
        due_ms = MIN_OF(due_ms, own_ms);
    }
    return due_ms;
}

static const NextDue *next_due(const Engine *engine, Owner *owner) {
    static const NextDue NOTHING = {DUE_NEVER};
    if (!engine->catalog->has_spoiling) {
        return &NOTHING;
    }
    NextDue *next = attachment_get(&owner->attachments, &NEXT_DUE);
    if (!next->is_known) {
        next->has_outdated_ages = inventory_has_outdated_ages(owner->inventory);
    }
    if (!next->is_known || (!next->is_exact && next->due_ms <= engine->clock.now_ms)) {
        next->due_ms = first_due_in(owner->inventory);
        next->is_known = next->is_exact = true;
    }
    return next;
}

// A pile's expiry may be noticed late, and must find the pile as it was at that time.
static int64_t spoiling_due_ms(Engine *engine, Owner *owner) {
    int64_t due_ms = next_due(engine, owner)->due_ms;
    return due_ms == DUE_NEVER || due_ms > pile_expires_at_ms(engine, owner) ? DUE_NEVER : due_ms;
}

// Nobody knows when the catalog changed, so this comes after all else that the owner has to do.
static int64_t updating_due_ms(Engine *engine, Owner *owner) {
    return next_due(engine, owner)->has_outdated_ages ? engine->clock.now_ms : DUE_NEVER;
}

static void note_changed_slots(Engine *engine, const Committed *committed) {
    for (size_t i = 0; engine->catalog->has_spoiling && i < committed->slot_count; i++) {
        SlotRef ref = committed->slots[i];
        Owner *owner = ref.container->inventory->keeper;
        NextDue *next = attachment_find(&owner->attachments, &NEXT_DUE);
        if (next) {
            int64_t own_ms = stack_first_spoils_ms(txn_read(&CONFIRMED, ref));
            next->due_ms = MIN_OF(next->due_ms, own_ms);
            next->is_exact = false;
        }
    }
}

static void forget_due(Engine *engine, Owner *owner) {
    (void)engine;
    NextDue *next = attachment_find(&owner->attachments, &NEXT_DUE);
    if (next) {
        next->is_known = false;
    }
}

static Reason spoil_what_is_due(Request *request, Owner *owner, int64_t until_ms) {
    Tally made = {0};
    int64_t expiry_ms = pile_expires_at_ms(request->engine, owner);
    inventory_spoil(request->txn, owner->inventory, MIN_OF(until_ms, expiry_ms), &made);
    transaction_allow_making_all(request->engine, &made);
    tally_free(&made);
    forget_due(request->engine, owner);
    return REASON_OK;
}

static Reason update_ages(Request *request, Owner *owner, int64_t until_ms) {
    (void)until_ms;
    inventory_update_ages(request->txn, owner->inventory);
    forget_due(request->engine, owner);
    return REASON_OK;
}

static const Process UPDATING_AGES = {"ageing", 0, updating_due_ms, update_ages};
static const Process SPOILING = {"spoiling", MAKES_UNITS | DESTROYS_UNITS, spoiling_due_ms,
                                 spoil_what_is_due};

const Feature SPOILING_FEATURE = {
    .processes = (const Process *const[]){&SPOILING, &UPDATING_AGES, NULL},
    .slots_changed = note_changed_slots,
    .inventory_replaced = forget_due,
};
