// Judges who is let in, and who is sent away, by the table in proto/README.md.
#include "dispatch/engine.h"
#include "records.h"

#include <string.h>

enum { LOGINS_AT_ONCE = 30, MS_PER_LOGIN = 500 };

void logins_hear(Judge *judge, Caller *caller, const WireLogin *login) {
    Problem problem = {0};
    CHECK("protocol", ticket_read(login->claims, USUAL_AUDIENCE, &caller->claims, &problem),
          "a ticket cannot be read: %s", problem.text);
    caller->has_logged_in = true;
    caller->asker.name = bytes_digest(slice_of(caller->claims.name));
    caller->ticket = digest_short(login->claims);
    memcpy(caller->wanted_session, login->session.data, SESSION_ID_BYTES);
    caller->asker.is_support = caller->claims.role == ROLE_SUPPORT;
    if (caller->claims.role == ROLE_PLAYER) {
        caller->asker.player = holder_named(OWNER_PLAYER, slice_of(caller->claims.name));
        caller->asker.is_creative = caller->claims.creative;
        caller->asker.sights[caller->asker.sight_count++] = (Sight){caller->asker.player};
        judge->logins_present++;
    }
}

static bool wants_new_session(const Caller *caller) {
    static const uint8_t none[SESSION_ID_BYTES];
    return memcmp(caller->wanted_session, none, sizeof none) == 0;
}

static int64_t lapse_after_login(const Judge *judge, int player) {
    return MAX_OF(judge->logins_lapse_ms[player], judge->moment.steady_ms) + MS_PER_LOGIN;
}

static bool is_one_login_too_many(const Judge *judge, int player) {
    return judge->terms.limits_logins && player != NOBODY &&
           lapse_after_login(judge, player) - judge->moment.steady_ms >
               (int64_t)LOGINS_AT_ONCE * MS_PER_LOGIN;
}

static Reason login_verdict(const Judge *judge, const Caller *caller) {
    if (is_one_login_too_many(judge, caller->asker.player)) {
        return REASON_FLOODING;
    }
    Reason by_ticket = judge->moment.unix_ms < caller->claims.expires_at * 1000
                           ? REASON_OK
                           : REASON_TICKET_EXPIRED;
    if (wants_new_session(caller)) {
        return by_ticket;
    }
    const SessionRecord *session =
        map_get(&judge->sessions, SLICE_OF_ARRAY(caller->wanted_session));
    int player = caller->asker.player;
    if (player != NOBODY && !judge->model.holders[player].exists) {
        return REASON_ERASED;
    }
    if (player != NOBODY && (!session || session != judge->latest_sessions[player])) {
        return REASON_REPLACED;
    }
    if (player != NOBODY && session->end) {
        return session->end;
    }
    if (!session || session->end == REASON_LOGGED_OUT ||
        judge->model.clock_ms >= session->expires_ms ||
        session->claims.role != caller->claims.role ||
        strcmp(session->claims.name, caller->claims.name) != 0) {
        return REASON_SESSION_EXPIRED;
    }
    if (session->end) {
        return session->end;
    }
    return session->ticket == caller->ticket ? REASON_OK : by_ticket;
}

void logins_end_session(Judge *judge, int player, Reason reason) {
    SessionRecord *session = judge->latest_sessions[player];
    if (session && !session->end) {
        CHECK("login", !session->caller, "%s stays connected though %s", HOLDER_NAMES[player],
              reason_name((int)reason));
        session->end = reason;
    }
    if (reason == REASON_ERASED) {
        judge->latest_sessions[player] = NULL;
        judge->logins_lapse_ms[player] = 0;
    }
}

void logins_note_joined(Judge *judge) {
    for (int player = 0; player < PLAYERS; player++) {
        const Caller *playing = caller_playing(judge, player);
        judge->model.has_joined[player] = playing && playing->has_joined;
    }
}

void logins_note_take_over(Judge *judge) {
    MAP_EACH (entry, judge->sessions) {
        SessionRecord *session = map_value(entry);
        if (session->game_session && !session->end &&
            !judge->model.game_sessions.at[session->game_session - 1].ends_ms) {
            CHECK("login", !session->caller, "%s stays connected though taken over",
                  session->claims.name);
            session->end = REASON_REPLACED;
        }
    }
    views_note_all_rights(judge);
}

void logins_check_ousting(Judge *judge) {
    LIST_EACH (i, judge->ousted) {
        const SessionRecord *session = judge->ousted.at[i];
        bool has_cause = judge->ousted_for == REASON_RESUMED_ELSEWHERE
                             ? session->caller != NULL
                             : session->end == judge->ousted_for;
        CHECK("login", has_cause, "%s was told %s for no cause", session->claims.name,
              reason_name((int)judge->ousted_for));
    }
    judge->ousted.count = 0;
}

static int account_of(const Caller *caller) {
    return own_name_of(slice_of(caller->claims.account));
}

// A new session makes the player, or gives them the ticket's account.
static void note_player(Judge *judge, const Caller *caller) {
    bool existed = judge->model.holders[caller->asker.player].exists;
    model_log_in(&judge->model, caller->asker.player, account_of(caller));
    judge->coverage->seen[SEEN_ACCOUNT_CHANGED] += existed && judge->model.changed.count;
    views_note_changes(judge);
    histories_note(judge);
}

static bool awaits_welcome(const Judge *judge, const Caller *caller) {
    return caller->has_logged_in && !caller->session && wants_new_session(caller) &&
           login_verdict(judge, caller) == REASON_OK;
}

void logins_note_early_account(Judge *judge, const Shown *shown) {
    int account = shown->picture.own_name;
    if (account == NO_NAME || account == judge->model.holders[shown->holder].own_name) {
        return;
    }
    LIST_EACH (i, judge->present) {
        const Caller *caller = judge->present.at[i];
        if (caller->asker.player == shown->holder && awaits_welcome(judge, caller) &&
            account_of(caller) == account) {
            note_player(judge, caller);
            return;
        }
    }
}

static void open_session(Judge *judge, const Caller *caller, SessionRecord *session) {
    CHECK("login", !session->is_open, "a session's id is used again");
    session->is_open = true;
    session->claims = caller->claims;
    session->ticket = caller->ticket;
    session->expires_ms = judge->model.clock_ms + judge->terms.session_ms;
    int player = caller->asker.player;
    if (player != NOBODY) {
        note_player(judge, caller);
        logins_end_session(judge, player, REASON_REPLACED);
        judge->latest_sessions[player] = session;
    } else if (!caller->asker.is_support) { // to whose sessions no right is tied
        session->game_session = model_begin_game_session(
            &judge->model, slice_of(caller->claims.name), session->expires_ms);
    }
}

void logins_check_welcome(Judge *judge, Caller *caller, const WireWelcome *welcome) {
    CHECK("login", caller->has_logged_in && !caller->session, "a welcome answers no sound login");
    Reason verdict = login_verdict(judge, caller);
    CHECK("login", verdict == REASON_OK, "%s is welcomed, not told %s", caller->claims.name,
          reason_name((int)verdict));
    SessionRecord *session = map_get(&judge->sessions, welcome->session);
    CHECK("durability", session, "a welcome leaves before its session is synced");
    if (wants_new_session(caller)) {
        open_session(judge, caller, session);
    } else {
        CHECK("login", slice_equal(welcome->session, SLICE_OF_ARRAY(caller->wanted_session)),
              "%s is welcomed to another session", caller->claims.name);
        judge->coverage->seen[SEEN_RESUMED]++;
    }
    CHECK("login", !session->caller, "two links hold one session of %s", caller->claims.name);
    CHECK("login", welcome->life_seconds == (session->expires_ms - judge->model.clock_ms) / 1000,
          "a welcome misstates the session's life");
    session->caller = caller;
    caller->session = session;
    caller->asker.game_session = session->game_session;
    if (caller->asker.player != NOBODY) {
        judge->logins_lapse_ms[caller->asker.player] =
            lapse_after_login(judge, caller->asker.player);

        presence_note(judge, (PresenceNews){NEWS_ARRIVED, caller->asker.player, NOBODY});
    }
    logins_check_ousting(judge);
}

static bool is_due_before_welcome(const Judge *judge, const Caller *caller, Reason reason) {
    switch (reason) {
    case REASON_LOAD_FAILED:
        return judge->moment.fails_read;
    case REASON_SERVER_FULL:
        return caller->asker.player != NOBODY && judge->logins_present > judge->terms.max_clients;
    default:
        return caller->has_logged_in && reason == login_verdict(judge, caller);
    }
}

static bool is_due_in_session(Judge *judge, const Caller *caller, Reason reason) {
    switch (reason) {
    case REASON_SESSION_EXPIRED:
        return judge->model.clock_ms >= caller->session->expires_ms;
    case REASON_LOAD_FAILED: // of an event, which must not be passed over
        return judge->moment.fails_read && caller->next_event;
    case REASON_LOGGED_OUT:
        caller->session->end = reason;
        if (caller->session->game_session) {
            model_end_game_session(&judge->model, caller->session->game_session);
            views_note_all_rights(judge);
        }
        return caller->has_said_goodbye;
    default:
        // Only a take-over ends several sessions at once.
        if (caller->asker.player != NOBODY || reason != REASON_REPLACED ||
            judge->ousted_for != reason) {
            logins_check_ousting(judge);
        }
        LIST_ADD(judge->ousted, caller->session);
        judge->ousted_for = reason;
        return true;
    }
}

static bool is_goodbye_due(Judge *judge, const Caller *caller, Reason reason) {
    switch (reason) {
    case REASON_SHUTTING_DOWN:
        return judge->moment.is_stopping;
    case REASON_FLOODING:
        return caller->questions > ANSWER_WINDOW ||
               (!caller->session && is_due_before_welcome(judge, caller, reason));
    case REASON_BAD_MESSAGE:
    case REASON_BAD_TICKET:
        return caller->earned == reason;
    default:
        return caller->session ? is_due_in_session(judge, caller, reason)
                               : is_due_before_welcome(judge, caller, reason);
    }
}

bool logins_check_goodbye(Judge *judge, Caller *caller, const WireGoodbye *goodbye) {
    Reason reason = (Reason)goodbye->reason;
    CHECK("login", reason != REASON_OK && is_goodbye_due(judge, caller, reason),
          "%s is told %s for no cause", caller->claims.name, reason_name((int)reason));
    bool is_for_good = reason == REASON_REPLACED || reason == REASON_KICKED ||
                       reason == REASON_ERASED || reason == REASON_LOGGED_OUT;
    bool needs_ticket = reason == REASON_BAD_TICKET || reason == REASON_TICKET_EXPIRED ||
                        reason == REASON_SESSION_EXPIRED;
    CHECK("login", goodbye->final == (is_for_good || needs_ticket),
          "a goodbye for %s has the wrong finality", reason_name((int)reason));
    if (reason == REASON_FLOODING && !caller->session && caller->asker.player != NOBODY) {
        judge->coverage->seen[SEEN_LOGINS_USED_UP]++;
        judge->coverage->seen[SEEN_LOGINS_USED_UP_WHILE_ONLINE] +=
            caller_playing(judge, caller->asker.player) != NULL;
    }
    caller_leave(judge, caller, reason);
    return is_for_good;
}
