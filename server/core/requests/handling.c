#include "handling.h"

#include "change.h"
#include "events.h"
#include "piles.h"
#include "rights.h"
#include "state.h"
#include "views.h"

Reason request_check_guards(Request *request, const Reach *reach) {
    for (size_t i = 0; i < request->guard_count; i++) {
        const WireGuard *guard = &request->guards[i];
        const Inventory *inventory = reach_inventory(reach, guard->inventory);
        if (inventory == NULL && guard->inventory != OWN_INVENTORY) {
            return REASON_NOT_OPEN;
        }
        if (guard->revision != (inventory ? inventory->revision : 0)) {
            return REASON_STALE_REVISION;
        }
    }
    request->guard_count = 0;
    return REASON_OK;
}

Reason request_owner(Request *request, OwnerKind kind, Slice name, Owner **owner) {
    Reason reason = owner_get(request->core, request->connection, kind, name, owner);
    if (reason) {
        return reason;
    }
    // A guard is about the state before the batch, in which what a step made did not exist.
    return request_check_guards(request,
                                &(Reach){.own = (*owner)->is_new ? NULL : (*owner)->inventory});
}

Reason request_existing(Request *request, OwnerKind kind, Slice name, Owner **owner) {
    Reason reason = request_owner(request, kind, name, owner);
    if (reason || ((*owner)->inventory && !(*owner)->is_doomed)) {
        return reason;
    }
    return kind == OWNER_CHEST ? REASON_NO_SUCH_CHEST : REASON_NO_SUCH_PLAYER;
}

Reason request_holder(Request *request, OwnerName name, Owner **owner) {
    Reason reason = request_existing(request, (OwnerKind)name.kind, name.name, owner);
    if (reason == REASON_NO_SUCH_PLAYER) {
        change_ensure_born(request->core, *owner);
        return REASON_OK;
    }
    return reason;
}

Play request_play(const Request *request, Reach *reach) {
    *reach = views_reach(request->connection);
    return (Play){&request->core->txn, request->core->catalog, reach, &request->connection->flags};
}

Reason request_with_units(Request *request, int64_t item, int64_t count, const Packed *tags,
                          Reason (*then)(Request *, Stack units)) {
    const Item *found = catalog_item_by_id(request->core->catalog, item);
    Tags given;
    Reason reason = tags ? tags_unpack(*tags, &given) : REASON_OK;
    if (reason || found == NULL) {
        return reason ? reason : REASON_UNKNOWN_ITEM;
    }
    Stack units = stack_create(found, count, tags ? &given : NULL);
    reason = then(request, units);
    stack_release(units);
    return reason;
}

Reason request_scope(Request *request, const Target *target, Scope *scope) {
    Owner *holder = NULL;
    Reason reason = request_holder(request, target->owner, &holder);
    return reason ? reason : scope_find(&request->core->txn, holder->inventory, target, scope);
}

Reason request_later(Request *request, Effect effect) {
    effect.operation = effect.operation.type ? effect.operation : request->operation;
    LIST_ADD(request->effects, effect);
    return REASON_OK;
}

void request_event(Request *request, WireEvent event, Stack stack) {
    event_put(&request->events, event, stack);
    request->event_count++;
}

Reason request_pile(Request *request, uint32_t slots, Owner **pile) {
    request->answer.value = request->core->world.counters.piles + ++request->pile_count;
    return pile_begin(request->connection, request->answer.value, slots, pile);
}

Reason request_pile_of(Request *request, Stack units, Owner **pile) {
    Reason reason =
        stack_is_bound(units) ? REASON_NOT_ACCEPTED : request_pile(request, PILE_SLOTS, pile);
    if (!reason) {
        insert(&request->core->txn, (*pile)->inventory, &units);
    }
    return reason || units.count == 0 ? reason : REASON_NO_ROOM;
}

static void finish_dropped(Request *request, const Effect *effect) {
    pile_finish(request->core, effect->owner, effect->number);
    if (effect->other) {
        right_grant(request->core, effect->owner, cached_name(&effect->other->cached), 0, NULL);
    }
}

void request_dropped(Request *request, Owner *pile, const Inventory *source, int64_t count,
                     int64_t seconds) {
    Stack first = txn_read(&request->core->txn, (Spot){pile->inventory->containers.at[0], 0});
    Owner *player = source->kind == OWNER_PLAYER ? source->keeper : NULL;
    first.count = count ? count : first.count;
    request_event(request,
                  (WireEvent){.kind = EVENT_DROPPED,
                              .player = slice_of(player ? source->name : NULL),
                              .chest = cached_name(&pile->cached)},
                  first);
    request_later(request, (Effect){finish_dropped, pile, player,
                                    seconds ? seconds : first.item->pile_seconds});
}

Reason request_scan(Request *request, StoreJob *job) {
    job->kind = JOB_SCAN;
    job->asker = request->connection->link;
    group_read(request->core, job);
    request->connection->is_waiting = true;
    return STILL_WAITING;
}
