#include "request.h"

#include "change.h"
#include "codec.h"
#include "publish.h"
#include "rights.h"
#include "state.h"

#include <string.h>
#include <xxhash.h>

enum {
    RATE_BURST_US = 1000000,
    BARRIERS_PER_REQUEST = 10, // a plain sync costs the server next to nothing
};

static bool is_query(int type) {
    return type >= SECTION_SYNC && type < SECTION_TYPES;
}

static Reason check_guards(Request *request, const Reach *reach) {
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
    return reason ? reason : check_guards(request, &(Reach){.own = (*owner)->inventory});
}

Reason request_existing(Request *request, OwnerKind kind, Slice name, Owner **owner) {
    Reason reason = request_owner(request, kind, name, owner);
    if (reason || (*owner)->inventory) {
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

// A guard that came too late to be checked must not pass for one that held.
static bool has_guard(Reader rest) {
    for (Section section; rest.rest.size && !rest.failed;) {
        wire_get(&rest, &section);
        if (section.type == SECTION_GUARD) {
            return true;
        }
    }
    return false;
}

static Reason decode(Request *request, Reader rest) {
    Section *section = &request->operation;
    for (;;) {
        Reason reason = wire_get(&rest, section);
        if (reason || section->type != SECTION_GUARD) {
            return reason == REASON_OK && has_guard(rest) ? REASON_MALFORMED : reason;
        }
        if (request->guard_count == GUARDS_MAX) {
            return REASON_LIMIT_REACHED;
        }
        request->guards[request->guard_count++] = section->guard;
    }
}

static Reason run(Request *request, const WireRequest *header) {
    Connection *connection = request->connection;
    const Handler *handler = handler_for(request->operation.type);
    if (handler == NULL) {
        return REASON_UNKNOWN_REQUEST;
    }
    if (!(handler->audience & (1U << connection->claims.role))) {
        return REASON_NOT_ALLOWED;
    }
    if (connection->stage != STAGE_JOINED ||
        (header->catalog != request->core->catalog->hash && !is_query(request->operation.type))) {
        return REASON_STALE_CATALOG;
    }
    views_close_lapsed(connection);
    Reason reason = REASON_OK;
    if (connection->player && request->guard_count) {
        Reach reach = views_reach(connection);
        reason = check_guards(request, &reach);
    }
    return reason ? reason : handler->run(request);
}

static void note_outcome(const Request *request, Slice asked) {
    const Core *core = request->core;
    int type = handler_for(request->operation.type) ? request->operation.type : 0;
    Reason reason = (Reason)request->answer.reason;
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
static void keep_answer(Connection *connection, const WireRequest *header, uint64_t content) {
    const Buffer *message = &connection->core->message;
    KeptAnswer kept = {.sequence = header->sequence, .content = content};
    REQUIRE(message->size <= sizeof kept.section);
    kept.size = (uint8_t)message->size;
    memcpy(kept.section, message->data, message->size);
    session_keep_answer(connection->core, connection->session, &kept, header->floor);
}

// Runs the request, unless `reason` already refuses it. Returns false if it has to wait.
static bool transact(Request *request, const WireRequest *header, Reason reason) {
    Core *core = request->core;
    core->world.counters.transactions += !is_query(request->operation.type);
    reason = reason ? reason : run(request, header);
    if (reason) {
        change_abort(core);
        request->answer = (WireAnswer){.reason = reason};
    } else {
        change_commit(core);
    }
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
    buffer_append(&request->core->message, buffer_slice(&request->attached));
    buffer_free(&request->attached);
    buffer_free(&connection->upload);
    charge(request);
    if (request->answer.reason) {
        publish_mark_everything(connection);
    }
    publish_to(connection, request->answer.reason ? CAUSE_REFUSAL : CAUSE_REQUEST, arrived_us);
    publish_to_others(request->core);
}

bool request_handle(Connection *connection, const WireRequest *header, Reader rest,
                    int64_t arrived_us) {
    Core *core = connection->core;
    if (!is_within_rate(connection)) {
        return false;
    }
    Request request = {.core = core, .connection = connection};
    Reason fault = decode(&request, rest);
    uint64_t content =
        XXH3_64bits_withSeed(rest.rest.data, rest.rest.size, (uint64_t)header->catalog);
    const KeptAnswer *kept = session_find_answer(connection->session, header->sequence);
    bool is_new = header->sequence > connection->session->last_sequence;
    if (kept && kept->content == content) {
        core->settings.stats->replays++;
        buffer_append(&core->message, (Slice){kept->section, kept->size});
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
        keep_answer(connection, header, content);
    }
    note_outcome(&request, rest.rest);
    answer(&request, arrived_us);
    return true;
}
