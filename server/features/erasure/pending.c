#include "erasure/pending.h"

#include "documents/commits.h"
#include "documents/world.h"
#include "erasure/sections.h"

enum {
    POLL_US = 1000000,
    AFTER_ERASURE_US = 200000, // between two reads, each of which gives all the notes
};

// A read of the notes, which sees each erasure that was saved before it began.
typedef struct {
    int64_t began_us;
    int64_t last_record; // by then
    Map names;           // that were erased here since the read before it
} NotesRead;

typedef struct {
    Erasures known;
    Erasures heard_of;
    int64_t heard_count;
    Buffer bag; // of the last move that was renamed
    bool has_read;
    NotesRead last_read; // that succeeded; without names
    Map unread_names;

    bool is_reading;
    NotesRead reading;
    bool is_reading_stale; // it may give a note that has been finished since
    bool has_just_failed;  // while the waiters are woken
    LIST(uint64_t) waiters;
} Pending;

static void release_pending(void *state) {
    Pending *pending = state;
    erasures_free(&pending->known);
    erasures_free(&pending->heard_of);
    buffer_free(&pending->bag);
    map_clear(&pending->unread_names, NULL);
    map_clear(&pending->reading.names, NULL);
    free(pending->waiters.at);
}

static const AttachmentType PENDING = {sizeof(Pending), release_pending};

static Pending *pending_of(Engine *engine) {
    return attachment_get(&engine->attachments, &PENDING);
}

const Erasures *pending_erasures(Engine *engine) {
    return &pending_of(engine)->known;
}

const Erasures *pending_heard_of(Engine *engine) {
    return &pending_of(engine)->heard_of;
}

int64_t pending_count_heard(Engine *engine) {
    return pending_of(engine)->heard_count;
}

void pending_hear_of(Engine *engine, const Erasure *erasure) {
    Pending *pending = pending_of(engine);
    erasures_add(&pending->heard_of, erasure);
    pending->heard_count++;
}

static size_t count_unread(const Pending *pending) {
    return map_count(&pending->unread_names) + map_count(&pending->reading.names);
}

int64_t pending_count(const Engine *engine) {
    const Pending *pending = attachment_find(&engine->attachments, &PENDING);
    return pending ? (int64_t)map_count(&pending->heard_of.by_key) : 0;
}

static void expect(Pending *pending, Slice name) {
    if (!map_get(&pending->unread_names, name)) {
        map_put(&pending->unread_names, name, pending);
    }
}

// Where all erasures are this engine's own, the last read holds until the next of them.
static bool knows_all(const Engine *engine, const Pending *pending) {
    return engine->settings.world == NULL && pending->has_read && count_unread(pending) == 0;
}

static int64_t last_known_record(const Engine *engine, const Pending *pending) {
    return knows_all(engine, pending) ? engine->world->counters.records
                                      : pending->last_read.last_record;
}

void pending_expect(Engine *engine, Slice name) {
    Pending *pending = pending_of(engine);
    pending->last_read.last_record = last_known_record(engine, pending);
    expect(pending, name);
}

static void keep_note(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && key_range_has(&job->range, key)) {
        bool is_sound = erasure_read(key, cells, &(Erasure){0});
        cell_put(is_sound ? &job->cells : &job->damage, (Cell){key, cells});
    }
}

static void take_notes(Engine *engine, Pending *pending, Slice notes) {
    Cell note;
    for (Reader reader = reader_of(notes); cell_next(&reader, &note);) {
        Erasure erasure;
        if (!map_get(&pending->known.by_key, note.name) &&
            erasure_read(note.name, note.value, &erasure)) {
            if (erasure.last[BY_RECORD_HEARD] == 0 &&
                !map_get(&pending->heard_of.by_key, note.name)) {
                erasure.last[BY_RECORD_HEARD] = engine->world->counters.records;
            }
            erasures_add(&pending->known, &erasure);
            pending_hear_of(engine, &erasure);
        }
    }
    pending->has_read = true;
    pending->last_read = (NotesRead){pending->reading.began_us, pending->reading.last_record};
}

static void wake_waiters(Engine *engine, Pending *pending) {
    uint64_t *tickets = pending->waiters.at;
    size_t count = pending->waiters.count;
    memset(&pending->waiters, 0, sizeof pending->waiters); // since some may wait again
    for (size_t i = 0; i < count; i++) {
        waiter_wake(engine, tickets[i]);
    }
    free(tickets);
}

static void finish_read(void *context, StoreJob *job) {
    Engine *engine = context;
    Pending *pending = pending_of(engine);
    if (job->failed) {
        engine_log(engine, LOG_ERROR, "cannot read the notes of erasures: %s", job->problem.text);
    }
    if (job->failed || pending->is_reading_stale) {
        MAP_EACH (entry, pending->reading.names) {
            expect(pending, map_key(entry));
        }
    } else {
        take_notes(engine, pending, buffer_slice(&job->cells));
    }
    map_clear(&pending->reading.names, NULL);
    pending->is_reading = false;
    pending->has_just_failed = job->failed;
    wake_waiters(engine, pending);
    pending->has_just_failed = false;
}

static void start_read(Engine *engine, Pending *pending) {
    pending->is_reading = true;
    pending->is_reading_stale = false;
    pending->reading =
        (NotesRead){engine->now.steady_us, engine->world->counters.records, pending->unread_names};
    pending->unread_names = (Map){0};
    StoreJob *job = NEW(StoreJob);
    // Without a limit, a SQLite store would read its whole journal.
    *job = (StoreJob){JOB_SCAN, .range.limit = INT32_MAX, .visit = keep_note};
    erasure_world_prefix(&job->range.prefix, engine->settings.world_number);
    commits_read(engine, job, finish_read);
}

// With the engine's first commit, so that the notes are there by the time that anyone has joined.
void pending_read_at_start(Engine *engine) {
    if (engine->state == ENGINE_STARTING) {
        start_read(engine, pending_of(engine));
    }
}

void pending_tick(Engine *engine) {
    Pending *pending = pending_of(engine);
    int64_t wait_us = count_unread(pending) ? AFTER_ERASURE_US : POLL_US;
    bool is_due = engine->now.steady_us - pending->reading.began_us >= wait_us;
    if (is_due && !pending->is_reading && !knows_all(engine, pending)) {
        start_read(engine, pending);
    }
}

WireMoved pending_rename_move(Engine *engine, WireMoved move, int64_t record) {
    Pending *pending = pending_of(engine);
    move_forget_parties(&pending->known, (Written){BY_RECORD, record}, &move);
    move_forget_bindings(&pending->heard_of, (Written){BY_RECORD, record}, &move, &pending->bag);
    return move;
}

static Reason await_read(Engine *engine, Pending *pending, Waiter *waiter) {
    if (pending->has_just_failed) {
        return REASON_LOAD_FAILED;
    }
    if (!pending->is_reading) {
        start_read(engine, pending);
    }
    LIST_ADD(pending->waiters, waiter_begin(engine, waiter));
    return STILL_WAITING;
}

bool pending_has_read(Engine *engine) {
    return pending_of(engine)->has_read;
}

Reason pending_await_first_read(Engine *engine, Waiter *waiter) {
    Pending *pending = pending_of(engine);
    return pending->has_read ? REASON_OK : await_read(engine, pending, waiter);
}

Reason pending_await_record(Engine *engine, Waiter *waiter, int64_t record) {
    Pending *pending = pending_of(engine);
    if (MIN_OF(record, engine->world->counters.records) <= last_known_record(engine, pending)) {
        return REASON_OK;
    }
    return await_read(engine, pending, waiter);
}

// Another world can erase a player only while this one does not hold them.
Reason pending_await_owner(Engine *engine, Waiter *waiter, const Owner *owner) {
    Pending *pending = pending_of(engine);
    Slice name = cached_name(&owner->cached);
    bool was_erased_here =
        map_get(&pending->unread_names, name) || map_get(&pending->reading.names, name);
    bool has_come_since =
        engine->settings.world && owner->cached.state_since_us > pending->last_read.began_us;
    if (owner_kind(owner) == OWNER_CHEST ||
        (pending->has_read && !was_erased_here && !has_come_since)) {
        return REASON_OK;
    }
    return await_read(engine, pending, waiter);
}

int64_t pending_last_foldable_record(Engine *engine) {
    const Pending *pending = pending_of(engine);
    int64_t last = last_known_record(engine, pending);
    MAP_EACH (entry, pending->known.by_key) {
        const Erasure *erasure = map_value(entry);
        if (erasure->last[BY_BALANCE]) {
            last = MIN_OF(last, erasure->last[BY_RECORD]);
        }
    }
    return last;
}

static Erasure *known_by_key(Engine *engine, Slice key) {
    Erasure *erasure = map_get(&pending_of(engine)->known.by_key, key);
    REQUIRE(erasure != NULL);
    return erasure;
}

void pending_note_balances_moved(Engine *engine, Slice key) {
    Erasure *erasure = known_by_key(engine, key);
    erasure->last[BY_BALANCE] = 0;
    erasure_put(commits_patches(engine), erasure);
}

void pending_leave_for_repair(Engine *engine, Slice key) {
    known_by_key(engine, key)->waits_for_repair = true;
}

void pending_finish(Engine *engine, Slice key) {
    Pending *pending = pending_of(engine);
    commits_erase(engine, key);
    erasures_remove(&pending->known, key);
    erasures_remove(&pending->heard_of, key);
    pending->is_reading_stale = true;
}
