#include "dispatch/session_requests.h"

#include "dispatch/decoding.h"
#include "dispatch/running.h"
#include "dispatch/turns.h"
#include "replication/publish.h"
#include "sessions/budget.h"

#include <string.h>
#include <xxhash.h>

// The least that an answered request is charged. A plain sync costs the server next to nothing.
static int64_t least_work_ns(const Request *request) {
    enum { BARRIERS_PER_REQUEST = 10 };
    bool is_barrier = request->operation.type == SECTION_SYNC && !request->operation.sync.with_hash;
    return is_barrier ? REQUEST_WORK_NS / BARRIERS_PER_REQUEST : REQUEST_WORK_NS;
}

// `sections` starts with the answer.
static void send_reply(const Request *request, const IncomingRequest *incoming, Slice sections,
                       bool has_attached) {
    Connection *connection = request->actor->connection;
    bool is_refusal = request->answer.reason != REASON_OK;

    if (is_refusal) {
        replica_mark_all_seen(connection);
    }
    publish_reply(connection,
                  (Reply){sections, is_refusal ? CAUSE_REFUSAL : CAUSE_REQUEST,
                          incoming->arrived_us,
                          .may_wait = !has_attached && !request_is_query(request->operation.type)});
}

static void replay(const Request *request, const IncomingRequest *incoming,
                   const KeptAnswer *kept) {
    Buffer sections = {0};
    buffer_append(&sections, (Slice){kept->section, kept->size});
    buffer_append(&sections, buffer_slice(&kept->attached));
    request->engine->settings.stats->replays++;
    send_reply(request, incoming, buffer_slice(&sections), kept->attached.size > 0);
    buffer_free(&sections);
}

static void keep_answer(const Request *request, const WireRequest *header, uint64_t content,
                        Slice section) {
    KeptAnswer kept = {.sequence = header->sequence, .content = content};
    REQUIRE(section.size <= sizeof kept.section);
    kept.size = (uint8_t)section.size;
    memcpy(kept.section, section.data, section.size);
    buffer_append(&kept.attached, buffer_slice(&request->attached));
    session_keep_answer(request->engine, request->actor->connection->session, &kept, header->floor);
}

// Returns false if the request has to wait.
static bool answer_once(Request *request, const IncomingRequest *incoming) {
    const WireRequest *header = &incoming->header;
    const Session *session = request->actor->connection->session;
    uint64_t content =
        XXH3_64bits_withSeed(incoming->body.data, incoming->body.size, (uint64_t)header->catalog);
    const KeptAnswer *kept = session_find_answer(session, header->sequence);
    if (kept && kept->content == content) {
        replay(request, incoming, kept);
        return true;
    }
    bool is_new = header->sequence > session->last_sequence;
    bool is_query = request_is_query(request->operation.type); // which is safe to run again
    if (kept) {
        request_turn_away(request, REASON_ID_REUSED);
    } else if (!is_new && !is_query) {
        request_turn_away(request, REASON_ID_TOO_OLD);
    } else if (!request_run(request)) {
        return false;
    }
    uint8_t room[256];
    Buffer sections = BUFFER_OVER(room);
    request->answer.sequence = header->sequence;
    wire_put(&sections, &(Section){.type = SECTION_ANSWER, .answer = request->answer});
    if (is_new && !is_query) {
        keep_answer(request, header, content, buffer_slice(&sections));
    }
    buffer_append(&sections, buffer_slice(&request->attached));
    send_reply(request, incoming, buffer_slice(&sections), request->attached.size > 0);
    buffer_free(&sections);
    return true;
}

static bool may_run_now(Connection *connection) {
    // One that has waited for the store has had its turn, and only now can it learn of a failed
    // load.
    if (connection->actor.waiter.is_retrying) {
        return true;
    }
    return engine_steady_ms(connection->engine) >= connection->actor.rests_until_ms &&
           budget_has_room(connection) && turn_take(connection);
}

bool session_request_handle(Connection *connection, const IncomingRequest *incoming) {
    REQUIRE(connection->stage == STAGE_JOINED);
    Engine *engine = connection->engine;
    if (!may_run_now(connection)) {
        return false;
    }
    int64_t began_at_ns = work_ns(&engine->work);
    Request request;
    request_init(&request, engine, &connection->actor);
    request_decode(&request, incoming->body, incoming->header.catalog);
    request.upload = incoming->upload;
    request.sequence = incoming->header.sequence;
    engine->publisher->asker = connection;
    bool is_answered = answer_once(&request, incoming);
    engine->publisher->asker = NULL;
    int64_t least_ns = is_answered ? least_work_ns(&request) : 0;
    request_free(&request);
    publish_to_others(engine);
    int64_t done_ns = work_ns(&engine->work) - began_at_ns;
    budget_charge(connection, MAX_OF(done_ns, least_ns));
    turn_charge(connection, done_ns);
    return is_answered;
}
