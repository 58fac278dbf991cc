#include "dispatch/running.h"

#include "dispatch/admission.h"
#include "dispatch/handling.h"
#include "dispatch/keys.h"
#include "dispatch/translation.h"
#include "documents/holds.h"
#include "documents/schedule.h"
#include "documents/world_clock.h"
#include "replication/events.h"
#include "replication/recheck.h"
#include "transaction/ledger_share.h"

#include <inttypes.h>

// More would hold up every other request, and might outlast a database's time limit.
enum { CHANGED_STACKS_MAX = 32768 };
enum { LEDGER_WAIT_SECONDS_MAX = 300 };

static bool is_known(const Engine *engine, int type) {
    return type < SECTION_TYPES && engine->handlers[type];
}

static Reason admit(Request *request) {
    Engine *engine = request->engine;
    int type = request->operation.type;
    if (request->fault) {
        return request->fault;
    }
    if (!is_known(engine, type)) {
        return REASON_UNKNOWN_REQUEST;
    }
    Reason reason = admission_check(request);
    if (reason) {
        return reason;
    }
    // A query names everything by key, so any catalog will do.
    if (request->catalog_hash == engine->catalog->hash || request_is_query(type)) {
        return REASON_OK;
    }
    return outline_get(engine, request_waiter(request), request->catalog_hash,
                       &request->old_outline);
}

Reason request_run_step(Request *request) {
    int type = request->operation.type;
    if (!is_known(request->engine, type)) {
        return REASON_UNKNOWN_REQUEST;
    }
    if (request->old_outline) {
        Reason reason = translate_operation(request);
        if (reason) {
            return reason;
        }
    }
    Reason reason = request->engine->handlers[type]->run(request);
    if (reason) {
        return reason;
    }
    // A guard is left over if the operation names no player or chest. To go on would ignore it.
    if (request->guard_count && !request_is_query(type)) {
        return REASON_MALFORMED;
    }
    reason = transaction_check_step(request->engine, section_name(type), request_traits(type),
                                    &request->detail);
    if (!reason && transaction_count_changed_stacks(request->engine) > CHANGED_STACKS_MAX) {
        return request_limit(request, "stacks that a request changes", CHANGED_STACKS_MAX);
    }
    return reason;
}

// What a player has in reach is in memory already, so no handler asks for it.
static Reason await_reach(Request *request) {
    Waiter *waiter = request_waiter(request);
    Reason reason = owner_await_catching_up(request->engine, waiter, request->actor->player);
    const Replica *replica = replica_of(request->actor->connection);
    for (size_t i = 0; !reason && i < replica->views.count; i++) {
        reason = owner_await_catching_up(request->engine, waiter, replica->views.at[i].chest);
    }
    return reason;
}

// A player's guards name what is in their reach. The game's are checked with its first owner.
static Reason check_players_rights_and_guards(Request *request) {
    if (request->actor->role != ACTOR_PLAYER) {
        return REASON_OK;
    }
    recheck_connection(request->actor->connection);
    Reason reason = await_reach(request);
    if (reason) {
        return reason;
    }
    const Replica *replica = replica_of(request->actor->connection);
    for (size_t i = 0; i < replica->views.count; i++) {
        FEATURES_CALL(request->engine, chest_wanted, request->engine, replica->views.at[i].chest);
    }
    if (request->guard_count == 0) {
        return REASON_OK;
    }
    Reach reach = request_reach(request);
    return request_check_guards(request, &reach);
}

static Reason perform(Request *request) {
    Reason reason = admit(request);
    if (reason) {
        return reason;
    }
    if (request->key.size) {
        reason = key_recall(request);
        if (reason || request->is_repeated) {
            return reason;
        }
    }
    reason = check_players_rights_and_guards(request);
    if (reason) {
        return reason;
    }
    reason = request_run_step(request);
    if (!reason && request->note.size) {
        request_event(request, (WireEvent){.kind = EVENT_NOTED, .bytes = request->note},
                      (Stack){0});
    }
    return reason;
}

Reason request_await_room_in_ledger(Request *request) {
    const Engine *engine = request->engine;
    Actor *actor = request->actor;
    int64_t room_at_ms = ledger_share_has_room_at_ms(engine, actor->player);
    if (room_at_ms <= engine->clock.now_ms) {
        return REASON_OK;
    }
    int64_t seconds = world_clock_seconds_until(engine, room_at_ms);
    if (seconds > LEDGER_WAIT_SECONDS_MAX || engine->clock.is_paused) {
        return request_refuse(
            request, REASON_LIMIT_REACHED,
            "this player's share of the ledger (--ledger-size) has room again in %" PRId64 " s",
            seconds);
    }
    if (seconds > 1) {
        engine_log(engine, LOG_INFO,
                   "%s is over their share of the ledger, and waits for %" PRId64 " s", actor->name,
                   seconds);
    }
    actor->rests_until_ms = engine_steady_ms(engine) + room_at_ms - engine->clock.now_ms;
    return STILL_WAITING;
}

// Rearranging one's own inventory leaves no record, so it needs none. But it waits behind a request
// that does, and therefore a long wait is refused instead.
static Reason await_share_of_ledger(Request *request) {
    const Engine *engine = request->engine;
    const Owner *player = request->actor->player;
    if (player == NULL || ledger_share_has_room(engine, player) || request->is_dry_run ||
        txn_mark(request->txn) == 0) {
        return REASON_OK;
    }
    bool changes_supply = request_traits(request->operation.type) & (MAKES_UNITS | DESTROYS_UNITS);
    if (!changes_supply && !transaction_writes_to_others(engine, player)) {
        return REASON_OK;
    }
    return request_await_room_in_ledger(request);
}

Reason request_check_players_shares(Request *request, int64_t further_events) {
    REQUIRE(request->actor->role == ACTOR_PLAYER);
    Reason reason = request_check_room_for_events(request, request->event_count + further_events);
    if (reason) {
        return reason;
    }
    return await_share_of_ledger(request);
}

// Each of its requests makes a record. A person is at the other end, so it is told, and not held.
static Reason check_supports_share_of_ledger(Request *request) {
    Engine *engine = request->engine;
    int64_t room_at_ms = ledger_share_of_support_has_room_at_ms(engine, request->actor->name);
    if (room_at_ms <= engine->clock.now_ms || request->why.size == 0 || request->is_dry_run) {
        return REASON_OK;
    }
    return request_refuse(
        request, REASON_LIMIT_REACHED,
        "this name's share of the ledger (--ledger-size) has room again in %" PRId64 " s",
        world_clock_seconds_until(engine, room_at_ms));
}

static Reason check_room(Request *request) {
    Engine *engine = request->engine;
    FEATURES_EACH (feature, FEATURES_WITH(engine, check_request)) {
        Reason reason = (*feature)->check_request(request);
        if (reason) {
            return reason;
        }
    }
    Reason reason = request_check_room_for_events(request, request->event_count);
    if (reason) {
        return reason;
    }
    reason = request->key.size ? key_check_room(request) : REASON_OK;
    if (reason) {
        return reason;
    }
    if (request->actor->role == ACTOR_SUPPORT) {
        return check_supports_share_of_ledger(request);
    }
    return await_share_of_ledger(request);
}

// A player who is made by a slip of the keyboard should not go unnoticed.
static void attach_new_player(Request *request) {
    const Owners *owners = transaction_staged_owners(request->engine);
    LIST_EACH (i, *owners) {
        const Owner *owner = owners->at[i];
        if (owner->staged.is_new && owner_kind(owner) == OWNER_PLAYER) {
            WIRE_PUT(&request->attached, BORN, born, .player = cached_name(&owner->cached));
            return;
        }
    }
}

static Origin origin_of(const Request *request, const char *cause) {
    ActorRole role = request->actor->role;
    return (Origin){.cause = cause,
                    .by = request->actor->name,
                    .by_game = role == ACTOR_GAME || role == ACTOR_SUPPORT,
                    .key = request->key,
                    .by_support = role == ACTOR_SUPPORT,
                    .why = request->why,
                    .about = request->about ? owner_name(request->about) : (OwnerName){0}};
}

static void commit(Request *request, const char *cause) {
    const Actor *actor = request->actor;
    LIST_EACH (i, request->effects) {
        request->effects.at[i].apply(request, &request->effects.at[i]);
    }
    // Only now, so that a right which a batch takes and gives again shows as no change.
    LIST_EACH (i, request->effects) {
        if (request->effects.at[i].changes_rights) {
            recheck_rights_of(request->engine, request->effects.at[i].owner);
            FEATURES_CALL(request->engine, rights_changed, request->engine,
                          request->effects.at[i].owner);
        }
    }
    events_record(request->engine, buffer_slice(&request->events), request->charged_to);
    const int64_t *record_bytes = &request->engine->world->counters.record_bytes;
    int64_t record_bytes_before = *record_bytes;
    transaction_commit(request->engine, origin_of(request, cause));
    if (actor->player) {
        ledger_share_charge(request->engine, actor->player, *record_bytes - record_bytes_before);
    } else if (actor->role == ACTOR_SUPPORT) {
        ledger_share_charge_support(request->engine, actor->name,
                                    *record_bytes - record_bytes_before);
    }
    if (request->key.size) {
        key_keep(request);
    }
}

Reason request_finish(Request *request, const char *cause, Reason reason) {
    bool has_run = reason == REASON_OK && !request->is_repeated;
    if (has_run) {
        reason = check_room(request);
    }
    if (has_run && !reason) {
        attach_new_player(request);
        reason = transaction_prepare(request->engine, cause, &request->detail);
    }
    bool is_saved = has_run && !reason && !request->is_dry_run;
    if (has_run && reason) {
        request->attached.size = 0; // it must not learn what it would have got, such as its loot
    }
    if (is_saved) {
        commit(request, cause);
    } else {
        transaction_abort(request->engine);
    }
    return reason;
}

static void count_outcome(const Request *request) {
    const Engine *engine = request->engine;
    int type = is_known(engine, request->operation.type) ? request->operation.type : 0;
    Reason reason = (Reason)request->answer.reason;
    engine->settings.stats->requests[type][reason]++;
    if (reason && engine->settings.log_level >= LOG_VERBOSE) {
        Buffer dump = {0};
        wire_dump(&dump, request->body);
        engine_log(engine, LOG_VERBOSE, "%s was refused with %s: %.300s", request->actor->name,
                   reason_name(reason), buffer_text(&dump));
        buffer_free(&dump);
    }
}

static void put_refusal(Request *request, Reason reason) {
    request->answer = (WireAnswer){.reason = reason, .value = request->step};
    // What a batch's earlier steps answered has not happened.
    if (request->operation.type == SECTION_BATCH || reason == REASON_STORE_FAILED) {
        request->attached.size = 0;
    }
    if (reason == REASON_HELD_ELSEWHERE) {
        buffer_append(&request->detail, holds_refusing_world(request->engine));
    }
    if (request->detail.size) {
        WIRE_PUT(&request->attached, DETAIL, detail, .text = buffer_slice(&request->detail));
    }
}

bool request_run(Request *request) {
    int type = request->operation.type;
    if (!request_is_query(type)) {
        transaction_begin(request->engine);
    }
    Reason reason = request_finish(request, section_name(type), perform(request));
    waiter_set_retrying(request->engine, request_waiter(request),
                        request_waiter(request)->ticket != 0);
    if (reason == STILL_WAITING) {
        return false;
    }
    if (reason) {
        put_refusal(request, reason);
    }
    count_outcome(request);
    return true;
}

void request_turn_away(Request *request, Reason reason) {
    REQUIRE(reason != REASON_OK);
    request->answer = (WireAnswer){.reason = reason};
    count_outcome(request);
}
