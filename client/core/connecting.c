// Logging in, and staying logged in. A first login fails promptly. Once it has succeeded, only the
// session's age or an authenticated goodbye makes the client give up resuming it. Until a link is
// ready, each message has a deadline, since a link can be alive and still bring nothing.
#include "core/client.h"
#include "proto/codec.h"
#include "proto/ticket.h"

#include <string.h>

enum {
    FIRST_BACKOFF_MS = 100,
    BACKOFF_DOUBLINGS = 4,
    // How many of the client's timeouts a message may take. A welcome may be waiting for a slow
    // load, or for another world.
    MESSAGE_TIMEOUTS = 3,
    WELCOME_TIMEOUTS = 6,
};

static void hang_up(CofferClient *client, Phase next, Reason reason) {
    if (client->phase >= PHASE_DIALLING) {
        client->host.hang_up(client->host.context);
    }
    client->phase = next;
    requests_link_lost(client);
    client->listening.held.size = 0;
    client->login.has_joined = false;
    seal_stop(&client->seal);
    buffer_free(&client->parts);
    mirror_disconnected(client, reason);
}

static void give_up_session(CofferClient *client, Phase next, Reason reason) {
    hang_up(client, next, reason);
    client->login.has_session = false;
    listening_session_ended(&client->listening);
    client->login.is_announced = false;
    requests_abandon(client);
    event_add(client, next == PHASE_OFFLINE ? COFFER_EVENT_ENDED : COFFER_EVENT_NEEDS_TICKET)
        ->shown.reason = (CofferReason)reason;
}

void connecting_end(CofferClient *client, Reason reason) {
    give_up_session(client, PHASE_OFFLINE, reason);
}

// Doubles with each failure, and differs between clients so that they do not all return at once.
static int64_t backoff_ms(const Login *login) {
    int64_t longest = (int64_t)FIRST_BACKOFF_MS << MIN_OF(login->failures, BACKOFF_DOUBLINGS);
    uint8_t chance =
        login->signature.bytes[(size_t)login->failures % sizeof login->signature.bytes];
    return longest / 2 + longest * chance / 512;
}

static bool is_ticket_at_fault(Reason reason) {
    return reason == REASON_BAD_PROOF || reason == REASON_BAD_TICKET ||
           reason == REASON_TICKET_EXPIRED;
}

static bool ends_first_login(const Login *login, Reason reason) {
    if (!login->is_first) {
        return !login->has_been_ready && login->patience_ms <= 0;
    }
    return is_ticket_at_fault(reason) || reason == REASON_WRONG_VERSION ||
           reason == REASON_SERVER_FULL || reason == REASON_LOAD_FAILED ||
           reason == REASON_BAD_ADDRESS;
}

static void back_off(CofferClient *client, Reason reason) {
    Login *login = &client->login;
    hang_up(client, PHASE_BACKING_OFF, reason);
    login->dial_ms = client->now_ms + backoff_ms(login);
    login->failures = login->failures % INT16_MAX + 1;
    login->last_failure = reason;
    if (login->is_announced) {
        login->is_announced = false;
        event_add(client, COFFER_EVENT_DISCONNECTED)->shown.reason = (CofferReason)reason;
    }
    // The secret may have been replaced. A fresh ticket resumes the same session.
    if (is_ticket_at_fault(reason) && !login->has_asked_for_ticket) {
        login->has_asked_for_ticket = true;
        event_add(client, COFFER_EVENT_NEEDS_TICKET)->shown.reason = (CofferReason)reason;
    }
}

void connecting_retry(CofferClient *client, Reason reason) {
    if (ends_first_login(&client->login, reason)) {
        connecting_end(client, reason);
    } else {
        back_off(client, reason);
    }
}

void connecting_dismissed(CofferClient *client, const WireGoodbye *goodbye, Slice cause) {
    Reason reason = reason_from_wire(goodbye->reason);
    const Login *login = &client->login;
    if (!goodbye->final || (is_ticket_at_fault(reason) && login->has_session)) {
        connecting_retry(client, reason);
    } else if (!login->is_first &&
               (reason == REASON_SESSION_EXPIRED || is_ticket_at_fault(reason))) {
        give_up_session(client, PHASE_NEEDS_TICKET, reason);
    } else {
        connecting_end(client, reason);
        event_set_text(client->events.last, cause);
    }
}

static bool take_ticket(Login *login, const char *ticket) {
    Slice claims;
    Digest signature;
    if (!ticket_split(slice_of(ticket), &claims, &signature)) {
        return false;
    }
    login->claims.size = 0;
    buffer_append(&login->claims, claims);
    login->signature = signature;
    login->has_asked_for_ticket = false;
    return true;
}

static void dial_soon(CofferClient *client) {
    client->phase = PHASE_BACKING_OFF;
    client->login.dial_ms = INT64_MIN;
    client->login.failures = 0;
}

Reason client_start(CofferClient *client, const char *ticket) {
    Login *login = &client->login;
    if (!take_ticket(login, ticket)) {
        return REASON_BAD_TICKET;
    }
    coffer_disconnect(client);
    mirror_free(client);
    listening_free(&client->listening);
    login->is_first = true;
    login->has_been_ready = false;
    login->give_up_ms = 0;
    login->last_failure = REASON_UNREACHABLE;
    dial_soon(client);
    return REASON_OK;
}

CofferReason coffer_set_ticket(CofferClient *client, const char *ticket) {
    if (client->phase == PHASE_OFFLINE) {
        return COFFER_NOT_CONNECTED;
    }
    if (!take_ticket(&client->login, ticket)) {
        return COFFER_BAD_TICKET;
    }
    if (client->phase < PHASE_DIALLING) {
        dial_soon(client);
    }
    return COFFER_OK;
}

void coffer_reconnect(CofferClient *client) {
    if (client->phase >= PHASE_BACKING_OFF) {
        back_off(client, REASON_CONNECTION_LOST);
        dial_soon(client);
    }
}

void coffer_disconnect(CofferClient *client) {
    if (client->phase >= PHASE_JOINING) {
        requests_send_more(client);
        WIRE_PUT(&client->message, GOODBYE, goodbye, .reason = REASON_LOGGED_OUT, .final = true);
        client_send(client);
    }
    if (client->phase != PHASE_OFFLINE) {
        connecting_end(client, REASON_LOGGED_OUT);
    }
}

CofferState coffer_state(const CofferClient *client) {
    switch (client->phase) {
    case PHASE_OFFLINE:
        return COFFER_OFFLINE;
    case PHASE_NEEDS_TICKET:
        return COFFER_NEEDS_TICKET;
    case PHASE_READY:
        return COFFER_READY;
    default:
        return COFFER_CONNECTING;
    }
}

// A long frame counts as one timeout at most, since what is awaited may have come meanwhile.
static void count_wait(CofferClient *client, int64_t elapsed_ms) {
    Login *login = &client->login;
    int64_t counted_ms = MIN_OF(elapsed_ms, client->timeout_ms);
    login->waited_ms += counted_ms;
    login->patience_ms -= counted_ms;
}

static bool is_message_overdue(const CofferClient *client) {
    int timeouts = client->phase == PHASE_AWAITING_WELCOME ? WELCOME_TIMEOUTS : MESSAGE_TIMEOUTS;
    return client->phase >= PHASE_DIALLING &&
           client->login.waited_ms > timeouts * client->timeout_ms;
}

void client_tick(CofferClient *client, int64_t now_ms) {
    Login *login = &client->login;
    int64_t elapsed_ms = now_ms - client->now_ms;
    client->now_ms = now_ms;
    download_tidy(&client->download);
    if (client->phase < PHASE_BACKING_OFF || client->phase == PHASE_READY) {
        return;
    }
    count_wait(client, elapsed_ms);
    if (elapsed_ms >= client->timeout_ms) { // the game was silent, as on a loading screen
        client_dial_goes_on(client);
    }
    login->give_up_ms = login->give_up_ms ? login->give_up_ms : now_ms + client->timeout_ms;
    if (login->is_first && now_ms >= login->give_up_ms && client->phase != PHASE_AWAITING_WELCOME) {
        connecting_end(client, login->last_failure);
    } else if (login->has_session && now_ms >= login->session_ends_ms &&
               client->phase != PHASE_JOINING) {
        give_up_session(client, PHASE_NEEDS_TICKET, REASON_SESSION_EXPIRED);
    } else if (client->phase == PHASE_BACKING_OFF && now_ms >= login->dial_ms) {
        client->phase = PHASE_DIALLING;
        login->waited_ms = 0;
        client->host.dial(client->host.context);
    } else if (is_message_overdue(client)) {
        connecting_retry(client, REASON_UNREACHABLE);
    }
}

void client_dial_goes_on(CofferClient *client) {
    Login *login = &client->login;
    if (login->failures == 0) { // or else a first login might never end
        login->give_up_ms = client->now_ms + client->timeout_ms;
    }
}

void client_link_up(CofferClient *client, const uint8_t nonce[NONCE_BYTES]) {
    REQUIRE(client->phase == PHASE_DIALLING);
    memcpy(client->login.nonce, nonce, NONCE_BYTES);
    client->phase = PHASE_AWAITING_CHALLENGE;
}

void client_link_down(CofferClient *client, Reason reason) {
    if (client->phase >= PHASE_DIALLING) {
        connecting_retry(client, reason);
    }
}

bool connecting_challenged(CofferClient *client, Slice message) {
    Reader reader = reader_of(message);
    Section section;
    if (wire_get(&reader, &section) || section.type != SECTION_CHALLENGE) {
        return false;
    }
    if (section.challenge.oldest_version > WIRE_VERSION ||
        section.challenge.newest_version < WIRE_VERSION) {
        connecting_retry(client, REASON_WRONG_VERSION);
        return true;
    }
    Login *login = &client->login;
    if (!login->has_session) {
        memset(login->session, 0, sizeof login->session);
    }
    WIRE_PUT(&client->message, LOGIN, login, .version = WIRE_VERSION,
             .nonce = SLICE_OF_ARRAY(login->nonce), .session = SLICE_OF_ARRAY(login->session),
             .claims = buffer_slice(&login->claims));
    Digest key = seal_key(&login->signature, message, buffer_slice(&client->message));
    seal_start(&client->seal, END_CLIENT, &key);
    client->phase = PHASE_AWAITING_WELCOME;
    client_send(client);
    return true;
}

bool connecting_welcomed(CofferClient *client, const WireWelcome *welcome) {
    Login *login = &client->login;
    if (client->phase != PHASE_AWAITING_WELCOME) {
        return false;
    }
    memcpy(login->session, welcome->session.data, SESSION_ID_BYTES);
    login->has_session = true;
    login->session_ends_ms = client->now_ms + (welcome->life_seconds + 1) * 1000;
    if (login->is_first) {
        login->is_first = false;
        login->patience_ms = MESSAGE_TIMEOUTS * client->timeout_ms;
    }
    client->phase = PHASE_JOINING;
    return true;
}

// These go first, so that no request is answered ahead of the events and snapshots that were
// missed.
static void subscribe_again(CofferClient *client) {
    PendingList repeats = {0};
    listening_resume(client, &repeats);
    following_resume(client, &repeats);
    requests_put_first(&client->requests, &repeats);
}

void connecting_joined(CofferClient *client) {
    client->phase = PHASE_READY;
    if (!client->login.has_joined) {
        client->login.has_joined = true;
        subscribe_again(client);
    }
    client->login.has_been_ready = true;
    client->login.failures = 0;
    client->login.has_asked_for_ticket = false;
    if (!client->login.is_announced) {
        client->login.is_announced = true;
        event_add(client, COFFER_EVENT_CONNECTED);
    }
}
