#include "bench/players.h"

#include "base/alloc.h"
#include "crypto/crypto.h"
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
    Player *at;
    PlayerTotals *totals;
    Buffer message; // the one being written
    Buffer opened;  // the one being read
} Players;

static void send_message(Players *players, Crowd *crowd, size_t client) {
    seal_close(&players->at[client].seal, &players->message, 0);
    crowd_send(crowd, client, buffer_slice(&players->message));
    players->message.size = 0;
}

static void put_request(Buffer *out, Player *player, const Section *operation) {
    WIRE_PUT(out, REQUEST, request, ++player->asked, player->answered, .catalog = player->catalog);
    wire_put(out, operation);
}

static void log_in(Players *players, Crowd *crowd, size_t client, Slice challenge) {
    Claims claims = {.expires_at = time(NULL) + 600};
    slice_copy_text(slice_of(bench_name(&(BenchName){0}, players->workload, client)), claims.name,
                    sizeof claims.name);
    Buffer ticket = {0};
    Slice signed_part;
    Digest signature;
    ticket_make(&ticket, slice_of(players->workload->secret), &claims);
    REQUIRE(ticket_split(buffer_slice(&ticket), &signed_part, &signature));
    uint8_t nonce[NONCE_BYTES];
    random_bytes(nonce, sizeof nonce);
    WIRE_PUT(&players->message, LOGIN, login, WIRE_VERSION, SLICE_OF_ARRAY(nonce),
             SLICE_OF_ARRAY((uint8_t[SESSION_ID_BYTES]){0}), .claims = signed_part);
    Digest key = seal_key(&signature, challenge, buffer_slice(&players->message));
    seal_start(&players->at[client].seal, END_CLIENT, &key);
    send_message(players, crowd, client);
    buffer_free(&ticket);
}

static Section move_between(Place one, Place other, bool is_back) {
    return *SECTION_OF(MOVE, move, is_back ? other : one, is_back ? one : other, COUNT_MAX,
                       .up_to = true);
}

// Each pair of steps puts a stack back where it was, or crafts twice. Of five mixed pairs, one goes
// to a shared chest, and one crafts for as long as the inputs last.
static Section next_operation(const Players *players, size_t client) {
    const Workload *workload = players->workload;
    Player *player = &players->at[client];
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
        players->totals[client].crafts < CRAFTS_SUPPLIED) {
        players->totals[client].crafts++;
        return *SECTION_OF(CRAFT, craft, workload->recipe, .times = 1);
    }
    return *SECTION_OF(CLICK, click, .place = own);
}

static void ask(void *context, Crowd *crowd, size_t client, int64_t requests) {
    Players *players = context;
    for (int64_t i = 0; i < requests; i++) {
        Section operation = next_operation(players, client);
        put_request(&players->message, &players->at[client], &operation);
        if (!players->workload->merges || i + 1 == requests ||
            players->message.size > SHARED_BYTES_MAX) {
            send_message(players, crowd, client);
        }
    }
}

static void hear_answer(Players *players, Crowd *crowd, size_t client, const WireAnswer *answer) {
    Player *player = &players->at[client];
    if (answer->reason || answer->sequence != ++player->answered) {
        crowd_fail(crowd, "a request was %s",
                   answer->reason ? reason_name(answer->reason) : "answered out of turn");
    } else if (player->stage == AWAITS_CHEST) {
        player->chest = answer->value;
        player->stage = PLAYS;
        crowd_ready(crowd);
    } else {
        players->totals[client].changes++;
        crowd_answered(crowd, client);
    }
}

static void joined(Players *players, Crowd *crowd, size_t client) {
    Player *player = &players->at[client];
    player->stage = players->workload->work == WORK_MIXED ? AWAITS_CHEST : PLAYS;
    if (player->stage == PLAYS) {
        crowd_ready(crowd);
        return;
    }
    const char *chest = bench_name(&(BenchName){0}, players->workload, client / PLAYERS_AT_A_CHEST);
    put_request(&players->message, player, SECTION_OF(OPEN, open, .chest = slice_of(chest)));
    send_message(players, crowd, client);
}

static bool ends_update(const Section *section) {
    return section->type == SECTION_SNAPSHOT ||
           (section->type == SECTION_UPDATE_PART && section->update_part.last);
}

static void received(void *context, Crowd *crowd, size_t client, Slice message) {
    Players *players = context;
    Player *player = &players->at[client];
    if (player->stage != AWAITS_CHALLENGE) {
        if (!seal_open(&player->seal, message, &players->opened)) {
            crowd_fail(crowd, "a message had the wrong tag");
            return;
        }
        message = buffer_slice(&players->opened);
    }
    Section section = {0};
    bool lacks_snapshot = false;
    for (Reader reader = reader_of(message);
         reader.rest.size && section.type != SECTION_SNAPSHOT && !wire_get(&reader, &section);) {
        lacks_snapshot = section.type == SECTION_ANSWER;
        if (section.type == SECTION_ANSWER) {
            hear_answer(players, crowd, client, &section.answer);
        } else if (section.type == SECTION_CHALLENGE && player->stage == AWAITS_CHALLENGE) {
            player->stage = AWAITS_CATALOG;
            log_in(players, crowd, client, message);
        } else if (section.type == SECTION_CATALOG) {
            player->stage = AWAITS_JOIN;
            player->catalog = section.catalog.hash;
            WIRE_PUT(&players->message, JOIN, join, player->catalog, players->workload->merges,
                     .changes_only = players->workload->changes_only);
            send_message(players, crowd, client);
        } else if (ends_update(&section) && player->stage == AWAITS_JOIN) {
            joined(players, crowd, client);
        } else if (section.type == SECTION_GOODBYE) {
            crowd_fail(crowd, "a client was dropped (%s)", reason_name(section.goodbye.reason));
        }
    }
    if (lacks_snapshot && !players->workload->merges) {
        crowd_fail(crowd, "an answer came without a snapshot");
    }
}

static void connected(void *context, Crowd *crowd, size_t client) {
    (void)crowd;
    ((Players *)context)->at[client].stage = AWAITS_CHALLENGE;
}

bool players_run(Pace pace, const Workload *workload, PlayerTotals *totals, Timing *timing,
                 Problem *problem) {
    Players players = {workload, alloc_zeroed((size_t)pace.clients, sizeof(Player)), totals};
    bool is_done = crowd_run(pace, (Dialect){&players, connected, received, ask}, timing, problem);
    for (int64_t i = 0; i < pace.clients; i++) {
        seal_stop(&players.at[i].seal);
    }
    free(players.at);
    buffer_free(&players.message);
    buffer_free(&players.opened);
    return is_done;
}
