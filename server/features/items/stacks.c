// The game's requests about one stack, which it names by serial or by slot. A stack that is not
// there is REASON_NO_SUCH_STACK.
#include "dispatch/handling.h"
#include "items/requests.h"
#include "replication/replica.h"
#include "sessions/players.h"

static Reason find_stack(Request *request, const Target *target, Owner **owner, SlotRef *ref) {
    if (target->extent != EXTENT_STACK) {
        request_refuse(request, REASON_OUT_OF_RANGE, "target must be one stack");
        return REASON_OUT_OF_RANGE;
    }
    Reason reason = request_existing(request, target->owner, VERB_CHANGE, owner);
    if (reason) {
        return reason;
    }
    Scope scope;
    reason = scope_find(request->txn, (*owner)->inventory, target, &scope);
    if (reason) {
        return reason;
    }
    *ref = scope.ref;
    return txn_read(request->txn, *ref).count ? REASON_OK : REASON_NO_SUCH_STACK;
}

Reason handle_spend(Request *request) {
    const WireSpend *spend = &request->operation.spend;
    Owner *owner = NULL;
    SlotRef ref;
    Reason reason = find_stack(request, &spend->target, &owner, &ref);
    if (reason) {
        return reason;
    }
    int64_t there = txn_read(request->txn, ref).count;
    if (spend->count > there && !spend->up_to) {
        return REASON_NOT_ENOUGH;
    }
    return slot_destroy_units(request->txn, ref, MIN_OF(spend->count, there));
}

static int64_t new_value(const WireRetag *asked, int64_t before) {
    switch (asked->how) {
    case RETAG_RAISE:
        return before + asked->amount;
    case RETAG_LOWER:
        return MAX_OF(before - asked->amount, 0);
    default:
        return asked->amount;
    }
}

static void tell_owner(Request *request, const Effect *effect) {
    (void)request;
    replica_notify(player_connection(effect->owner), &effect->operation);
}

Reason handle_retag(Request *request) {
    const WireRetag *asked = &request->operation.retag;
    if (!is_tag_name(asked->tag)) {
        return REASON_BAD_NAME;
    }
    Owner *owner = NULL;
    SlotRef ref;
    Reason reason = find_stack(request, &asked->target, &owner, &ref);
    if (reason) {
        return reason;
    }
    Stack was = txn_read(request->txn, ref);
    int64_t before = tags_get(stack_tags(was), asked->tag);
    int64_t value = new_value(asked, before);
    if (value > COUNT_MAX) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "the tag must stay at most %d",
                              COUNT_MAX);
    }
    reason = slot_retag(request->txn, ref, asked->tag, value);
    if (reason == REASON_LIMIT_REACHED) {
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (reason) {
        return reason;
    }
    request->answer.value = value;
    if (value == before || player_connection(owner) == NULL) {
        return REASON_OK;
    }
    Stack now = txn_read(request->txn, ref);
    Section told = *SECTION_OF(RETAGGED, retagged, slice_of(was.item->key),
                               was.serial ? was.serial : now.serial, asked->tag, value,
                               .broke = now.count == 0);
    return request_later(request, (Effect){tell_owner, owner, .operation = told});
}
