#include "login.h"

#include "change.h"
#include "codec.h"
#include "game_sessions.h"
#include "joining.h"
#include "news.h"
#include "publish.h"
#include "state.h"

#include <string.h>

// Backends' clocks run a little ahead at times, and JWT libraries set `nbf` to their own now.
enum { CLOCK_SKEW_SECONDS = 60 };

static bool is_no_session(const uint8_t id[SESSION_ID_BYTES]) {
    static const uint8_t none[SESSION_ID_BYTES];
    return memcmp(id, none, SESSION_ID_BYTES) == 0;
}

void login_challenge(Connection *connection) {
    WIRE_PUT(&connection->core->message, CHALLENGE, challenge, .oldest_version = WIRE_VERSION,
             .newest_version = WIRE_VERSION, .nonce = SLICE_OF_ARRAY(connection->nonce));
    connection_emit(connection);
}

static bool is_proved_by(Connection *connection, const Buffer *secret, Slice claims,
                         Slice message) {
    if (secret->size == 0) {
        return false;
    }
    Digest signature = digest_hmac(buffer_slice(secret), claims);
    Slice untagged = {message.data, message.size - SEAL_TAG_BYTES};
    Digest key = seal_key(&signature, SLICE_OF_ARRAY(connection->nonce), untagged);
    seal_start(&connection->seal, END_SERVER, &key);
    return seal_open(&connection->seal, &message);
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
    const Buffer *secrets = connection->core->secrets;
    return is_proved_by(connection, &secrets[0], login->claims, message) ||
                   is_proved_by(connection, &secrets[1], login->claims, message)
               ? REASON_OK
               : REASON_BAD_PROOF;
}

void login_prove(Connection *connection, Slice message) {
    const Core *core = connection->core;
    WireLogin login;
    Reason reason = check_proof(connection, message, &login);
    if (reason) {
        connection_end(connection, reason, false);
        return;
    }
    Problem fault;
    bool is_readable =
        ticket_read(login.claims, core->settings.audience, &connection->claims, &fault);
    if (!is_readable) {
        connection->claims = (Claims){.name = "a client"};
    }
    connection->ticket_digest = digest_short(login.claims);
    memcpy(connection->wanted_session, login.session.data, SESSION_ID_BYTES);
    connection_set_stage(connection, STAGE_PROVEN);
    if (!is_readable) {
        connection_refuse(connection, REASON_BAD_TICKET, fault.text);
    } else if (connection->claims.role == ROLE_PLAYER &&
               core->settings.stats->players > core->settings.max_clients) {
        connection_end(connection, REASON_SERVER_FULL, false);
    }
}

static bool is_ticket_current(const Connection *connection) {
    int64_t now = connection->core->now.unix_ms / 1000;
    return now < connection->claims.expires_at &&
           now + CLOCK_SKEW_SECONDS >= connection->claims.not_before;
}

void login_end_session(Core *core, Owner *player, Reason reason) {
    if (player->connection) {
        connection_end(player->connection, reason, true);
    }
    if (!is_no_session(player->session) && player->session_end == REASON_OK) {
        session_erase(core, SLICE_OF_ARRAY(player->session));
        player->session_end = reason;
        owner_save_session(core, player);
    }
}

static Reason open_session(Connection *connection, Owner *player, Session **session) {
    Core *core = connection->core;
    if (!is_ticket_current(connection)) {
        return REASON_TICKET_EXPIRED;
    }
    Slice id = {connection->nonce, SESSION_ID_BYTES};
    // The challenge gave the id away, so another link may have tried to resume it already.
    if (session_is_cached(core, id)) {
        return REASON_LOAD_FAILED;
    }
    if (player) {
        core->world.counters.transactions++;
        change_ensure_born(core, player);
        change_commit(core, (Deed){"login"});
        login_end_session(core, player, REASON_REPLACED);
        memcpy(player->session, id.data, id.size);
        player->session_end = REASON_OK;
        owner_save_session(core, player);
    }
    *session = session_create(core, id, &connection->claims, connection->ticket_digest);
    if (player == NULL) {
        game_session_begin(core, *session);
    }
    return REASON_OK;
}

// Judged before the session's own age, so that a loser never takes its end for an expiry, logs in
// anew, and evicts the winner.
static Reason judge_by_player(const Connection *connection, const Owner *player, bool exists) {
    if (!exists) {
        return REASON_ERASED;
    }
    if (player->session_end == REASON_SESSION_EXPIRED) {
        return REASON_SESSION_EXPIRED; // a backup was restored
    }
    bool is_latest = memcmp(player->session, connection->wanted_session, SESSION_ID_BYTES) == 0;
    return is_latest ? player->session_end : REASON_REPLACED;
}

static Reason resume_session(Connection *connection, const Owner *player, Session **found) {
    Reason reason =
        player ? judge_by_player(connection, player, player->inventory != NULL) : REASON_OK;
    reason = reason ? reason
                    : session_get(connection, SLICE_OF_ARRAY(connection->wanted_session), found);
    if (reason) {
        return reason;
    }
    const Session *session = *found;
    if (!session->exists || connection->core->clock.now_ms >= session->expires_at_ms ||
        session->claims.role != connection->claims.role ||
        strcmp(session->claims.name, connection->claims.name) != 0) {
        return REASON_SESSION_EXPIRED;
    }
    SessionName name = game_session_name(session);
    if (!player && game_session_ends_at(connection->core, (Slice){name.bytes, name.size}) < 0) {
        return REASON_REPLACED;
    }
    bool is_same_ticket = session->ticket_digest == connection->ticket_digest;
    return is_same_ticket || is_ticket_current(connection) ? REASON_OK : REASON_TICKET_EXPIRED;
}

static void attach(Connection *connection, Session *session, Owner *player) {
    Core *core = connection->core;
    if (session->connection) {
        connection_end(session->connection, REASON_RESUMED_ELSEWHERE, false);
    }
    connection->session = session;
    session->connection = connection;
    cache_pin(core, &session->cached);
    if (player) {
        connection->player = player;
        player->connection = connection;
        cache_pin(core, &player->cached);
        news_tell(connection, NEWS_ARRIVED, NULL, REASON_OK);
    }
    core_log(core, LOG_INFO, "%s %s as %s", connection->claims.name,
             is_no_session(connection->wanted_session) ? "logged in" : "came back",
             player ? "a player" : "the game");
    WIRE_PUT(&core->message, WELCOME, welcome, .session = cached_name(&session->cached),
             .life_seconds =
                 MIN_OF((session->expires_at_ms - core->clock.now_ms) / 1000, UINT32_MAX));
    joining_announce(connection);
}

void login_continue(Connection *connection) {
    Owner *player = NULL;
    Session *session = NULL;
    Reason reason = REASON_OK;
    if (connection->claims.role == ROLE_PLAYER) {
        reason = owner_get(connection->core, connection, OWNER_PLAYER,
                           slice_of(connection->claims.name), &player);
    }
    if (!reason && player && player->inventory == NULL) {
        reason = change_prepare_birth(connection, player);
    }
    if (!reason) {
        reason = is_no_session(connection->wanted_session)
                     ? open_session(connection, player, &session)
                     : resume_session(connection, player, &session);
    }
    if (!reason) {
        attach(connection, session, player);
    } else if (reason != STILL_WAITING) {
        connection_end(connection, reason, reason != REASON_LOAD_FAILED);
    }
}

bool login_stands(Connection *connection, Slice cells) {
    Owner glimpse = {0};
    owner_read_session(&glimpse, cells);
    Reason reason = !is_no_session(connection->wanted_session)
                        ? judge_by_player(connection, &glimpse, cells.size > 0)
                    : is_ticket_current(connection) ? REASON_OK
                                                    : REASON_TICKET_EXPIRED;
    if (reason) {
        connection_end(connection, reason, true);
    }
    return !reason;
}

void login_goodbye(Connection *connection, bool final) {
    if (final && connection->player) {
        login_end_session(connection->core, connection->player, REASON_LOGGED_OUT);
        return;
    }
    if (final) {
        publish_merged(connection); // while the rights that end with the session still hold
        connection->session->exists = false;
        session_erase(connection->core, cached_name(&connection->session->cached));
        game_session_end(connection->core, connection->session);
    }
    connection_end(connection, REASON_LOGGED_OUT, final);
    publish_to_others(connection->core);
}

void login_detach(Connection *connection) {
    if (connection->session) {
        connection->session->connection = NULL;
        cache_unpin(connection->core, &connection->session->cached);
        connection->session = NULL;
    }
    if (connection->player) {
        connection->player->connection = NULL;
        cache_unpin(connection->core, &connection->player->cached);
        connection->player = NULL;
    }
}
