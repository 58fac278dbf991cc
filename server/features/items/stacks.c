// The game's requests about one stack, which it names by serial or by slot. A stack that is not
// there is REASON_NO_SUCH_STACK.
#include "dispatch/handling.h"
#include "items/requests.h"
#include "replication/replica.h"
#include "rules/binding.h"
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

static Reason refuse_too_much_data(Request *request, const Owner *owner) {
    return request_limit(request, "bytes of data in an inventory",
                         inventory_data_bytes_max(owner->inventory));
}

// `cap` is 0 for none.
static int64_t new_value(const WireRetag *asked, int64_t before, int64_t cap) {
    switch (asked->how) {
    case RETAG_RAISE:
        return cap ? MIN_OF(before + asked->amount, MAX_OF(cap, before)) : before + asked->amount;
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
    int64_t value = new_value(asked, before, tags_get(was.item->max_tags, asked->tag));
    if (value > COUNT_MAX) {
        return request_refuse(request, REASON_OUT_OF_RANGE, "the tag must stay at most %d",
                              COUNT_MAX);
    }
    if (asked->how == RETAG_SET && value > item_max_tag(was.item, asked->tag)) {
        return request_refuse_excess_tag(request, was.item, asked->tag);
    }
    reason = slot_retag(request->txn, ref, asked->tag, value);
    if (reason == REASON_LIMIT_REACHED) {
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (reason == REASON_NO_ROOM) {
        return refuse_too_much_data(request, owner);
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

static Reason set_data(Request *request, const Data *data) {
    Owner *owner = NULL;
    SlotRef ref;
    Reason reason = find_stack(request, &request->operation.set_data.target, &owner, &ref);
    if (reason) {
        return reason;
    }
    Details details = stack_details(txn_read(request->txn, ref));
    details.data = data;
    if (slot_set_details(request->txn, ref, details)) {
        return refuse_too_much_data(request, owner);
    }
    request->answer.value = txn_read(request->txn, ref).serial;
    return REASON_OK;
}

Reason handle_set_data(Request *request) {
    Data *data = NULL;
    Reason reason = request_accept_data(request, request->operation.set_data.json, &data);
    if (!reason) {
        reason = set_data(request, data);
    }
    data_release(data);
    return reason;
}

static Reason set_binding(Request *request, SlotRef ref, Slice name) {
    slot_bind(request->txn, ref, name);
    request->answer.value = txn_read(request->txn, ref).serial;
    return REASON_OK;
}

Reason handle_bind(Request *request) {
    const WireBind *asked = &request->operation.bind;
    Owner *owner = NULL;
    SlotRef ref;
    Reason reason = find_stack(request, &asked->target, &owner, &ref);
    if (reason) {
        return reason;
    }
    Slice name = asked->name.size ? asked->name : binding_name_of(owner->inventory);
    if (name.size == 0) {
        return request_refuse(request, REASON_NOT_ACCEPTED,
                              "the chest has no mark, so give a name");
    }
    if (owner_kind(owner) == OWNER_PLAYER && !binding_is_at_home(owner->inventory, name)) {
        return request_refuse(request, REASON_NOT_ACCEPTED,
                              "the name is neither its holder's nor their account's");
    }
    return set_binding(request, ref, name);
}

Reason handle_unbind(Request *request) {
    Owner *owner = NULL;
    SlotRef ref;
    Reason reason = find_stack(request, &request->operation.unbind.target, &owner, &ref);
    if (reason) {
        return reason;
    }
    return set_binding(request, ref, (Slice){0});
}
