#include "dispatch/handling.h"

#include "base/text.h"
#include "dispatch/catching_up.h"
#include "documents/names.h"
#include "documents/world.h"
#include "replication/narrowing.h"
#include "replication/views.h"
#include "rules/bulk_move.h"

#include <inttypes.h>

Reason request_load(Request *request, OwnerName name, Verb verb, Owner **owner) {
    Engine *engine = request->engine;
    // Only a chest has to be loaded to tell. Nobody may make the server load others in vain.
    if (name.kind != OWNER_CHEST && access_check(engine, request->actor, name, verb)) {
        return REASON_NOT_ALLOWED;
    }
    Reason reason = catching_up_charge_asker(request, name);
    if (reason) {
        return reason;
    }
    reason = owner_get(engine, request_waiter(request), name, owner);
    if (reason) {
        return reason;
    }
    if (request->about == NULL) {
        request->about = *owner;
    }
    if (name.kind == OWNER_CHEST) {
        FEATURES_CALL(engine, chest_wanted, engine, *owner);
    }
    return access_check(engine, request->actor, name, verb);
}

static int64_t revision_seen(const Request *request, int64_t handle, const Inventory *inventory) {
    if (handle == OWN_INVENTORY) {
        return inventory ? inventory->revision : 0;
    }
    return view_revision(replica_find_view(request->actor->connection, inventory->keeper));
}

Reason request_check_guards(Request *request, const Reach *reach) {
    for (size_t i = 0; i < request->guard_count; i++) {
        const WireGuard *guard = &request->guards[i];
        const Inventory *inventory = reach_inventory(reach, guard->inventory);
        if (inventory == NULL && guard->inventory != OWN_INVENTORY) {
            return REASON_NOT_OPEN;
        }
        if (guard->revision != revision_seen(request, guard->inventory, inventory)) {
            return REASON_STALE_REVISION;
        }
    }
    request->guard_count = 0;
    return REASON_OK;
}

Reason request_owner(Request *request, OwnerName name, Verb verb, Owner **owner) {
    Reason reason = request_load(request, name, verb, owner);
    if (reason) {
        return reason;
    }
    // A guard is about the state before the batch, in which what a step made did not exist.
    return request_check_guards(
        request, &(Reach){.own = (*owner)->staged.is_new ? NULL : (*owner)->inventory});
}

Reason request_existing(Request *request, OwnerName name, Verb verb, Owner **owner) {
    Reason reason = request_owner(request, name, verb, owner);
    if (reason) {
        return reason;
    }
    if ((*owner)->inventory == NULL || (*owner)->staged.is_destroyed) {
        return name.kind == OWNER_CHEST ? REASON_NO_SUCH_CHEST : REASON_NO_SUCH_PLAYER;
    }
    return REASON_OK;
}

// A player of the record whom an earlier step of the batch has made; else empty.
static Slice new_player_of(const Engine *engine, const NameRecord *record) {
    const Owners *owners = transaction_staged_owners(engine);
    LIST_EACH (i, *owners) {
        const Owner *owner = owners->at[i];
        if (owner->staged.is_new && owner->staged.name_record == record) {
            return cached_name(&owner->cached);
        }
    }
    return (Slice){0};
}

static Reason refuse_if_similar(Request *request, const NameRecord *record, Slice name) {
    Slice similar = names_find_similar(record, name);
    if (similar.size == 0) {
        similar = new_player_of(request->engine, record);
    }
    if (similar.size) {
        return request_refuse(request, REASON_SIMILAR_NAME, "%.*s", SLICE_ARGS(similar));
    }
    return REASON_OK;
}

Reason request_check_spelling(Request *request, Slice name) {
    const Owner *player = owner_find(request->engine, player_named(name));
    if (request->allows_similar_name || (player && player->inventory)) {
        return REASON_OK;
    }
    NameRecord *record = NULL;
    Reason reason = names_get(request->engine, request_waiter(request), name, &record);
    if (reason || names_has_player(record, name)) {
        return reason;
    }
    return refuse_if_similar(request, record, name);
}

Reason request_prepare_player(Request *request, Owner *player) {
    Reason reason = transaction_prepare_player(request->engine, request_waiter(request), player);
    if (reason || request->allows_similar_name) {
        return reason;
    }
    return refuse_if_similar(request, player->staged.name_record, cached_name(&player->cached));
}

Reason request_holder(Request *request, OwnerName name, Verb verb, Owner **owner) {
    Reason reason = request_existing(request, name, verb, owner);
    if (reason != REASON_NO_SUCH_PLAYER) {
        return reason;
    }
    reason = request_prepare_player(request, *owner);
    if (reason) {
        return reason;
    }
    transaction_create_player(request->engine, *owner, NULL, (Slice){0});
    return REASON_OK;
}

Reason request_scope(Request *request, const Target *target, Verb verb, Scope *scope) {
    Owner *holder = NULL;
    Reason reason = request_holder(request, target->owner, verb, &holder);
    if (reason) {
        return reason;
    }
    return scope_find(request->txn, holder->inventory, target, scope);
}

Reason request_source(Request *request, const Target *target, const Keep *keep, Scope *scope) {
    Reason reason = keep_check(request->engine->catalog, keep);
    if (reason) {
        return reason;
    }
    return request_scope(request, target, VERB_CHANGE, scope);
}

Reason request_generation(Request *request, Slice name, LoadSet *set, int64_t *generation) {
    const Owner *player = owner_find(request->engine, player_named(name));
    if (player && player->inventory) {
        *generation = player->generation;
        return REASON_OK;
    }
    NameRecord *record = NULL;
    Reason reason = names_get(request->engine, set ? NULL : request_waiter(request), name, &record);
    if (set) {
        load_set_add(set, reason, (Cached *)record);
    }
    if (!reason) {
        *generation = names_generation(record, name);
    }
    return reason;
}

Reach request_reach(const Request *request) {
    if (request->actor->role != ACTOR_PLAYER) {
        return (Reach){0};
    }
    return views_reach(request->actor->connection);
}

const Map *request_flags(const Request *request) {
    REQUIRE(request->actor->role == ACTOR_PLAYER);
    return &replica_of(request->actor->connection)->flags;
}

PlayerAction request_action(const Request *request, Reach *reach) {
    *reach = request_reach(request);
    return (PlayerAction){request->txn, request->engine->catalog, reach, request_flags(request)};
}

Reason request_accept_data(Request *request, Slice given, Data **data) {
    Problem problem;
    Reason reason = data_accept(given, data, &problem);
    work_count_cell(&request->engine->work, given.size);
    return reason ? request_refuse(request, reason, "%s", problem.text) : REASON_OK;
}

Reason request_refuse_excess_tag(Request *request, const Item *item, Slice tag) {
    return request_refuse(request, REASON_OUT_OF_RANGE, "the tag %.*s must be at most %" PRId64,
                          SLICE_ARGS(tag), item_max_tag(item, tag));
}

// With no tags, the units have the item's own.
static Reason create_units(Request *request, const NewUnits *asked, const TagSet *tags,
                           const Data *data, Stack *units) {
    const Item *item = catalog_item_by_id(request->engine->catalog, asked->item);
    if (item == NULL) {
        return REASON_UNKNOWN_ITEM;
    }
    Details details = {tags ? tags_of(tags) : item->tags, data};
    const Tag *excess = item_find_excess_tag(item, details.tags);
    if (excess) {
        return request_refuse_excess_tag(request, item, slice_of(excess->name));
    }
    transaction_allow_making(request->engine, (Amount){item, asked->count});
    *units = stack_with_details((Stack){item, asked->count}, details);
    return REASON_OK;
}

Reason request_with_units(Request *request, NewUnits asked,
                          Reason (*then)(Request *, Stack units)) {
    TagSet tags;
    Data *data = NULL;
    Stack units = {0};
    Reason reason = asked.tags ? tags_unpack(*asked.tags, &tags) : REASON_OK;
    if (!reason) {
        reason = request_accept_data(request, asked.data, &data);
    }
    if (!reason) {
        reason = create_units(request, &asked, asked.tags ? &tags : NULL, data, &units);
    }
    if (!reason) {
        reason = then(request, units);
    }
    stack_release(units);
    data_release(data);
    return reason;
}

const StoreJob *request_finished_scan(const Request *request) {
    return request->actor->waiter.scan;
}

Reason request_scan(Request *request, StoreJob *job) {
    return waiter_scan(request->engine, request_waiter(request), job);
}

Reason request_check_scan(Request *request, bool (*is_needed)(const Request *request, Slice key)) {
    const StoreJob *scan = request_finished_scan(request);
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

Reason request_check_counters(Request *request) {
    const StoreJob *scan = request_finished_scan(request);
    if (scan->failed) {
        return REASON_LOAD_FAILED;
    }
    if (!world_counters_are_sound(scan)) {
        return request_refuse(request, REASON_LOAD_FAILED,
                              "a world is damaged, and needs `cofferd repair`");
    }
    return REASON_OK;
}
