#include "dispatch/session_requests.h"

#include "dispatch/decoding.h"
#include "dispatch/running.h"
#include "replication/publish.h"

#include <string.h>
#include <xxhash.h>

enum {
    RATE_BURST_US = 1000000,
    BARRIERS_PER_REQUEST = 10, // a plain sync costs the server next to nothing
};

// Until when a player's requests so far keep them busy, on the steady clock. It stays with the
// player, so that a new connection does not reset it.
static const AttachmentType BUSY_UNTIL_US = {sizeof(int64_t)};

static bool is_within_rate(const Connection *connection) {
    const Owner *player = connection->actor.player;
    const int64_t *busy_until_us =
        player ? attachment_find(&player->attachments, &BUSY_UNTIL_US) : NULL;
    return !busy_until_us || *busy_until_us - connection->engine->now.steady_us < RATE_BURST_US;
}

static void charge(const Request *request) {
    const Engine *engine = request->engine;
    Owner *player = request->actor->player;
    if (player == NULL || engine->settings.rate_limit == 0) {
        return;
    }
    int64_t cost_us = 1000000 / engine->settings.rate_limit;
    if (request->operation.type == SECTION_SYNC && !request->operation.sync.with_hash) {
        cost_us /= BARRIERS_PER_REQUEST;
    }
    int64_t *busy_until_us = attachment_get(&player->attachments, &BUSY_UNTIL_US);
    *busy_until_us = MAX_OF(*busy_until_us, engine->now.steady_us) + cost_us;
}

// `sections` starts with the answer.
static void send_reply(const Request *request, const IncomingRequest *incoming, Slice sections,
                       bool has_attached) {
    Connection *connection = request->actor->connection;
    bool is_refusal = request->answer.reason != REASON_OK;
    charge(request);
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

bool session_request_handle(Connection *connection, const IncomingRequest *incoming) {
    REQUIRE(connection->stage == STAGE_JOINED);
    if (!is_within_rate(connection)) {
        return false;
    }
    Request request;
    request_init(&request, connection->engine, &connection->actor);
    request_decode(&request, incoming->body, incoming->header.catalog);
    request.upload = incoming->upload;
    bool is_answered = answer_once(&request, incoming);
    request_free(&request);
    publish_to_others(connection->engine);
    return is_answered;
}
