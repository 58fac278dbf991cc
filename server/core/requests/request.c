#include "request.h"

#include "change.h"
#include "codec.h"
#include "events.h"
#include "handlers.h"
#include "keys.h"
#include "publish.h"
#include "rights.h"
#include "state.h"
#include "views.h"

#include <string.h>
#include <xxhash.h>

enum {
    RATE_BURST_US = 1000000,
    BARRIERS_PER_REQUEST = 10, // a plain sync costs the server next to nothing
};

static bool is_query(int type) {
    return type >= FIRST_QUERY && type < SECTION_TYPES;
}

static Reason admit(Request *request, const WireRequest *header) {
    Connection *connection = request->connection;
    int type = request->operation.type;
    REQUIRE(connection->stage == STAGE_JOINED);
    if (handler_for(type) == NULL) {
        return REASON_UNKNOWN_REQUEST;
    }
    bool has_games_option = request->key.size || request->note.size || request->allows_similar_name;
    if (!(handler_for(type)->audience & (1U << connection->claims.role)) ||
        (has_games_option && (connection->player || is_query(type)))) {
        return REASON_NOT_ALLOWED;
    }
    // A query names everything by key.
    if (header->catalog == request->core->catalog->hash || is_query(type)) {
        request->outline = &request->core->outline;
        return REASON_OK;
    }
    return outline_get(connection, header->catalog, &request->outline);
}

static Reason check_room(Request *request) {
    Core *core = request->core;
    if (world_count(core, WORLD_PILES) + request->pile_count > PILES_MAX) {
        return request_limit(request, "piles", PILES_MAX);
    }
    if (!events_have_room(core, request->event_count)) {
        return request_limit(request, "events that a consumer has not confirmed (--max-events)",
                             core->settings.max_events);
    }
    if (request->key.size && !keys_have_room(core)) {
        return request_limit(request, "keys kept (--max-keys)", core->settings.max_keys);
    }
    return REASON_OK;
}

// A player who is made by a slip of the keyboard should not go unnoticed.
static void attach_birth(Request *request) {
    LIST_EACH (i, request->core->changed) {
        const Owner *owner = request->core->changed.at[i];
        if (owner->is_new && owner_kind(owner) == OWNER_PLAYER) {
            WIRE_PUT(&request->attached, BORN, born, .player = cached_name(&owner->cached));
            return;
        }
    }
}

static Reason run(Request *request) {
    Connection *connection = request->connection;
    Reason reason = request->key.size ? key_recall(request) : REASON_OK;
    if (reason || request->is_repeated) {
        return reason;
    }
    rights_recheck_own(connection);
    if (connection->player && request->guard_count) {
        Reach reach = views_reach(connection);
        reason = request_check_guards(request, &reach);
    }
    request->core->txn.is_the_games = connection->player == NULL;
    reason = reason ? reason : handler_run(request);
    if (!reason && request->note.size) {
        request_event(request, (WireEvent){.kind = EVENT_NOTED, .bytes = request->note},
                      (Stack){0});
    }
    reason = reason ? reason : check_room(request);
    if (!reason) {
        attach_birth(request);
    }
    return reason;
}

static void commit(Request *request) {
    const Connection *connection = request->connection;
    LIST_EACH (i, request->effects) {
        request->effects.at[i].apply(request, &request->effects.at[i]);
    }
    // Only now, so that a right which a batch takes and gives again shows as no change.
    LIST_EACH (i, request->effects) {
        if (request->effects.at[i].changes_rights) {
            rights_recheck(request->core, request->effects.at[i].owner);
        }
    }
    events_record(request->core, buffer_slice(&request->events));
    change_commit(request->core,
                  (Deed){section_name(request->operation.type), connection->claims.name,
                         connection->player == NULL, request->key});
    if (request->key.size) {
        key_keep(request);
    }
}

static void drop(Request *request) {
    change_abort(request->core);
    LIST_EACH (i, request->effects) {
        inventory_destroy(request->effects.at[i].next);
    }
}

static void note_outcome(const Request *request, Slice asked) {
    const Core *core = request->core;
    int type = handler_for(request->operation.type) ? request->operation.type : 0;
    Reason reason = (Reason)request->answer.reason;
    REQUIRE((int)reason < REQUEST_REASONS);
    core->settings.stats->requests[type][reason]++;
    if (reason && core->settings.log_level >= LOG_VERBOSE) {
        Buffer dump = {0};
        wire_dump(&dump, asked);
        core_log(core, LOG_VERBOSE, "%s was refused with %s: %.300s",
                 request->connection->claims.name, reason_name(reason), buffer_text(&dump));
        buffer_free(&dump);
    }
}

// The answer is all that `core->message` holds.
static void keep_answer(const Request *request, const WireRequest *header, uint64_t content) {
    const Connection *connection = request->connection;
    const Buffer *message = &connection->core->message;
    KeptAnswer kept = {.sequence = header->sequence, .content = content};
    REQUIRE(message->size <= sizeof kept.section);
    kept.size = (uint8_t)message->size;
    memcpy(kept.section, message->data, message->size);
    buffer_append(&kept.attached, buffer_slice(&request->attached));
    session_keep_answer(connection->core, connection->session, &kept, header->floor);
}

// Runs the request, unless `reason` already refuses it. Returns false if it has to wait.
static bool transact(Request *request, const WireRequest *header, Reason reason) {
    Core *core = request->core;
    core->world.counters.transactions += !is_query(request->operation.type);
    reason = reason ? reason : admit(request, header);
    reason = reason ? reason : run(request);
    request->answer.sequence = header->sequence;
    (reason || request->is_dry_run || request->is_repeated ? drop : commit)(request);
    if (reason) {
        request->answer = (WireAnswer){.reason = reason, .value = request->step};
    }
    if (reason && (reason == STILL_WAITING || request->operation.type == SECTION_BATCH)) {
        buffer_free(&request->attached);
    }
    if (reason == REASON_HELD_ELSEWHERE) {
        buffer_append(&request->detail, core->holds.refusing_world);
    }
    if (request->detail.size && reason && reason != STILL_WAITING) {
        WIRE_PUT(&request->attached, DETAIL, detail, .text = buffer_slice(&request->detail));
    }
    buffer_free(&request->detail);
    connection_set_loading(request->connection, reason == STILL_WAITING);
    free(request->effects.at);
    buffer_free(&request->events);
    return reason != STILL_WAITING;
}

static bool is_within_rate(const Connection *connection) {
    const Owner *player = connection->player;
    return !player || player->busy_until_us - connection->core->now.steady_us < RATE_BURST_US;
}

static void charge(const Request *request) {
    const Core *core = request->core;
    Owner *player = request->connection->player;
    if (player && core->settings.rate_limit) {
        bool is_barrier =
            request->operation.type == SECTION_SYNC && !request->operation.sync.with_hash;
        player->busy_until_us =
            MAX_OF(player->busy_until_us, core->now.steady_us) +
            1000000 / core->settings.rate_limit / (is_barrier ? BARRIERS_PER_REQUEST : 1);
    }
}

static void answer(Request *request, int64_t arrived_us) {
    Connection *connection = request->connection;
    bool is_plain = request->attached.size == 0 && !is_query(request->operation.type);
    buffer_append(&request->core->message, buffer_slice(&request->attached));
    buffer_free(&request->attached);
    buffer_free(&request->detail);
    buffer_free(&connection->upload);
    charge(request);
    if (request->answer.reason) {
        publish_mark_everything(connection);
    }
    (is_plain ? publish_answer : publish_to)(
        connection, request->answer.reason ? CAUSE_REFUSAL : CAUSE_REQUEST, arrived_us);
    publish_to_others(request->core);
}

bool request_handle(Connection *connection, const WireRequest *header, Reader rest,
                    int64_t arrived_us) {
    Core *core = connection->core;
    if (!is_within_rate(connection)) {
        return false;
    }
    Request request = {.core = core, .connection = connection, .body = rest.rest};
    Reason fault = request_decode(&request);
    uint64_t content =
        XXH3_64bits_withSeed(rest.rest.data, rest.rest.size, (uint64_t)header->catalog);
    const KeptAnswer *kept = session_find_answer(connection->session, header->sequence);
    bool is_new = header->sequence > connection->session->last_sequence;
    if (kept && kept->content == content) {
        core->settings.stats->replays++;
        buffer_append(&core->message, (Slice){kept->section, kept->size});
        buffer_append(&request.attached, buffer_slice(&kept->attached));
        answer(&request, arrived_us);
        return true;
    }
    if (kept || (!is_new && !is_query(request.operation.type))) {
        request.answer.reason = kept ? REASON_ID_REUSED : REASON_ID_TOO_OLD;
    } else if (!transact(&request, header, fault)) {
        publish_to_others(core);
        return false;
    }
    request.answer.sequence = header->sequence;
    wire_put(&core->message, &(Section){.type = SECTION_ANSWER, .answer = request.answer});
    if (is_new && !is_query(request.operation.type)) {
        keep_answer(&request, header, content);
    }
    note_outcome(&request, rest.rest);
    answer(&request, arrived_us);
    return true;
}
