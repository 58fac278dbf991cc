// A session's cells, all little-endian:
//   expires       see cells.h
//   who           role u8, creative u8, the ticket's digest u64, then the name
//   a BYTE        content u64, then the answer's sections. A new answer takes a free cell.
//   t BYTE        the transaction u64 of the last answer in that cell to have one
//   generation    u64, unless that is 0
#include "sessions/session.h"

#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/world.h"
#include "proto/codec.h"

#include <string.h>

#define WHO_CELL "who"
#define GENERATION_CELL "generation"

static bool read_who(Session *session, Reader who) {
    uint64_t role = reader_int(&who, 1);
    session->claims.creative = reader_int(&who, 1);
    session->ticket_digest = (int64_t)reader_int(&who, 8);
    if (who.failed || role >= ROLE_COUNT || who.rest.size > NAME_BYTES_MAX) {
        return false;
    }
    session->claims.role = (Role)role;
    slice_copy_text(who.rest, session->claims.name, sizeof session->claims.name);
    return true;
}

static void set_cell_taken(Session *session, uint8_t cell, bool is_taken) {
    uint64_t bit = UINT64_C(1) << cell % 64;
    session->taken_cells[cell / 64] =
        (session->taken_cells[cell / 64] & ~bit) | (is_taken ? bit : 0);
}

static bool read_answer(Session *session, Slice cell, Reader value) {
    KeptAnswer answer = {.content = reader_int(&value, 8)};
    Slice sections = value.rest;
    Section first;
    bool is_answer = sections.data && !wire_get(&value, &first) && first.type == SECTION_ANSWER;
    size_t size = sections.size - value.rest.size;
    if (cell.size != 1 || !is_answer || size > sizeof answer.section) {
        return false;
    }
    answer.sequence = first.answer.sequence;
    answer.cell = cell.data[0];
    answer.size = (uint8_t)size;
    memcpy(answer.section, sections.data, size);
    buffer_append(&answer.attached, value.rest);
    LIST_ADD(session->answers, answer);
    set_cell_taken(session, answer.cell, true);
    session->last_sequence = MAX_OF(session->last_sequence, answer.sequence);
    return true;
}

static int compare_sequences(const void *left, const void *right) {
    const KeptAnswer *a = left;
    const KeptAnswer *b = right;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void read_transaction(Session *session, Slice cell, Slice value) {
    LIST_EACH (i, session->answers) {
        KeptAnswer *answer = &session->answers.at[i];
        if (cell.size == 1 && answer->cell == cell.data[0] && answer->attached.size) {
            answer->transaction = cell_number(value);
        }
    }
}

bool session_read_saved(Session *session, Slice cells) {
    // The store may drop an expired session just before its last answer is saved.
    session->exists = cells_find(cells, WHO_CELL).size > 0;
    session->expires_at_ms = cells_expiry(cells);
    session->generation = cell_number(cells_find(cells, GENERATION_CELL));
    bool is_sound = !session->exists || read_who(session, reader_of(cells_find(cells, WHO_CELL)));
    Reader reader = reader_of(cells);
    for (Cell cell; is_sound && cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, "a")) {
            is_sound = read_answer(session, cell.name, reader_of(cell.value));
        } else if (slice_strip(&cell.name, "t")) { // which sort after the answers
            read_transaction(session, cell.name, cell.value);
        }
    }
    if (session->answers.count) {
        qsort(session->answers.at, session->answers.count, sizeof(KeptAnswer), compare_sequences);
    }
    return is_sound && !reader.failed;
}

static bool read_session(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    return session_read_saved((Session *)cached, cells);
}

void session_release(Session *session) {
    LIST_EACH (i, session->answers) {
        buffer_free(&session->answers.at[i].attached);
    }
    free(session->answers.at);
}

static void release_session(Cached *cached) {
    session_release((Session *)cached);
}

static const CachedType TYPE = {SESSION_PREFIX, sizeof(Session), read_session, release_session};

Reason session_get(Engine *engine, Waiter *waiter, Slice id, Session **session) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, id, &cached);
    *session = (Session *)cached;
    // Nobody can tell any more what it had run, which is what the end of a session means.
    bool is_lost = reason == REASON_LOAD_FAILED && damage_is_known(engine, cached_key(cached));
    return is_lost ? REASON_SESSION_EXPIRED : reason;
}

bool session_is_cached(const Engine *engine, Slice id) {
    return cache_find(engine, &TYPE, id) != NULL;
}

static void save_number(Engine *engine, Session *session, Slice name, int64_t number) {
    uint8_t value[8];
    bytes_set(value, (uint64_t)number, sizeof value);
    cache_save_cell(engine, &session->cached, (Cell){name, SLICE_OF_ARRAY(value)});
}

static void save_expiry(Engine *engine, Session *session) {
    save_number(engine, session, slice_of(EXPIRY_CELL), session->expires_at_ms);
}

Session *session_create(Engine *engine, Slice id, const Claims *claims, int64_t ticket_digest,
                        int64_t generation) {
    Session *session = (Session *)cache_add_new(engine, &TYPE, id);
    session->exists = true;
    session->claims = *claims;
    session->ticket_digest = ticket_digest;
    session->expires_at_ms = engine->clock.now_ms + engine->settings.session_ms;
    session->generation = generation;

    save_expiry(engine, session);
    if (generation) {
        save_number(engine, session, slice_of(GENERATION_CELL), generation);
    }
    Buffer value = {0};
    buffer_put(&value, claims->role, 1);
    buffer_put(&value, claims->creative, 1);
    buffer_put(&value, (uint64_t)ticket_digest, 8);
    buffer_append(&value, slice_of(claims->name));
    cache_save_cell(engine, &session->cached, (Cell){slice_of(WHO_CELL), buffer_slice(&value)});
    buffer_free(&value);
    return session;
}

void session_erase(Engine *engine, Slice id) {
    Cached *cached = cache_find(engine, &TYPE, id);
    Buffer key = {0};
    buffer_append(&key, slice_of(SESSION_PREFIX));
    buffer_append(&key, id);
    if (cached) {
        cache_erase_saved(engine, cached);
    } else {
        commits_erase(engine, buffer_slice(&key));
    }
    buffer_free(&key);
}

const KeptAnswer *session_find_answer(const Session *session, int64_t sequence) {
    for (size_t i = 0; sequence <= session->last_sequence && i < session->answers.count; i++) {
        if (session->answers.at[i].sequence == sequence) {
            return &session->answers.at[i];
        }
    }
    return NULL;
}

static void save_answer_cell(Engine *engine, Session *session, uint8_t cell, Slice value) {
    uint8_t name[] = {'a', cell};
    cache_save_cell(engine, &session->cached, (Cell){SLICE_OF_ARRAY(name), value});
}

static uint8_t first_free_cell(const Session *session) {
    unsigned cell = 0;
    while (session->taken_cells[cell / 64] >> cell % 64 & 1) {
        cell++;
    }
    return (uint8_t)cell;
}

// Returns a cell for the next answer. The last that it frees need not be deleted first.
static uint8_t forget_answers(Engine *engine, Session *session, int64_t floor) {
    _Static_assert(ANSWER_WINDOW <= UINT8_MAX + 1, "a cell is named by one byte");
    size_t count = session->answers.count;
    size_t forgotten = 0;
    KeptAnswer *kept = session->answers.at;
    for (; forgotten < count &&
           (kept[forgotten].sequence <= floor || count - forgotten >= ANSWER_WINDOW);
         forgotten++) {
        buffer_free(&kept[forgotten].attached);
        if (forgotten) {
            save_answer_cell(engine, session, kept[forgotten - 1].cell, (Slice){0});
            set_cell_taken(session, kept[forgotten - 1].cell, false);
        }
    }
    if (forgotten == 0) {
        return first_free_cell(session);
    }
    uint8_t cell = kept[forgotten - 1].cell;
    session->answers.count -= forgotten;
    memmove(kept, kept + forgotten, session->answers.count * sizeof *kept);
    return cell;
}

static void save_answer(Engine *engine, Session *session, const KeptAnswer *answer) {
    enum { NEAR_EXPIRY_MS = 60000 };
    uint8_t room[256];
    Buffer value = BUFFER_OVER(room);
    buffer_put(&value, answer->content, 8);
    buffer_append(&value, (Slice){answer->section, answer->size});
    buffer_append(&value, buffer_slice(&answer->attached));
    save_answer_cell(engine, session, answer->cell, buffer_slice(&value));
    buffer_free(&value);
    // The store may drop the rest of the document first, and then this must expire too.
    if (engine->clock.now_ms + NEAR_EXPIRY_MS > session->expires_at_ms) {
        save_expiry(engine, session);
    }
}

void session_keep_answer(Engine *engine, Session *session, KeptAnswer *answer, int64_t floor) {
    REQUIRE(answer->sequence > session->last_sequence);
    answer->cell = forget_answers(engine, session, floor);
    set_cell_taken(session, answer->cell, true);
    if (answer->attached.size && session->claims.role != ROLE_PLAYER) {
        answer->transaction = engine->world->counters.transactions;
        uint8_t name[] = {'t', answer->cell};
        save_number(engine, session, SLICE_OF_ARRAY(name), answer->transaction);
    }
    // The newest answer is always kept, which is how `last_sequence` is saved.
    LIST_ADD(session->answers, *answer);
    session->last_sequence = answer->sequence;
    save_answer(engine, session, answer);
}

void session_replace_attached(Engine *engine, Session *session, size_t index, Slice attached) {
    KeptAnswer *answer = &session->answers.at[index];
    answer->attached.size = 0;
    buffer_append(&answer->attached, attached);
    save_answer(engine, session, answer);
}

bool session_is_sound(Slice key, Slice cells) {
    (void)key;
    Session session = {0};
    bool is_sound = session_read_saved(&session, cells);
    session_release(&session);
    return is_sound;
}
