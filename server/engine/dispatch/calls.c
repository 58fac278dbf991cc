#include "dispatch/calls.h"

#include "dispatch/decoding.h"
#include "dispatch/running.h"
#include "documents/commits.h"
#include "replication/publish.h"

#include <utlist.h>

enum {
    ROUND_NS = 4000000, // for all calls; what is too much for one round counts against the next
    TRY_NS = 20000,     // for what is not counted
    READ_BYTE_NS = 10,
    // That one caller can have begun. Scans run one after another, so few queries may queue there.
    CHANGES_BEGUN_MAX = 128,
    QUERIES_BEGUN_MAX = 4,
    // Such an answer holds up the loop for longer than a round, so its caller's next query waits.
    LARGE_ANSWER_BYTES = 256 * 1024,
    LARGE_ANSWER_BYTES_PER_US = 16,
};

typedef struct Caller Caller;

typedef struct Call {
    Engine *engine;
    LinkId link;
    Caller *caller;
    Claims claims;
    Actor actor;
    CallHooks hooks;
    int64_t arrived_us;
    bool has_begun; // so it has the next two
    CallRequest request;
    int64_t catalog_hash;
    bool is_queued;
    bool was_put_off;         // when it last woke
    bool is_cancelled;        // it only keeps its place until the store has done what it asked for
    struct Call *prev, *next; // in its caller's queue
} Call;

// The queries of one name and role, or else its other calls.
struct Caller {
    Buffer key;
    Call *queue; // those that have begun come first
    size_t call_count;
    size_t begun_count;
    int64_t rests_until_us;
};

typedef struct {
    Map by_link;
    Map callers; // in the order of their turns
    int64_t spent_ns;
} Calls;

static void destroy_call(void *call) {
    waiter_drop_scan(&((Call *)call)->actor.waiter);
    free(call);
}

static void destroy_caller(void *caller) {
    buffer_free(&((Caller *)caller)->key);
    free(caller);
}

static void release_calls(void *calls) {
    map_clear(&((Calls *)calls)->by_link, destroy_call);
    map_clear(&((Calls *)calls)->callers, destroy_caller);
}

static const AttachmentType CALLS = {sizeof(Calls), release_calls};

static Calls *calls_of(Engine *engine) {
    return attachment_get(&engine->attachments, &CALLS);
}

static void leave_queue(Call *call) {
    if (call->is_queued) {
        DL_DELETE(call->caller->queue, call);
        call->is_queued = false;
    }
}

static void end_call(Call *call) {
    Calls *calls = calls_of(call->engine);
    Caller *caller = call->caller;
    leave_queue(call);
    caller->begun_count -= call->has_begun;
    if (--caller->call_count == 0) {
        destroy_caller(map_remove(&calls->callers, buffer_slice(&caller->key)));
    }
    waiter_cancel(call->engine, &call->actor.waiter);
    destroy_call(map_remove(&calls->by_link, MAP_KEY(call->link)));
}

static void answer(Call *call, Slice sections) {
    Engine *engine = call->engine;
    Buffer *messages = commits_messages(engine);
    size_t start = messages->size;
    call->hooks.write(call->hooks.context, engine->catalog, sections, messages);
    REQUIRE(messages->size > start);
    size_t size = messages->size - start;
    if (call->hooks.is_query && size >= LARGE_ANSWER_BYTES) {
        call->caller->rests_until_us =
            engine->now.steady_us + (int64_t)size / LARGE_ANSWER_BYTES_PER_US;
    }
    commits_add_output(
        engine, (Output){call->link, size, REASON_OK, sections.size ? call->arrived_us : -1});
    end_call(call);
}

static void run_request(Call *call) {
    Engine *engine = call->engine;
    Request request;
    request_init(&request, engine, &call->actor);
    request_decode(&request, call->request.sections, call->catalog_hash);
    request.upload = call->request.upload;
    request.catalog_keys = call->request.catalog_keys;
    if (request_run(&request)) {
        Buffer sections = {0};
        request.answer.sequence = 1;
        wire_put(&sections, &(Section){.type = SECTION_ANSWER, .answer = request.answer});
        buffer_append(&sections, buffer_slice(&request.attached));
        answer(call, buffer_slice(&sections));
        buffer_free(&sections);
    } else {
        REQUIRE(call->actor.waiter.ticket != 0); // only a player waits for anything but the store
    }
    request_free(&request);
    publish_to_others(engine);
}

static void try_call(Calls *calls, Call *call) {
    Engine *engine = call->engine;
    int64_t began_at_ns = work_ns(&engine->work);
    leave_queue(call);
    if (!call->has_begun) {
        call->has_begun = true;
        call->caller->begun_count++;
        call->request = call->hooks.read(call->hooks.context, engine->catalog);
        call->catalog_hash = engine->catalog->hash;
        calls->spent_ns += (int64_t)call->hooks.size * READ_BYTE_NS;
    }
    if (call->request.sections.size) {
        run_request(call);
    } else {
        answer(call, (Slice){0});
    }
    calls->spent_ns += TRY_NS + work_ns(&engine->work) - began_at_ns;
}

static bool is_resting(const Call *call) {
    return call->engine->now.steady_us < call->caller->rests_until_us;
}

// NULL if every call rests, or waits for the store, or behind those that do.
static Call *next_call(const Calls *calls) {
    MAP_EACH (entry, calls->callers) {
        const Caller *caller = map_value(entry);
        Call *call = caller->queue;
        if (call && !is_resting(call) &&
            (call->has_begun || caller->begun_count < (call->hooks.is_query ? QUERIES_BEGUN_MAX
                                                                            : CHANGES_BEGUN_MAX))) {
            return call;
        }
    }
    return NULL;
}

static void take_turns(Calls *calls) {
    for (Call *call; calls->spent_ns < ROUND_NS && (call = next_call(calls));) {
        Slice key = buffer_slice(&call->caller->key);
        map_put(&calls->callers, key, map_remove(&calls->callers, key));
        try_call(calls, call);
    }
}

// Only a try that is made at once learns of a failed load. One that is put off loads again, so it
// is not put off twice in a row, or under a lasting crowd it would never be answered.
static void wake(void *context) {
    Call *call = context;
    Calls *calls = calls_of(call->engine);
    if (call->is_cancelled) {
        end_call(call);
    } else if ((calls->spent_ns < ROUND_NS || call->was_put_off) && !is_resting(call)) {
        call->was_put_off = false;
        try_call(calls, call);
    } else {
        call->was_put_off = true;
        DL_PREPEND(call->caller->queue, call);
        call->is_queued = true;
    }
}

static Caller *caller_of(Calls *calls, const Claims *claims, bool is_query) {
    Buffer key = {0};
    buffer_printf(&key, "%d %d %s", is_query, claims->role, claims->name);
    Caller *caller = map_get(&calls->callers, buffer_slice(&key));
    if (caller) {
        buffer_free(&key);
        return caller;
    }
    caller = NEW(Caller);
    caller->key = key;
    map_put(&calls->callers, buffer_slice(&key), caller);
    return caller;
}

void call_begin(Engine *engine, LinkId link, const Claims *claims, CallHooks hooks) {
    REQUIRE(claims->role != ROLE_PLAYER && engine->state == ENGINE_SERVING);
    Calls *calls = calls_of(engine);
    Caller *caller = caller_of(calls, claims, hooks.is_query);
    Call *call = NEW(Call);
    *call = (Call){engine,           link,           caller,
                   *claims,          .hooks = hooks, .arrived_us = engine->now.steady_us,
                   .is_queued = true};
    call->actor = (Actor){call->claims.name, actor_role_of(claims->role), .waiter = {call, wake}};
    map_put(&calls->by_link, MAP_KEY(link), call);
    DL_APPEND(caller->queue, call);
    caller->call_count++;
    take_turns(calls);
}

void call_cancel(Engine *engine, LinkId link) {
    Call *call = map_get(&calls_of(engine)->by_link, MAP_KEY(link));
    // Else a caller who asks and hangs up, again and again, would pile up scans without limit.
    if (call && call->actor.waiter.ticket) {
        call->is_cancelled = true;
    } else if (call) {
        end_call(call);
    }
}

bool calls_begin_round(Engine *engine) {
    Calls *calls = calls_of(engine);
    calls->spent_ns = MAX_OF(calls->spent_ns - ROUND_NS, 0);
    bool has_queue = next_call(calls) != NULL;
    take_turns(calls);
    return has_queue;
}

void calls_end_all(Engine *engine, Reason reason) {
    MAP_EACH (entry, calls_of(engine)->by_link) {
        Call *call = map_value(entry);
        if (!call->is_cancelled) {
            commits_add_output(engine, (Output){call->link, 0, reason, -1});
        }
        end_call(call);
    }
}
