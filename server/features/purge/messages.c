// Erased players in what is kept to be sent again: events, and the answers of keys and sessions.
// The player's own sessions go altogether.
#include "dispatch/keys.h"
#include "erasure/sections.h"
#include "purge/cleaner.h"
#include "replication/events.h"
#include "sessions/session.h"

static Slice name_in(Slice key, const char *prefix) {
    return slice_from(key, strlen(prefix));
}

// As sections_forget_erased.
static bool event_forget_erased(const Cleaning *cleaning, Slice saved, Buffer *out) {
    Section section;
    return saved.size && !wire_get(&(Reader){.rest = saved}, &section) &&
           sections_forget_erased(cleaning->erasures, (Written){BY_EVENT, section.event.number},
                                  saved, out);
}

static bool event_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    (void)key;
    return event_forget_erased(cleaning, event_saved_section(cells), NULL);
}

static Reason start_loading_events(const Cleaning *cleaning, Slice keys) {
    Cell key;
    for (Reader reader = reader_of(keys); cell_next(&reader, &key);) {
        event_get_section(cleaning->engine, NULL, name_in(key.name, EVENT_PREFIX), &(Slice){0});
    }
    return REASON_OK;
}

static Reason clean_event(const Cleaning *cleaning, Slice key) {
    Slice name = name_in(key, EVENT_PREFIX);
    Slice section;
    Reason reason = event_get_section(cleaning->engine, cleaning->waiter, name, &section);
    Buffer cleaned = {0};
    if (!reason && event_forget_erased(cleaning, section, &cleaned)) {
        event_replace_section(cleaning->engine, name, buffer_slice(&cleaned));
    }
    buffer_free(&cleaned);
    return reason;
}

const Cleaner EVENT_CLEANER = {
    .prefix = EVENT_PREFIX,
    .scanned_at_once = 512,
    .cleaned_at_once = 128,
    .has_erased_name = event_has_erased_name,
    .prepare = start_loading_events,
    .clean = clean_event,
};

// Only the world that gave an answer can tell whether that was before the erasure.
static bool key_forget_erased(const Cleaning *cleaning, KeyAnswer answer, Buffer *out) {
    return (answer.world == 0 || answer.world == cleaning->world) &&
           sections_forget_erased(cleaning->erasures, (Written){BY_TRANSACTION, answer.transaction},
                                  answer.attached, out);
}

static bool key_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    (void)key;
    return key_forget_erased(cleaning, key_saved_answer(cells), NULL);
}

static Reason start_loading_keys(const Cleaning *cleaning, Slice keys) {
    Cell key;
    for (Reader reader = reader_of(keys); cell_next(&reader, &key);) {
        key_get_answer(cleaning->engine, NULL, name_in(key.name, KEY_PREFIX), &(KeyAnswer){0});
    }
    return REASON_OK;
}

static Reason clean_key(const Cleaning *cleaning, Slice key) {
    Slice name = name_in(key, KEY_PREFIX);
    KeyAnswer answer;
    Reason reason = key_get_answer(cleaning->engine, cleaning->waiter, name, &answer);
    Buffer cleaned = {0};
    if (!reason && key_forget_erased(cleaning, answer, &cleaned)) {
        key_replace_attached(cleaning->engine, name, buffer_slice(&cleaned));
    }
    buffer_free(&cleaned);
    return reason;
}

const Cleaner KEY_CLEANER = {
    .prefix = KEY_PREFIX,
    .scanned_at_once = 1024,
    .cleaned_at_once = 64,
    .has_erased_name = key_has_erased_name,
    .prepare = start_loading_keys,
    .clean = clean_key,
};

// Such a one is left where the player last was before they logged in to another world.
static bool is_session_of_erased(const Cleaning *cleaning, const Session *session) {
    return session->claims.role == ROLE_PLAYER &&
           erasures_find(cleaning->erasures, slice_of(session->claims.name),
                         (Written){BY_GENERATION, session->generation});
}

// No answer to a player names another.
static bool answer_forget_erased(const Cleaning *cleaning, const Session *session, size_t index,
                                 Buffer *out) {
    const KeptAnswer *answer = &session->answers.at[index];
    return session->claims.role != ROLE_PLAYER &&
           sections_forget_erased(cleaning->erasures,
                                  (Written){BY_TRANSACTION, answer->transaction},
                                  buffer_slice(&answer->attached), out);
}

static bool session_has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    (void)key;
    Session session = {0};
    session_read_saved(&session, cells);
    bool has_name = is_session_of_erased(cleaning, &session);
    LIST_EACH (i, session.answers) {
        has_name |= answer_forget_erased(cleaning, &session, i, NULL);
    }
    session_release(&session);
    return has_name;
}

static Reason start_loading_sessions(const Cleaning *cleaning, Slice keys) {
    Cell key;
    for (Reader reader = reader_of(keys); cell_next(&reader, &key);) {
        session_get(cleaning->engine, NULL, name_in(key.name, SESSION_PREFIX), &(Session *){NULL});
    }
    return REASON_OK;
}

static Reason clean_session(const Cleaning *cleaning, Slice key) {
    Slice id = name_in(key, SESSION_PREFIX);
    Session *session = NULL;
    Reason reason = session_get(cleaning->engine, cleaning->waiter, id, &session);
    if (reason || !session->exists) {
        return reason;
    }
    if (is_session_of_erased(cleaning, session)) {
        session_erase(cleaning->engine, id);
        return REASON_OK;
    }
    LIST_EACH (i, session->answers) {
        Buffer cleaned = {0};
        if (answer_forget_erased(cleaning, session, i, &cleaned)) {
            session_replace_attached(cleaning->engine, session, i, buffer_slice(&cleaned));
        }
        buffer_free(&cleaned);
    }
    return REASON_OK;
}

const Cleaner SESSION_CLEANER = {
    .prefix = SESSION_PREFIX,
    .scanned_at_once = 256,
    .cleaned_at_once = 32,
    .has_erased_name = session_has_erased_name,
    .prepare = start_loading_sessions,
    .clean = clean_session,
};
