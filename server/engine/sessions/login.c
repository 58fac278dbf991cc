#include "sessions/login.h"

#include "proto/codec.h"
#include "sessions/budget.h"
#include "sessions/game_sessions.h"
#include "sessions/players.h"
#include "sessions/staff.h"
#include "sessions/tickets.h"
#include "transaction/transaction.h"

#include <string.h>

static bool is_no_session(const uint8_t id[SESSION_ID_BYTES]) {
    static const uint8_t none[SESSION_ID_BYTES];
    return memcmp(id, none, SESSION_ID_BYTES) == 0;
}

void login_challenge(Connection *connection, const uint8_t nonce[NONCE_BYTES]) {
    REQUIRE(connection->stage == STAGE_ANONYMOUS);
    memcpy(connection->credentials.nonce, nonce, NONCE_BYTES);
    Buffer message = {0};
    seal_put_challenge(&message, (Slice){nonce, NONCE_BYTES});
    connection_send(connection, buffer_slice(&message));
    buffer_free(&message);
}

static bool is_proved_by(Connection *connection, const Buffer *secret, Slice claims,
                         Slice message) {
    if (secret->size == 0) {
        return false;
    }
    Digest signature = digest_hmac(buffer_slice(secret), claims);
    Slice untagged = {message.data, message.size - SEAL_TAG_BYTES};
    Buffer challenge = {0};
    seal_put_challenge(&challenge, SLICE_OF_ARRAY(connection->credentials.nonce));
    Digest key = seal_key(&signature, buffer_slice(&challenge), untagged);
    buffer_free(&challenge);
    seal_start(&connection->seal, END_SERVER, &key);
    Buffer opened = {0};
    bool is_proved = seal_open(&connection->seal, message, &opened);
    buffer_free(&opened);
    return is_proved;
}

static Reason check_proof(Connection *connection, Slice message, WireLogin *login) {
    Reader reader =
        reader_of((Slice){message.data, message.size - MIN_OF(message.size, SEAL_TAG_BYTES)});
    Section section;
    if (wire_get(&reader, &section) || section.type != SECTION_LOGIN) {
        return REASON_BAD_MESSAGE;
    }
    *login = section.login;
    if (login->version != WIRE_VERSION) {
        return REASON_WRONG_VERSION;
    }
    const TicketSecrets *secrets = tickets_secrets(connection->engine);
    if (!is_proved_by(connection, &secrets->current, login->claims, message) &&
        !is_proved_by(connection, &secrets->previous, login->claims, message)) {
        return REASON_BAD_PROOF;
    }
    return REASON_OK;
}

static bool take_place(Connection *connection) {
    const EngineSettings *settings = &connection->engine->settings;
    if (connection->actor.role == ACTOR_PLAYER) {
        return settings->stats->players <= settings->max_clients;
    }
    return !actor_is_staff(&connection->actor) || staff_take_place(connection);
}

void login_prove(Connection *connection, Slice message) {
    const Engine *engine = connection->engine;
    WireLogin login;
    Reason reason = check_proof(connection, message, &login);
    if (reason) {
        connection_end(connection, reason, false);
        return;
    }
    Credentials *credentials = &connection->credentials;
    Problem fault;
    bool is_readable =
        ticket_read(login.claims, engine->settings.audience, &credentials->claims, &fault);
    if (!is_readable) {
        credentials->claims = (Claims){.name = "a client"};
    }
    credentials->ticket_digest = digest_short(login.claims);
    memcpy(credentials->wanted_session, login.session.data, SESSION_ID_BYTES);
    Actor *actor = &connection->actor;
    actor->name = credentials->claims.name;
    actor->role = actor_role_of(credentials->claims.role);
    actor->connection = connection;
    connection_set_stage(connection, STAGE_PROVEN);
    if (!is_readable) {
        connection_refuse(connection, REASON_BAD_TICKET, fault.text);
    } else if (!take_place(connection)) {
        connection_end(connection, REASON_SERVER_FULL, false);
    }
}

static Reason check_ticket_time(const Connection *connection) {
    return tickets_check_time(&connection->credentials.claims, connection->engine->now.unix_ms);
}

void login_end_session(Engine *engine, Owner *player, Reason reason) {
    REQUIRE(reason != REASON_OK);
    PlayerSession *latest = player_session(player);
    if (latest->connection) {
        connection_end(latest->connection, reason, true);
    }
    if (!is_no_session(latest->id) && latest->end == REASON_OK) {
        session_erase(engine, SLICE_OF_ARRAY(latest->id));
        latest->end = reason;
        player_session_save(engine, player);
    }
}

static Reason create_or_update(Engine *engine, Owner *player, Slice account) {
    transaction_begin(engine);
    if (player->inventory == NULL) {
        transaction_create_player(engine, player, NULL, account);
    } else if (account.size) {
        transaction_set_own_name(engine, player, account);
    }
    Buffer detail = {0};
    Reason reason = transaction_prepare(engine, "login", &detail);
    buffer_free(&detail);
    if (reason) {
        transaction_abort(engine);
    } else {
        transaction_commit(engine, (Origin){"login"});
    }
    return reason;
}

static Reason open_session(Connection *connection, Owner *player, Session **session) {
    Engine *engine = connection->engine;
    const Credentials *credentials = &connection->credentials;
    Reason reason = check_ticket_time(connection);
    if (reason) {
        return reason;
    }
    Slice id = {credentials->nonce, SESSION_ID_BYTES};
    // The challenge gave the id away, so another link may have tried to resume it already.
    if (session_is_cached(engine, id)) {
        return REASON_LOAD_FAILED;
    }
    if (player) {
        reason = create_or_update(engine, player, slice_of(credentials->claims.account));
        if (reason) {
            return reason;
        }
        login_end_session(engine, player, REASON_REPLACED);
        memcpy(player_session(player)->id, id.data, id.size);
        player_session(player)->end = REASON_OK;
        player_session_save(engine, player);
    }
    *session = session_create(engine, id, &credentials->claims, credentials->ticket_digest,
                              player ? player->generation : 0);
    if (player == NULL) {
        game_session_begin(engine, *session);
    }
    return REASON_OK;
}

// Checked before the session's own age, so that the loser of two logins never takes its end for an
// expiry, logs in anew, and evicts the winner.
static Reason check_is_latest(const Connection *connection, const PlayerSession *latest,
                              bool exists) {
    if (!exists) {
        return REASON_ERASED;
    }
    if (latest->end == REASON_SESSION_EXPIRED) {
        return REASON_SESSION_EXPIRED; // a backup was restored
    }
    if (memcmp(latest->id, connection->credentials.wanted_session, SESSION_ID_BYTES) != 0) {
        return REASON_REPLACED;
    }
    return latest->end;
}

static Reason resume_session(Connection *connection, Owner *player, Session **found) {
    Engine *engine = connection->engine;
    const Credentials *credentials = &connection->credentials;
    if (player) {
        Reason reason =
            check_is_latest(connection, player_session(player), player->inventory != NULL);
        if (reason) {
            return reason;
        }
    }
    Reason reason = session_get(engine, &connection->actor.waiter,
                                SLICE_OF_ARRAY(credentials->wanted_session), found);
    if (reason) {
        return reason;
    }
    const Session *session = *found;
    if (!session->exists || engine->clock.now_ms >= session->expires_at_ms ||
        session->claims.role != credentials->claims.role ||
        strcmp(session->claims.name, credentials->claims.name) != 0) {
        return REASON_SESSION_EXPIRED;
    }
    if (player == NULL && !game_session_is_listed(engine, session)) {
        return REASON_REPLACED;
    }
    if (session->ticket_digest == credentials->ticket_digest) {
        return REASON_OK; // the ticket that opened a session is good for its life
    }
    return check_ticket_time(connection);
}

static Reason load_player(Connection *connection, Owner **player) {
    Actor *actor = &connection->actor;
    Reason reason =
        owner_get(connection->engine, &actor->waiter, player_named(slice_of(actor->name)), player);
    if (reason || (*player)->inventory) {
        return reason;
    }
    return transaction_prepare_player(connection->engine, &actor->waiter, *player);
}

static Reason find_session(Connection *connection, Owner **player, Session **session) {
    if (connection->actor.role == ACTOR_PLAYER) {
        Reason reason = load_player(connection, player);
        if (reason) {
            return reason;
        }
        if (!budget_allows_login(connection->engine, *player)) {
            return REASON_FLOODING;
        }
    }
    if (is_no_session(connection->credentials.wanted_session)) {
        return open_session(connection, *player, session);
    }
    return resume_session(connection, *player, session);
}

static void attach(Connection *connection, Session *session, Owner *player) {
    static const char *const AS[ROLE_COUNT] = {[ROLE_PLAYER] = "a player",
                                               [ROLE_GAME] = "the game",
                                               [ROLE_SUPPORT] = "support",
                                               [ROLE_VIEWER] = "a viewer"};
    Engine *engine = connection->engine;
    if (session->connection) {
        connection_end(session->connection, REASON_RESUMED_ELSEWHERE, false);
    }
    connection->session = session;
    connection->actor.is_creative = session->claims.creative;
    session->connection = connection;
    cache_pin(engine, &session->cached);
    if (player) {
        connection_set_player(connection, player);
        budget_charge_login(connection);
    }
    engine_log(engine, LOG_INFO, "%s %s as %s", connection->actor.name,
               is_no_session(connection->credentials.wanted_session) ? "logged in" : "came back",
               AS[session->claims.role]);
}

bool login_continue(Connection *connection) {
    REQUIRE(connection->stage == STAGE_PROVEN);
    Owner *player = NULL;
    Session *session = NULL;
    Reason reason = find_session(connection, &player, &session);
    waiter_set_retrying(connection->engine, &connection->actor.waiter, reason == STILL_WAITING);
    if (reason == REASON_OK) {
        attach(connection, session, player);
    } else if (reason != STILL_WAITING) {
        bool may_succeed_later = reason == REASON_LOAD_FAILED || reason == REASON_STORE_FAILED ||
                                 reason == REASON_FLOODING;
        connection_end(connection, reason, !may_succeed_later);
    }
    return reason == REASON_OK;
}

// Only a login that would succeed takes a player from another world. Any other ends here.
Note login_want_player(void *connection, Slice preview) {
    Connection *self = connection;
    if (self->stage != STAGE_PROVEN) {
        return NOTE_ASKED;
    }
    PlayerSession latest = player_session_of_cells(preview);
    Reason reason = is_no_session(self->credentials.wanted_session)
                        ? check_ticket_time(self)
                        : check_is_latest(self, &latest, preview.size > 0);
    if (reason) {
        connection_end(self, reason, true);
        return NOTE_NONE;
    }
    return NOTE_DEMANDED;
}

void login_check_time(Connection *connection) {
    const Engine *engine = connection->engine;
    int64_t age_us = engine->now.steady_us - connection->credentials.accepted_us;
    if (connection->stage == STAGE_ANONYMOUS && age_us > LOGIN_MS_MAX * INT64_C(1000)) {
        connection_end(connection, REASON_TOO_SLOW, false);
    } else if (connection->session && engine->clock.now_ms >= connection->session->expires_at_ms) {
        connection_end(connection, REASON_SESSION_EXPIRED, true);
    }
}

void login_goodbye(Connection *connection, bool final) {
    Engine *engine = connection->engine;
    if (final && connection->actor.player) {
        login_end_session(engine, connection->actor.player, REASON_LOGGED_OUT);
        return;
    }
    // The connection ends first, while the rights that end with its session still hold.
    Session *session = connection->session;
    connection_end(connection, REASON_LOGGED_OUT, final);
    if (final) {
        session->exists = false;
        session_erase(engine, cached_name(&session->cached));
        game_session_end(engine, session);
    }
}

static void send_player_away(Engine *engine, Owner *owner, Reason reason) {
    (void)engine;
    Connection *connection = player_connection(owner);
    if (connection) {
        REQUIRE(reason == REASON_HELD_ELSEWHERE); // an erasure has ended the session first
        connection_end(connection, REASON_WANTED_ELSEWHERE, false);
    }
}

const Feature SESSIONS_LAYER = {
    .documents = (const DocumentKind[]){{SESSION_PREFIX, session_is_sound}, {0}},
    .owner_cells = PLAYER_SESSION_CELLS,
    .disconnected = staff_leave_place,
    .owner_leaving = send_player_away,
};
