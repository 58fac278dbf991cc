#include "dispatch/catching_up.h"

#include "dispatch/running.h"
#include "documents/schedule.h"
#include "documents/world.h"
#include "replication/publish.h"
#include "replication/views.h"
#include "transaction/ledger_share.h"

enum {
    SLICE_NS = 8000000,
    STEP_NS_MIN = 10000, // for one that finds nothing to do
    USUAL_RECORD_BYTES = 128,
};

typedef struct {
    int64_t round_ns;       // spent on wanted owners in this group
    int64_t rests_until_ms; // on the steady clock, after a tick's whole slice
} Pace;

static const AttachmentType PACE = {sizeof(Pace)};

static Reason run_process(Engine *engine, Owner *owner, DueProcess due) {
    const Process *process = due.process;
    Actor server = {.role = ACTOR_SERVER};
    Request request;
    request_init(&request, engine, &server);
    transaction_begin(engine);
    request.txn->now_ms = due.due_ms;
    if (owner_kind(owner) == OWNER_CHEST) {
        FEATURES_CALL(engine, chest_wanted, engine, owner);
    }
    Reason reason = process->run(&request, owner, due.until_ms);
    REQUIRE(request.txn->now_ms >= due.due_ms && request.txn->now_ms <= engine->clock.now_ms);
    if (!reason) {
        reason = transaction_check_step(engine, process->cause, process->traits, &request.detail);
    }
    reason = request_finish(&request, process->cause, reason);
    request_free(&request);
    return reason;
}

// The chest goes on for others, so a viewer whose share is used up can only be sent away.
static void charge_viewers(Engine *engine, const Owner *chest, int64_t record_bytes) {
    const Audience *audience = audience_find(chest);
    int64_t viewers = (int64_t)audience->viewers.count;
    for (size_t i = audience->viewers.count; i-- > 0;) {
        Connection *viewer = audience->viewers.at[i];
        if (ledger_share_has_room(engine, viewer->actor.player)) {
            ledger_share_charge(engine, viewer->actor.player, (record_bytes - 1) / viewers + 1);
        } else {
            ptrdiff_t view = replica_find_view(viewer, chest) - replica_of(viewer)->views.at;
            view_close(viewer, (size_t)view, REASON_LIMIT_REACHED);
        }
    }
}

// One record is all that the asker adds, since the others would have been made some time anyway.
Reason catching_up_charge_asker(Request *request, OwnerName name) {
    Engine *engine = request->engine;
    Owner *asker = request->actor->player;
    Owner *owner = asker ? owner_find(engine, name) : NULL;
    if (owner == NULL || owner->cached.state != CACHED_READY || owner->schedule.is_wanted ||
        !schedule_find_due(engine, owner, &(DueProcess){0})) {
        return REASON_OK;
    }
    Reason reason = request_await_room_in_ledger(request);
    if (!reason) {
        ledger_share_charge(engine, asker, USUAL_RECORD_BYTES);
    }
    return reason;
}

// Runs the owner's earliest process, if it is due. Returns the work that this took.
static int64_t take_step(Engine *engine, Owner *owner) {
    int64_t began_at_ns = work_ns(&engine->work);
    DueProcess due;
    if (!schedule_find_due(engine, owner, &due)) {
        return STEP_NS_MIN;
    }
    int64_t revision = owner->inventory->revision;
    int64_t record_bytes = engine->world->counters.record_bytes;
    Reason reason = run_process(engine, owner, due);
    record_bytes = engine->world->counters.record_bytes - record_bytes;
    if (owner_kind(owner) == OWNER_PLAYER) {
        ledger_share_charge(engine, owner, record_bytes);
    } else if (record_bytes) {
        charge_viewers(engine, owner, record_bytes);
    }
    DueProcess next;
    // One that changes nothing and stays due would keep everybody from that owner for good.
    bool is_stuck = schedule_find_due(engine, owner, &next) && next.process == due.process &&
                    next.due_ms <= due.due_ms && owner->inventory->revision == revision;
    if (reason || is_stuck) {
        schedule_put_off(engine, owner, due.process);
    }
    publish_to_others(engine);
    return MAX_OF(work_ns(&engine->work) - began_at_ns, STEP_NS_MIN);
}

void catching_up_tick(Engine *engine) {
    Pace *pace = attachment_get(&engine->attachments, &PACE);
    if (engine_steady_ms(engine) < pace->rests_until_ms) {
        return;
    }
    int64_t spent_ns = 0;
    for (Owner *owner; spent_ns < SLICE_NS && (owner = schedule_take_in_use(engine));) {
        spent_ns += take_step(engine, owner);
    }
    if (spent_ns >= SLICE_NS) {
        pace->rests_until_ms = engine_steady_ms(engine) + ENGINE_TICK_MS;
    }
}

void catching_up_serve_wanted(Engine *engine) {
    Pace *pace = attachment_get(&engine->attachments, &PACE);
    for (Owner *owner; pace->round_ns < SLICE_NS && (owner = schedule_first_wanted(engine));) {
        pace->round_ns += take_step(engine, owner);
        if (owner_is_behind(engine, owner)) {
            schedule_rotate_wanted(engine);
        } else {
            schedule_finish_wanted(engine);
        }
    }
}

bool catching_up_begin_round(Engine *engine) {
    Pace *pace = attachment_get(&engine->attachments, &PACE);
    pace->round_ns = 0;
    return schedule_first_wanted(engine) != NULL;
}
