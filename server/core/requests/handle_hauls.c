// The game's requests that empty part of an inventory: transfer, clear and spill.
#include "handlers.h"
#include "haul.h"
#include "state.h"

static Reason find_source(Request *request, const Target *target, const Keep *keep, Scope *from) {
    Reason reason = keep_check(request->core->catalog, keep);
    return reason ? reason : request_scope(request, target, from);
}

Reason handle_transfer(Request *request) {
    const WireTransfer *asked = &request->operation.transfer;
    Haul haul = {&request->core->txn, &asked->keep};
    Scope from;
    Scope to;
    if (asked->count && asked->from.extent != EXTENT_STACK) {
        return request_refuse(request, REASON_OUT_OF_RANGE,
                              "count must be 0 unless from is one stack");
    }
    Reason reason = find_source(request, &asked->from, &asked->keep, &from);
    reason = reason ? reason : request_scope(request, &asked->to, &to);
    if (reason || (asked->count && asked->count > txn_read(haul.txn, from.spot).count)) {
        return reason ? reason : REASON_NOT_ENOUGH;
    }
    haul_lift(&haul, &from, &to, asked->count ? asked->count : COUNT_MAX);
    request->answer.value = haul.units;
    return haul_finish(&haul, haul_put_down(&haul, &to));
}

Reason handle_clear(Request *request) {
    const WireClear *asked = &request->operation.clear;
    Haul haul = {&request->core->txn, &asked->keep};
    Scope from;
    Reason reason = find_source(request, &asked->from, &asked->keep, &from);
    if (!reason) {
        haul_lift(&haul, &from, NULL, COUNT_MAX);
    }
    request->answer.value = haul.units;
    return haul_finish(&haul, reason);
}

static Reason put_on_the_ground(Request *request, Haul *haul) {
    Owner *pile = NULL;
    Reason reason = request_pile(request, SLOTS_MAX, &pile);
    if (reason) {
        return reason;
    }
    Scope ground = scope_of_all(pile->inventory);
    reason = haul_put_down(haul, &ground);
    if (!reason) {
        Container *slots = pile->inventory->containers.at[0];
        uint32_t needed = extent_of(haul->txn, slots);
        slots->capacity = MAX_OF(needed, PILE_SLOTS);
        request_dropped(request, pile, haul->source, 0, request->operation.spill.seconds);
    }
    return reason;
}

Reason handle_spill(Request *request) {
    const WireSpill *asked = &request->operation.spill;
    Haul haul = {&request->core->txn, &asked->keep};
    Scope from;
    Reason reason = find_source(request, &asked->from, &asked->keep, &from);
    if (!reason) {
        haul_lift(&haul, &from, NULL, COUNT_MAX);
    }
    return haul_finish(&haul, haul.units ? put_on_the_ground(request, &haul) : reason);
}
