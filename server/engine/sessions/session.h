// A session outlives its connections and the server's process. It keeps the answers that its client
// has not confirmed, saved with the changes that they report, so a request runs exactly once. A
// session whose document is damaged has expired.
#ifndef COFFER_SESSION_H
#define COFFER_SESSION_H

#include "documents/cache.h"
#include "proto/ticket.h"

#define SESSION_PREFIX "session/"

typedef struct {
    int64_t sequence;
    uint64_t content; // a hash of what was asked
    uint8_t cell;
    uint8_t size;
    uint8_t section[94]; // the answer, encoded
    Buffer attached;     // the sections that follow it
    int64_t transaction; // the last by then, if any follow it, unless it is a player's; else 0
} KeptAnswer;

typedef struct {
    Cached cached;
    bool exists;
    Claims claims;         // without their times
    int64_t ticket_digest; // of the ticket that opened it
    int64_t generation;    // of a player's name; see names.h
    int64_t expires_at_ms; // on the world clock
    int64_t last_sequence;
    LIST(KeptAnswer) answers; // by rising sequence
    uint64_t taken_cells[4];  // as bits
    Connection *connection;
} Session;

Reason session_get(Engine *engine, Waiter *waiter, Slice id, Session **session);
bool session_is_sound(Slice key, Slice cells);
// For one that is not in the cache. Start from all zeros, and release it whatever the result.
bool session_read_saved(Session *session, Slice cells);
void session_release(Session *session);
bool session_is_cached(const Engine *engine, Slice id);
Session *session_create(Engine *engine, Slice id, const Claims *claims, int64_t ticket_digest,
                        int64_t generation);
// Only the saved form: a player's sessions are judged by the player's own record.
void session_erase(Engine *engine, Slice id);

const KeptAnswer *session_find_answer(const Session *session, int64_t sequence);
// Takes its buffer. Also forgets the answers up to `floor`, and the oldest beyond the window.
void session_keep_answer(Engine *engine, Session *session, KeptAnswer *answer, int64_t floor);
void session_replace_attached(Engine *engine, Session *session, size_t index, Slice attached);

#endif
