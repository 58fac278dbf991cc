#include "rogue.h"

#include "dispatch/engine.h"
#include "proto/codec.h"
#include "proto/seal.h"
#include "proto/ticket.h"

#include <string.h>

enum { WINDOW = 8, REMEMBERED = 4 };

typedef struct {
    int64_t sequence;
    int64_t catalog;
    Buffer body;
} SentRequest;

struct Rogue {
    Peer peer;
    World *world;
    int player;
    Seal seal;
    uint8_t session[SESSION_ID_BYTES]; // it tries to resume even those that are over
    bool is_welcomed;
    bool has_joined;
    bool merges;
    bool takes_changes;
    int64_t catalog;
    int64_t earlier_catalog;
    int64_t sequence;
    int64_t unanswered;
    SentRequest remembered[REMEMBERED];
    Buffer message;
};

static void send_sealed(Rogue *rogue, Reason earns) {
    seal_close(&rogue->seal, &rogue->message, 0);
    rogue->message.data[rogue->message.size - 1] ^=
        earns == REASON_BAD_PROOF || earns == REASON_BAD_MESSAGE;
    network_send_up(rogue->world->network, &rogue->peer, buffer_slice(&rogue->message), earns);
    rogue->message.size = 0;
}

static void put_claims(const Rogue *rogue, Buffer *out, Reason earns) {
    World *world = rogue->world;
    bool is_game = rogue->player == NOBODY;
    Claims claims = {.role = is_game ? ROLE_GAME : ROLE_PLAYER, .creative = !is_game};
    claims.role = is_game && one_in(&world->random, 6) ? ROLE_SUPPORT : claims.role;
    claims.expires_at = world_unix_ms(world) / 1000 + random_between(&world->random, -1, 8);
    const char *tool = claims.role == ROLE_GAME ? "tool" : "aide";
    const char *name = is_game ? tool : HOLDER_NAMES[rogue->player];
    slice_copy_text(slice_of(name), claims.name, sizeof claims.name);
    ticket_make(out, slice_of(SECRET), &claims);
    Slice signed_part;
    Digest signature;
    ticket_split(buffer_slice(out), &signed_part, &signature);
    out->size = earns == REASON_BAD_TICKET ? signed_part.size / 2 : signed_part.size;
}

static void log_in(Rogue *rogue, Slice challenge) {
    static const Reason FLAWS[] = {REASON_WRONG_VERSION, REASON_BAD_PROOF, REASON_BAD_TICKET,
                                   REASON_TOO_SLOW};
    Random *random = &rogue->world->random;
    Reason earns = one_in(random, 5) ? RANDOM_OF(random, FLAWS) : REASON_OK;
    if (earns == REASON_TOO_SLOW) {
        return;
    }
    if (one_in(random, 3)) {
        memset(rogue->session, 0, sizeof rogue->session);
    }
    uint8_t nonce[NONCE_BYTES];
    random_fill(random, nonce, sizeof nonce);
    Buffer claims = {0};
    put_claims(rogue, &claims, earns);
    WIRE_PUT(&rogue->message, LOGIN, login, WIRE_VERSION + (earns == REASON_WRONG_VERSION),
             SLICE_OF_ARRAY(nonce), SLICE_OF_ARRAY(rogue->session), buffer_slice(&claims));
    Digest signature = digest_hmac(slice_of(SECRET), buffer_slice(&claims));
    Digest key = seal_key(&signature, challenge, buffer_slice(&rogue->message));
    seal_start(&rogue->seal, END_CLIENT, &key);
    send_sealed(rogue, earns);
    buffer_free(&claims);
}

static void read_section(Rogue *rogue, const Section *section) {
    if (section->type == SECTION_WELCOME) {
        memcpy(rogue->session, section->welcome.session.data, SESSION_ID_BYTES);
        rogue->is_welcomed = true;
    } else if (section->type == SECTION_CATALOG) {
        if (section->catalog.hash != rogue->catalog && one_in(&rogue->world->random, 2)) {
            rogue->earlier_catalog = rogue->catalog;
        }
        rogue->catalog = section->catalog.hash;
        rogue->has_joined = false;
    } else if (section->type == SECTION_ANSWER) {
        rogue->unanswered--;
    }
}

static void receive(Peer *peer, Slice message, const Expectation *expectation) {
    (void)expectation;
    Rogue *rogue = (Rogue *)peer;
    if (!seal_has_keys(&rogue->seal)) {
        log_in(rogue, message);
        return;
    }
    Buffer sections = {0};
    CHECK("protocol", seal_open(&rogue->seal, message, &sections), "a tag is wrong");
    Section section;
    for (Reader reader = reader_of(buffer_slice(&sections)); !wire_get(&reader, &section);) {
        read_section(rogue, &section);
    }
    buffer_free(&sections);
}

static void link_up(Peer *peer) {
    (void)peer;
}

void rogue_leave(Rogue *rogue) {
    network_hang_up(rogue->world->network, &rogue->peer);
    seal_stop(&rogue->seal);
    rogue->is_welcomed = false;
    rogue->unanswered = 0;
}

static void link_down(Peer *peer, Reason reason) {
    (void)reason;
    rogue_leave((Rogue *)peer);
}

Rogue *rogue_create(World *world, int player) {
    Rogue *rogue = NEW(Rogue);
    *rogue = (Rogue){.peer = {0, link_up, receive, link_down}, .world = world, .player = player};
    rogue->merges = one_in(&world->random, 2);
    rogue->takes_changes = one_in(&world->random, 2);
    return rogue;
}

void rogue_destroy(Rogue *rogue) {
    rogue_leave(rogue);
    for (size_t i = 0; i < REMEMBERED; i++) {
        buffer_free(&rogue->remembered[i].body);
    }
    buffer_free(&rogue->message);
    free(rogue);
}

static void send_request(Rogue *rogue, const SentRequest *request, Reason earns) {
    int64_t floor = MAX_OF(rogue->sequence - 2 * REMEMBERED, 0);
    WIRE_PUT(&rogue->message, REQUEST, request, request->sequence, floor, request->catalog);
    buffer_append(&rogue->message, buffer_slice(&request->body));
    send_sealed(rogue, earns);
    rogue->unanswered++;
}

// Sends a remembered request again, or a new one, under an id that may be old or never used.
static void ask(Rogue *rogue, Reason earns) {
    Random *random = &rogue->world->random;
    SentRequest *request = &RANDOM_OF(random, rogue->remembered);
    if (request->sequence == 0 || !one_in(random, 8)) {
        rogue->sequence += random_between(random, 1, 2);
        int64_t age = one_in(random, 8) ? random_below(random, 4 * REMEMBERED) : 0;
        request->sequence = MAX_OF(rogue->sequence - age, 1);
        request->catalog = one_in(random, 5) ? rogue->earlier_catalog : rogue->catalog;
        request->catalog ^= one_in(random, 20);
        request->body.size = 0;
        mistake_put(&request->body, random, rogue->player);
    }
    send_request(rogue, request, earns);
}

// The game's recount waits for the disk, and all the rest pile up behind it.
static void flood(Rogue *rogue) {
    SentRequest query = {.sequence = ++rogue->sequence};
    WIRE_PUT(&query.body, RECOUNT, recount, .item = slice_of(ITEM_KEYS[ORE]));
    send_request(rogue, &query, REASON_OK);
    buffer_free(&query.body);
    network_stall(rogue->world->network, &rogue->peer); // so that they arrive all at once
    for (int i = 0; i < INBOX_MESSAGES_MAX; i++) {
        ask(rogue, REASON_OK);
    }
}

static void misbehave(Rogue *rogue) {
    Random *random = &rogue->world->random;
    switch (random_below(random, 200)) {
    case 0:
        ask(rogue, REASON_BAD_MESSAGE);
        break;
    case 1:
        WIRE_PUT(&rogue->message, GOODBYE, goodbye, REASON_LOGGED_OUT, .final = true);
        send_sealed(rogue, REASON_OK);
        break;
    case 2:
        if (one_in(random, 10)) {
            flood(rogue);
        }
        break;
    default:
        ask(rogue, REASON_OK);
    }
}

void rogue_play(Rogue *rogue) {
    Random *random = &rogue->world->random;
    if (!one_in(random, 8)) {
        return;
    }
    if (rogue->peer.link == 0) {
        network_dial(rogue->world->network, &rogue->peer);
    } else if (rogue->is_welcomed && !rogue->has_joined && one_in(random, 2)) {
        WIRE_PUT(&rogue->message, JOIN, join, rogue->catalog, rogue->merges, rogue->takes_changes);
        send_sealed(rogue, REASON_OK);
        rogue->has_joined = true;
    } else if (rogue->is_welcomed && rogue->unanswered < WINDOW) {
        misbehave(rogue);
    }
}
