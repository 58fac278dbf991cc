// The game's requests that empty part of an inventory: transfer and clear. A transfer moves all
// that it names, or is refused.
#include "dispatch/handling.h"
#include "items/requests.h"
#include "rules/bulk_move.h"

Reason handle_transfer(Request *request) {
    const WireTransfer *asked = &request->operation.transfer;
    if (asked->count && asked->from.extent != EXTENT_STACK) {
        return request_refuse(request, REASON_OUT_OF_RANGE,
                              "count must be 0 unless from is one stack");
    }
    Scope from;
    Reason reason = request_source(request, &asked->from, &asked->keep, &from);
    if (reason) {
        return reason;
    }
    Scope to;
    reason = request_scope(request, &asked->to, VERB_CHANGE, &to);
    if (reason) {
        return reason;
    }
    if (asked->count && asked->count > txn_read(request->txn, from.ref).count) {
        return REASON_NOT_ENOUGH;
    }
    BulkMove move = {request->txn, &asked->keep};
    bulk_move_lift(&move, &from, &to, asked->count ? asked->count : COUNT_MAX);
    request->answer.value = move.units;
    return bulk_move_finish(&move, bulk_move_put_down(&move, &to));
}

Reason handle_clear(Request *request) {
    const WireClear *asked = &request->operation.clear;
    Scope from;
    Reason reason = request_source(request, &asked->from, &asked->keep, &from);
    if (reason) {
        return reason;
    }
    BulkMove move = {request->txn, &asked->keep};
    bulk_move_lift(&move, &from, NULL, COUNT_MAX);
    request->answer.value = move.units;
    return bulk_move_finish(&move, REASON_OK);
}
