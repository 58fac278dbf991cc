// The game's requests about one stack, which it names by serial or by slot.
#include "handlers.h"
#include "publish.h"
#include "state.h"

static Reason find_stack(Request *request, const Target *target, Owner **owner, Spot *spot) {
    const Txn *txn = &request->core->txn;
    Scope scope = {0};
    if (target->extent != EXTENT_STACK) {
        request_refuse(request, REASON_OUT_OF_RANGE, "target must be one stack");
        return REASON_OUT_OF_RANGE;
    }
    Reason reason =
        request_existing(request, (OwnerKind)target->owner.kind, target->owner.name, owner);
    reason = reason ? reason : scope_find(txn, (*owner)->inventory, target, &scope);
    *spot = scope.spot;
    return reason || txn_read(txn, *spot).count ? reason : REASON_NO_SUCH_STACK;
}

Reason handle_spend(Request *request) {
    const WireSpend *spend = &request->operation.spend;
    Txn *txn = &request->core->txn;
    Owner *owner = NULL;
    Spot spot;
    Reason reason = find_stack(request, &spend->target, &owner, &spot);
    if (reason) {
        return reason;
    }
    int64_t there = txn_read(txn, spot).count;
    return spend->count > there && !spend->up_to
               ? REASON_NOT_ENOUGH
               : destroy_units(txn, spot, MIN_OF(spend->count, there));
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
    wire_put(&effect->owner->connection->notices, &effect->operation);
    publish_mark(effect->owner->connection);
}

Reason handle_retag(Request *request) {
    const WireRetag *asked = &request->operation.retag;
    Txn *txn = &request->core->txn;
    Owner *owner = NULL;
    Spot spot;
    Reason reason = is_tag_name(asked->tag) ? find_stack(request, &asked->target, &owner, &spot)
                                            : REASON_BAD_NAME;
    if (reason) {
        return reason;
    }
    Stack was = txn_read(txn, spot);
    int64_t before = tags_get(stack_tags(was), asked->tag);
    int64_t value = new_value(asked, before);
    if (value > COUNT_MAX) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "the tag must stay at most %d",
                              COUNT_MAX);
    }
    reason = retag(txn, spot, asked->tag, value);
    if (reason == REASON_LIMIT_REACHED) {
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (!reason && value != before && owner->connection) {
        Stack now = txn_read(txn, spot);
        Section told = *SECTION_OF(RETAGGED, retagged, slice_of(was.item->key),
                                   was.serial ? was.serial : now.serial, asked->tag, value,
                                   .broke = now.count == 0);
        request_later(request, (Effect){tell_owner, owner, .operation = told});
    }
    request->answer.value = value;
    return reason;
}
