// The game's requests that make and destroy units of one item. An add says what becomes of those
// that have no room; the others do all that they name, or are refused.
#include "dispatch/handling.h"
#include "ground/piles.h"
#include "items/requests.h"
#include "mail/letters.h"
#include "rules/binding.h"

static Reason check_may_add(const Request *request, const WireAdd *add) {
    if (add->excess == EXCESS_MAILED && add->to.owner.kind != OWNER_PLAYER) {
        return REASON_NOT_ALLOWED;
    }
    // A creative player gets only the plain add, which reaches no bank, pile or letter.
    bool is_plain = add->to.extent == EXTENT_ALL && add->excess <= EXCESS_REFUSED;
    if (request->actor->role == ACTOR_PLAYER && !is_plain) {
        return REASON_NOT_ALLOWED;
    }
    return access_check(request->engine, request->actor, add->to.owner, VERB_CREATE);
}

static Reason spill_leftover(Request *request, const Inventory *source, Stack units) {
    Owner *pile = NULL;
    Reason reason = pile_create_of(request, units, &pile);
    if (reason) {
        return reason;
    }
    pile_finish_dropped(request, pile, source, units.count, 0);
    return REASON_OK;
}

static Reason place_leftover(Request *request, const Inventory *full, Stack units) {
    const WireAdd *add = &request->operation.add;
    Reason refusal = binding_allows(full, units) ? REASON_NO_ROOM : REASON_NOT_ACCEPTED;
    switch (add->excess) {
    case EXCESS_LEFT:
        // A key is spent by success, so nothing could deliver the leftover later.
        return request->key.size ? refusal : REASON_OK;
    case EXCESS_MAILED:
        return letters_post_units(request, (Envelope){add->to.owner.name}, units);
    case EXCESS_SPILLED:
        return spill_leftover(request, full, units);
    default:
        return refusal;
    }
}

static Reason add_units(Request *request, Stack units) {
    Scope to;
    Reason reason = request_scope(request, &request->operation.add.to, VERB_CREATE, &to);
    if (reason) {
        return reason;
    }
    Intake intake = scope_intake(&to);
    SlotRef last = scope_insert(request->txn, &to, &intake, &units);
    request->answer.leftover = units.count;
    if (last.container) {
        slice_copy_text(slice_of(last.container->key), request->container,
                        sizeof request->container);
        request->answer.container = slice_of(request->container);
        request->answer.slot = last.index;
        request->answer.value = txn_read(request->txn, last).serial;
    }
    if (units.count == 0) {
        return REASON_OK;
    }
    return place_leftover(request, to.inventory, units);
}

Reason handle_add(Request *request) {
    const WireAdd *add = &request->operation.add;
    Reason reason = check_may_add(request, add);
    if (reason) {
        return reason;
    }
    return request_with_units(request, NEW_UNITS_OF(add), add_units);
}

Reason handle_remove(Request *request) {
    const WireRemove *removal = &request->operation.remove;
    Amount amount = {catalog_item_by_id(request->engine->catalog, removal->item), removal->count};
    if (amount.item == NULL) {
        return REASON_UNKNOWN_ITEM;
    }
    Scope from;
    Reason reason = request_scope(request, &removal->from, VERB_CHANGE, &from);
    if (reason) {
        return reason;
    }
    int64_t missing = scope_withdraw(request->txn, &from, amount);
    return missing ? REASON_NOT_ENOUGH : REASON_OK;
}

static Reason set_slot(Request *request, Stack stack) {
    const WireSetSlot *set = &request->operation.set_slot;
    Txn *txn = request->txn;
    Owner *holder = NULL;
    Reason reason = request_holder(request, set->owner, VERB_CREATE, &holder);
    if (reason) {
        return reason;
    }
    SlotRef ref;
    reason = inventory_find_slot(txn, holder->inventory, set->container, set->slot, &ref);
    if (reason) {
        return reason;
    }
    slot_take(txn, ref, txn_read(txn, ref).count);
    if (stack.count == 0) {
        return REASON_OK;
    }
    return slot_put_whole(txn, ref, stack);
}

Reason handle_set_slot(Request *request) {
    const WireSetSlot *set = &request->operation.set_slot;
    if (set->count == 0) {
        return set_slot(request, (Stack){0});
    }
    return request_with_units(request, NEW_UNITS_OF(set), set_slot);
}

const Feature ITEMS_FEATURE = {.requests = ITEMS_REQUESTS};
