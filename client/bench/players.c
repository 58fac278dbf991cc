#include "bench/players.h"

#include "base/alloc.h"
#include "base/random.h"
#include "proto/codec.h"
#include "proto/seal.h"
#include "proto/ticket.h"

#include <time.h>

enum { SHARED_BYTES_MAX = 1250 }; // as in libcoffer, one message stays within a datagram

typedef enum { AWAITS_CHALLENGE, AWAITS_CATALOG, AWAITS_JOIN, AWAITS_CHEST, PLAYS } Stage;

typedef struct {
    Stage stage;
    Seal seal;
    int64_t catalog;
    int64_t chest;
    int64_t asked; // the last sequence
    int64_t answered;
    int64_t step;
} Player;

typedef struct {
    const Workload *workload;
    Player *players;
    Deeds *deeds;
    Buffer message;
} Troupe;

static void send_message(Troupe *troupe, Crowd *crowd, size_t client) {
    seal_close(&troupe->players[client].seal, &troupe->message, 0);
    crowd_send(crowd, client, buffer_slice(&troupe->message));
    troupe->message.size = 0;
}

static void put_request(Buffer *out, Player *player, const Section *operation) {
    WIRE_PUT(out, REQUEST, request, ++player->asked, player->answered, .catalog = player->catalog);
    wire_put(out, operation);
}

static void log_in(Troupe *troupe, Crowd *crowd, size_t client, Slice challenge) {
    Claims claims = {.expires_at = time(NULL) + 600};
    slice_copy_text(slice_of(bench_name(&(BenchName){0}, troupe->workload, client)), claims.name,
                    sizeof claims.name);
    Buffer ticket = {0};
    Slice signed_part;
    Digest signature;
    ticket_make(&ticket, slice_of(troupe->workload->secret), &claims);
    REQUIRE(ticket_split(buffer_slice(&ticket), &signed_part, &signature));
    uint8_t nonce[NONCE_BYTES];
    random_bytes(nonce, sizeof nonce);
    WIRE_PUT(&troupe->message, LOGIN, login, WIRE_VERSION, SLICE_OF_ARRAY(nonce),
             SLICE_OF_ARRAY((uint8_t[SESSION_ID_BYTES]){0}), .claims = signed_part);
    Digest key = seal_key(&signature, challenge, buffer_slice(&troupe->message));
    seal_start(&troupe->players[client].seal, END_CLIENT, &key);
    send_message(troupe, crowd, client);
    buffer_free(&ticket);
}

static Section move_between(Place one, Place other, bool is_back) {
    return *SECTION_OF(MOVE, move, is_back ? other : one, is_back ? one : other, COUNT_MAX,
                       .up_to = true);
}

// Each pair of steps puts a stack back where it was, or crafts twice. Of five mixed pairs, one goes
// to a shared chest, and one crafts for as long as the inputs last.
static Section next_operation(const Troupe *troupe, size_t client) {
    const Workload *workload = troupe->workload;
    Player *player = &troupe->players[client];
    bool is_back = player->step % 2;
    int64_t pair = player->step++ / 2 + (int64_t)client;
    Place own = {.slot = pair % workload->stacks};
    if (workload->work == WORK_MOVE) {
        return move_between(own, (Place){.slot = workload->stacks}, is_back);
    }
    if (workload->work == WORK_MIXED && pair % 5 == 0) {
        return move_between(
            own, (Place){player->chest, .slot = (int64_t)client % PLAYERS_AT_A_CHEST}, is_back);
    }
    if (workload->work == WORK_MIXED && pair % 5 == 1 &&
        troupe->deeds[client].crafts < CRAFTS_SUPPLIED) {
        troupe->deeds[client].crafts++;
        return *SECTION_OF(CRAFT, craft, workload->recipe, .times = 1);
    }
    return *SECTION_OF(CLICK, click, .place = own);
}

static void ask(void *context, Crowd *crowd, size_t client, int64_t requests) {
    Troupe *troupe = context;
    for (int64_t i = 0; i < requests; i++) {
        Section operation = next_operation(troupe, client);
        put_request(&troupe->message, &troupe->players[client], &operation);
        if (!troupe->workload->merges || i + 1 == requests ||
            troupe->message.size > SHARED_BYTES_MAX) {
            send_message(troupe, crowd, client);
        }
    }
}

static void hear_answer(Troupe *troupe, Crowd *crowd, size_t client, const WireAnswer *answer) {
    Player *player = &troupe->players[client];
    if (answer->reason || answer->sequence != ++player->answered) {
        crowd_fail(crowd, "a request was %s",
                   answer->reason ? reason_name(answer->reason) : "answered out of turn");
    } else if (player->stage == AWAITS_CHEST) {
        player->chest = answer->value;
        player->stage = PLAYS;
        crowd_ready(crowd);
    } else {
        troupe->deeds[client].changes++;
        crowd_answered(crowd, client);
    }
}

static void joined(Troupe *troupe, Crowd *crowd, size_t client) {
    Player *player = &troupe->players[client];
    player->stage = troupe->workload->work == WORK_MIXED ? AWAITS_CHEST : PLAYS;
    if (player->stage == PLAYS) {
        crowd_ready(crowd);
        return;
    }
    const char *chest = bench_name(&(BenchName){0}, troupe->workload, client / PLAYERS_AT_A_CHEST);
    put_request(&troupe->message, player, SECTION_OF(OPEN, open, .chest = slice_of(chest)));
    send_message(troupe, crowd, client);
}

static void received(void *context, Crowd *crowd, size_t client, Slice message) {
    Troupe *troupe = context;
    Player *player = &troupe->players[client];
    if (player->stage != AWAITS_CHALLENGE && !seal_open(&player->seal, &message)) {
        crowd_fail(crowd, "a message had the wrong tag");
        return;
    }
    Section section = {0};
    bool lacks_snapshot = false;
    for (Reader reader = reader_of(message);
         reader.rest.size && section.type != SECTION_SNAPSHOT && !wire_get(&reader, &section);) {
        lacks_snapshot = section.type == SECTION_ANSWER;
        if (section.type == SECTION_ANSWER) {
            hear_answer(troupe, crowd, client, &section.answer);
        } else if (section.type == SECTION_CHALLENGE && player->stage == AWAITS_CHALLENGE) {
            player->stage = AWAITS_CATALOG;
            log_in(troupe, crowd, client, section.challenge.nonce);
        } else if (section.type == SECTION_CATALOG) {
            player->stage = AWAITS_JOIN;
            player->catalog = section.catalog.hash;
            WIRE_PUT(&troupe->message, JOIN, join, player->catalog, troupe->workload->merges,
                     .changes_only = troupe->workload->changes_only);
            send_message(troupe, crowd, client);
        } else if (section.type == SECTION_SNAPSHOT && player->stage == AWAITS_JOIN) {
            joined(troupe, crowd, client);
        } else if (section.type == SECTION_GOODBYE) {
            crowd_fail(crowd, "a client was dropped (%s)", reason_name(section.goodbye.reason));
        }
    }
    if (lacks_snapshot && !troupe->workload->merges) {
        crowd_fail(crowd, "an answer came without a snapshot");
    }
}

static void connected(void *context, Crowd *crowd, size_t client) {
    (void)crowd;
    ((Troupe *)context)->players[client].stage = AWAITS_CHALLENGE;
}

bool players_run(Pace pace, const Workload *workload, Deeds *deeds, Timing *timing,
                 Problem *problem) {
    Troupe troupe = {workload, alloc_zeroed((size_t)pace.clients, sizeof(Player)), deeds};
    bool is_done = crowd_run(pace, (Dialect){&troupe, connected, received, ask}, timing, problem);
    for (int64_t i = 0; i < pace.clients; i++) {
        seal_stop(&troupe.players[i].seal);
    }
    free(troupe.players);
    buffer_free(&troupe.message);
    return is_done;
}
