// Logins that must get nowhere: forged, recorded, altered, or with a ticket that is not in order.
#include "arena.h"

#include <string.h>

#define HS256 "{\"alg\":\"HS256\"}"
#define PAYLOAD(members) "{\"sub\":\"mallory\"," members "}"
#define FAR_EXPIRY "\"exp\":9000000000"
#define AS_PLAYER "\"role\":\"player\"," FAR_EXPIRY
#define NAMED(name) "{\"sub\":\"" name "\"," AS_PLAYER "}"
#define BYTES_64 "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

// Takes the ticket. A link that is welcomed gives COFFER_OK, and any other its disconnect's reason.
static unsigned try_ticket(RawClient *client, RawTicket ticket) {
    bool is_welcomed = raw_log_in(client, &ticket);
    buffer_free(&ticket.claims);
    return is_welcomed ? COFFER_OK : raw_await_close(client);
}

static void each_ticket_gets_its_verdict(void **state) {
    static const struct {
        const char *header;
        const char *payload;
        CofferReason verdict;
    } cases[] = {
        {HS256, PAYLOAD(AS_PLAYER), COFFER_OK},
        {HS256, PAYLOAD(AS_PLAYER ",\"iss\":[1]"), COFFER_OK},
        {HS256, PAYLOAD(AS_PLAYER ",\"aud\":\"coffer\""), COFFER_OK},
        {HS256, PAYLOAD(AS_PLAYER ",\"aud\":[\"billing\",\"coffer\"]"), COFFER_OK},
        {HS256, NAMED(BYTES_64), COFFER_OK},

        {"{\"alg\":\"none\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"alg\":\"HS512\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"alg\":\"RS256\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"alg\":\"hs256\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"ALG\":\"HS256\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"alg\":\"HS256\",\"alg\":\"none\"}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"{\"alg\":\"HS256\",\"crit\":[\"b64\"]}", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},
        {"[\"HS256\"]", PAYLOAD(AS_PLAYER), COFFER_BAD_TICKET},

        {HS256, PAYLOAD("\"role\":\"admin\"," FAR_EXPIRY), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":\"Game\"," FAR_EXPIRY), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":\"game\\u0000\"," FAR_EXPIRY), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":[\"game\"]," FAR_EXPIRY), COFFER_BAD_TICKET},
        {HS256, PAYLOAD(AS_PLAYER ",\"role\":\"game\""), COFFER_BAD_TICKET},
        {HS256, PAYLOAD(FAR_EXPIRY), COFFER_BAD_TICKET},
        {HS256, PAYLOAD(AS_PLAYER) "x", COFFER_BAD_TICKET},

        {HS256, PAYLOAD(AS_PLAYER ",\"aud\":\"billing\""), COFFER_BAD_TICKET},
        {HS256, PAYLOAD(AS_PLAYER ",\"aud\":[1]"), COFFER_BAD_TICKET},
        {HS256, PAYLOAD(AS_PLAYER ",\"aud\":[]"), COFFER_BAD_TICKET},

        {HS256, NAMED(""), COFFER_BAD_TICKET},
        {HS256, NAMED(BYTES_64 "!"), COFFER_BAD_TICKET},
        {HS256, NAMED("bystander\\u0000!"), COFFER_BAD_TICKET},
        {HS256, NAMED("two\\nlines"), COFFER_BAD_TICKET},
        {HS256, NAMED("\xC0\xAF"), COFFER_BAD_TICKET},

        {HS256, PAYLOAD("\"role\":\"player\""), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":\"player\",\"exp\":\"9000000000\""), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":\"player\",\"exp\":1e999"), COFFER_BAD_TICKET},
        {HS256, PAYLOAD("\"role\":\"player\",\"exp\":1"), COFFER_TICKET_EXPIRED},
        {HS256, PAYLOAD(AS_PLAYER ",\"nbf\":8000000000"), COFFER_TICKET_EXPIRED},
    };
    const Arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RawClient client = raw_connect(arena->door);
        unsigned verdict = try_ticket(
            &client, raw_ticket_sign(coffer_dev_secret(), cases[i].header, cases[i].payload));
        if (verdict != cases[i].verdict) {
            fail_msg("%s %s got reason %u", cases[i].header, cases[i].payload, verdict);
        }
        if (verdict != COFFER_OK) {
            expect_goodbye(&client, cases[i].verdict, true);
        }
        raw_free(&client);
    }
}

static void expect_unproved(const Arena *arena, RawTicket ticket, CofferReason reason) {
    RawClient client = raw_connect(arena->door);
    assert_int_equal(try_ticket(&client, ticket), reason);
    assert_int_equal(client.received_count, 0);
    raw_free(&client);
}

// All ask for the well-behaved player's name, who would be replaced if one got in.
static void a_ticket_without_its_signature_is_no_proof(void **state) {
    expect_unproved(*state, raw_ticket_for("another secret", "bystander", "player"),
                    COFFER_BAD_PROOF);
    // The server has no previous secret, which must not count as an empty one.
    expect_unproved(*state, raw_ticket_for("", "bystander", "player"), COFFER_BAD_PROOF);

    RawTicket overheard = raw_ticket_for(coffer_dev_secret(), "bystander", "player");
    overheard.signature = (RawKey){0};
    expect_unproved(*state, overheard, COFFER_BAD_PROOF);
}

static void a_player_cannot_rewrite_their_role(void **state) {
    RawTicket own = raw_ticket_for(coffer_dev_secret(), "mallory", "player");
    RawTicket rewritten = raw_ticket_for(coffer_dev_secret(), "mallory", "game");
    rewritten.signature = own.signature;
    expect_unproved(*state, rewritten, COFFER_BAD_PROOF);
    buffer_free(&own.claims);
}

static void claims_end_at_their_limit(void **state) {
    const Arena *arena = *state;
    RawTicket longest = arena_ticket_of_size(RAW_MAX_CLAIMS_BYTES);
    RawClient client = raw_connect(arena->door);
    assert_int_equal(try_ticket(&client, longest), COFFER_OK);
    raw_free(&client);
    expect_unproved(arena, arena_ticket_of_size(RAW_MAX_CLAIMS_BYTES + 1), COFFER_BAD_MESSAGE);
}

static void a_version_that_was_not_offered_is_refused(void **state) {
    const Arena *arena = *state;
    const unsigned versions[] = {0, RAW_VERSION - 1, RAW_VERSION + 1, UINT16_MAX};
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "mallory", "player");
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        RawClient client = raw_connect(arena->door);
        raw_draft_login(&client, &ticket, versions[i]);
        raw_send(&client);
        expect_bare_disconnect(&client, COFFER_WRONG_VERSION);
        raw_free(&client);
    }
    buffer_free(&ticket.claims);
}

static void a_recorded_login_does_not_work_again(void **state) {
    const Arena *arena = *state;
    RawClient victim = raw_connect(arena->door);
    assert_int_equal(try_ticket(&victim, raw_ticket_for(coffer_dev_secret(), "alice", "player")),
                     COFFER_OK);
    RawClient thief = raw_connect(arena->door);
    raw_link_send(&thief.link, buffer_slice(&victim.draft));
    expect_bare_disconnect(&thief, COFFER_BAD_PROOF);

    raw_join(&victim);
    assert_int_equal(raw_ask(&victim, raw_click(0)).reason, COFFER_OK);
    raw_free(&thief);
    raw_free(&victim);
}

static void a_login_with_any_byte_altered_or_cut_off_is_refused(void **state) {
    const Arena *arena = *state;
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "bystander", "player");
    size_t size = 1;
    for (size_t attempt = 0; attempt < 2 * size; attempt++) {
        RawClient client = raw_connect(arena->door);
        raw_draft_login(&client, &ticket, RAW_VERSION);
        raw_seal(&client);
        size = client.draft.size;
        if (attempt < size) {
            client.draft.data[attempt] ^= 0x40;
        } else {
            client.draft.size = attempt - size;
        }
        raw_send_draft(&client);
        const uintmax_t reasons[] = {COFFER_BAD_MESSAGE, COFFER_WRONG_VERSION, COFFER_BAD_PROOF};
        assert_false(raw_receive(&client));
        assert_in_set(client.link.close_reason, reasons, COUNT_OF(reasons));
        raw_free(&client);
    }
    buffer_free(&ticket.claims);
}

static void expect_no_resuming(const Arena *arena, const RawClient *owner, const char *name,
                               const char *role, CofferReason reason) {
    RawClient thief = raw_connect(arena->door);
    memcpy(thief.session, owner->session, RAW_SESSION_BYTES);
    assert_int_equal(try_ticket(&thief, raw_ticket_for(coffer_dev_secret(), name, role)), reason);
    expect_goodbye(&thief, reason, true);
    raw_free(&thief);
}

// A session's id crosses the wire in the clear.
static void anothers_session_cannot_be_resumed(void **state) {
    RawClient game = arena_game(*state);
    RawClient alice = arena_player(*state, "alice");
    RawClient mallory = arena_player(*state, "mallory");
    expect_no_resuming(*state, &alice, "mallory", "player", COFFER_REPLACED);
    expect_no_resuming(*state, &game, "mallory", "player", COFFER_REPLACED);
    expect_no_resuming(*state, &game, "game", "player", COFFER_ERASED);
    expect_no_resuming(*state, &game, "another game", "game", COFFER_SESSION_EXPIRED);
    expect_no_resuming(*state, &alice, "alice", "game", COFFER_SESSION_EXPIRED);

    assert_int_equal(raw_ask(&alice, raw_click(0)).reason, COFFER_OK);
    assert_int_equal(raw_ask(&game, raw_add("alice", WOOD, 1)).reason, COFFER_OK);
    raw_free(&mallory);
    raw_free(&alice);
    raw_free(&game);
}

static void a_session_that_was_asked_for_before_it_began_is_not_opened(void **state) {
    const Arena *arena = *state;
    RawClient early = raw_connect(arena->door);
    memcpy(early.session, early.challenge_nonce, sizeof early.session);
    expect_no_resuming(arena, &early, "game", "game", COFFER_SESSION_EXPIRED);
    memset(early.session, 0, sizeof early.session);
    assert_int_equal(try_ticket(&early, raw_ticket_for(coffer_dev_secret(), "bob", "player")),
                     COFFER_LOAD_FAILED);
    raw_free(&early);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_ticket_gets_its_verdict),
        ARENA_TEST(a_ticket_without_its_signature_is_no_proof),
        ARENA_TEST(a_player_cannot_rewrite_their_role),
        ARENA_TEST(claims_end_at_their_limit),
        ARENA_TEST(a_version_that_was_not_offered_is_refused),
        ARENA_TEST(a_recorded_login_does_not_work_again),
        ARENA_TEST(a_login_with_any_byte_altered_or_cut_off_is_refused),
        ARENA_TEST(anothers_session_cannot_be_resumed),
        ARENA_TEST(a_session_that_was_asked_for_before_it_began_is_not_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
