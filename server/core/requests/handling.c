#include "handling.h"

#include "change.h"
#include "events.h"
#include "names.h"
#include "piles.h"
#include "rights.h"
#include "state.h"
#include "text.h"
#include "views.h"

#include <inttypes.h>

Reason request_refuse(Request *request, Reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    request->detail.size = 0;
    buffer_vprintf(&request->detail, format, arguments);
    va_end(arguments);
    return reason;
}

Reason request_limit(Request *request, const char *things, int64_t most) {
    return request_refuse(request, REASON_LIMIT_REACHED, "%s: at most %" PRId64, things, most);
}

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

// A player of the record whom an earlier step of the batch has made; else empty.
static Slice newborn_of(const Core *core, const NameRecord *record) {
    LIST_EACH (i, core->changed) {
        const Owner *owner = core->changed.at[i];
        if (owner->is_new && owner->name_record == record) {
            return cached_name(&owner->cached);
        }
    }
    return (Slice){0};
}

static Reason refuse_if_similar(Request *request, const NameRecord *record, Slice name) {
    Slice similar = names_find_similar(record, name);
    if (similar.size == 0) {
        similar = newborn_of(request->core, record);
    }
    if (similar.size) {
        return request_refuse(request, REASON_SIMILAR_NAME, "%.*s", SLICE_ARGS(similar));
    }
    return REASON_OK;
}

Reason request_check_spelling(Request *request, Slice name) {
    const Owner *player = owner_find(request->core, (OwnerName){OWNER_PLAYER, name});
    if (request->allows_similar_name || (player && player->inventory)) {
        return REASON_OK;
    }
    NameRecord *record = NULL;
    Reason reason = names_get(request->core, request->connection, name, &record);
    if (reason || names_has_player(record, name)) {
        return reason;
    }
    return refuse_if_similar(request, record, name);
}

Reason request_prepare_birth(Request *request, Owner *player) {
    Reason reason = change_prepare_birth(request->connection, player);
    if (reason || request->allows_similar_name || player->inventory) {
        return reason;
    }
    return refuse_if_similar(request, player->name_record, cached_name(&player->cached));
}

Reason request_holder(Request *request, OwnerName name, Owner **owner) {
    Reason reason = request_existing(request, (OwnerKind)name.kind, name.name, owner);
    if (reason != REASON_NO_SUCH_PLAYER) {
        return reason;
    }
    reason = request_prepare_birth(request, *owner);
    if (!reason) {
        change_ensure_born(request->core, *owner);
    }
    return reason;
}

Reason request_generation(Request *request, Slice name, LoadSet *set, int64_t *generation) {
    const Owner *player = owner_find(request->core, (OwnerName){OWNER_PLAYER, name});
    if (player && player->inventory) {
        *generation = player->generation;
        return REASON_OK;
    }
    NameRecord *record = NULL;
    Reason reason = names_get(request->core, set ? NULL : request->connection, name, &record);
    if (set) {
        load_set_add(set, reason, (Cached *)record);
    }
    *generation = reason ? 0 : names_generation(record, name);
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
        right_grant(request->core, effect->owner, cached_name(&effect->other->cached),
                    (Grant){.generation = effect->other->generation});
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
    request_later(request, (Effect){finish_dropped, pile, player, seconds});
}

Reason request_scan(Request *request, StoreJob *job) {
    job->kind = JOB_SCAN;
    job->asker = request->connection->link;
    group_read(request->core, job);
    request->connection->is_waiting = true;
    return STILL_WAITING;
}

Reason request_check_scan(Request *request, bool (*is_needed)(const Request *request, Slice key)) {
    const StoreJob *scan = request->connection->scan;
    if (scan->failed) {
        return REASON_LOAD_FAILED;
    }
    Cell damaged;
    for (Reader reader = reader_of(buffer_slice(&scan->damage)); cell_next(&reader, &damaged);) {
        if (is_needed(request, damaged.name)) {
            text_escape(&request->detail, damaged.name);
            buffer_printf(&request->detail, " is damaged, and needs `cofferd repair`");
            return REASON_LOAD_FAILED;
        }
    }
    return REASON_OK;
}
