#include "documents/holds.h"

#include "base/hash.h"
#include "documents/commits.h"
#include "documents/names.h"
#include "documents/owner.h"
#include "documents/world_clock.h"

enum {
    POLL_US = 100000,
    TENURE_US = 200000,  // so that a request which needs two documents gets to have both
    DRAIN_US = 400000,   // for which a player's waiting requests may put off a hand-over
    ASKING_US = 1000000, // after which a node that says nothing has declined
};

typedef struct {
    Note want;
    int64_t since_us;
} Wanted;

typedef struct {
    Cached *cached;
    Note want;
} Contest;

typedef struct {
    bool is_polling;
    int64_t poll_at_us;
    Map wanted;              // by key: what other nodes want of this one
    LIST(Contest) contested; // what this one wants of others, to load again at the next tick
    Slice refusing_world;
} Holds;

static void release_holds(void *state) {
    Holds *holds = state;
    map_clear(&holds->wanted, free);
    free(holds->contested.at);
}

static const AttachmentType HOLDS = {sizeof(Holds), release_holds};

static Holds *holds_of(Engine *engine) {
    return attachment_get(&engine->attachments, &HOLDS);
}

// A player may be in use where they are, so they are only asked for, unless the waiter insists.
static Note want_of_one(const Waiter *waiter, Cached *cached, Slice preview) {
    const Owner *owner = owner_of(cached);
    if (owner == NULL || owner_kind(owner) != OWNER_PLAYER) {
        return NOTE_DEMANDED;
    }
    return waiter->want_player ? waiter->want_player(waiter->context, preview) : NOTE_ASKED;
}

static Note want_of_all(const Engine *engine, Cached *cached, Slice preview) {
    _Static_assert(NOTE_NONE < NOTE_ASKED && NOTE_ASKED < NOTE_DEMANDED, "the strongest counts");
    Note strongest =
        cached->is_insisted_on ? want_of_one(&(Waiter){0}, cached, preview) : NOTE_NONE;
    LIST_EACH (i, cached->waiters) {
        const Waiter *waiter = waiter_find(engine, cached->waiters.at[i]);
        Note want = waiter ? want_of_one(waiter, cached, preview) : NOTE_NONE;
        strongest = MAX_OF(strongest, want);
    }
    return strongest;
}

void holds_contest(Engine *engine, Cached *cached, const StoreJob *job) {
    Holds *holds = holds_of(engine);
    Note want = want_of_all(engine, cached, buffer_slice(&job->cells));
    // While it passes from node to node, this one is moving up in the queue.
    uint64_t holder_hash = slice_hash(buffer_slice(&job->held_by));
    if (cached->holder_hash && cached->holder_hash != holder_hash) {
        cached->state_since_us = engine->now.steady_us;
    }
    cached->holder_hash = holder_hash;
    bool is_declined =
        job->is_declined || engine->now.steady_us - cached->state_since_us > ASKING_US;
    if (want == NOTE_NONE || (want == NOTE_ASKED && is_declined && job->want == NOTE_ASKED)) {
        holds->refusing_world = buffer_slice(&job->held_by);
        cache_finish_load(engine, cached, CACHED_ELSEWHERE);
        holds->refusing_world = (Slice){0};
    } else if (want != job->want) {
        cache_load(engine, cached, want);
    } else {
        LIST_ADD(holds->contested, (Contest){cached, want});
    }
}

Slice holds_refusing_world(const Engine *engine) {
    const Holds *holds = attachment_find(&engine->attachments, &HOLDS);
    return holds ? holds->refusing_world : (Slice){0};
}

void holds_send_notice(Engine *engine, Slice player, Slice text) {
    REQUIRE(text.size == 0 || is_name(text));
    Buffer key = {0};
    owner_key(&key, player_named(player));
    commits_leave_note(engine, buffer_slice(&key), NOTE_NOTICE, text);
    buffer_free(&key);
}

static void take_notice(Engine *engine, Slice key, Slice text) {
    OwnerName player;
    if (owner_of_key(key, &player) && (text.size == 0 || is_name(text))) {
        FEATURES_CALL(engine, notice_arrived, engine, player.name, text);
    }
}

static void take_notes(Engine *engine, Slice notes) {
    Holds *holds = holds_of(engine);
    Map before = holds->wanted;
    holds->wanted = (Map){0};
    Cell note;
    for (Reader reader = reader_of(notes); cell_next(&reader, &note) && note.value.size;) {
        if (note.value.data[0] == NOTE_NOTICE) {
            take_notice(engine, note.name, slice_from(note.value, 1));
            continue;
        }
        const Wanted *known = map_get(&before, note.name);
        Wanted *wanted = NEW(Wanted);
        *wanted = (Wanted){note.value.data[0], known ? known->since_us : engine->now.steady_us};
        map_put(&holds->wanted, note.name, wanted);
    }
    map_clear(&before, free);
}

static void finish_poll(void *context, StoreJob *job) {
    Engine *engine = context;
    if (job->failed) {
        engine_log(engine, LOG_ERROR, "cannot keep the world's lease: %s", job->problem.text);
        engine->state = ENGINE_FAILED;
        return;
    }
    holds_of(engine)->is_polling = false;
    world_clock_catch_up(engine, job->clock_ms);
    take_notes(engine, buffer_slice(&job->cells));
}

void holds_tick(Engine *engine) {
    Holds *holds = holds_of(engine);
    LIST_EACH (i, holds->contested) {
        cache_load(engine, holds->contested.at[i].cached, holds->contested.at[i].want);
    }
    holds->contested.count = 0;
    if (engine->settings.world && !holds->is_polling &&
        engine->now.steady_us >= holds->poll_at_us) {
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_POLL;
        commits_read(engine, job, finish_poll);
        holds->is_polling = true;
        holds->poll_at_us = engine->now.steady_us + POLL_US;
    }
}

static bool has_had_its_tenure(const Engine *engine, const Cached *cached) {
    return cached->state == CACHED_READY &&
           engine->now.steady_us - cached->state_since_us >= TENURE_US;
}

static OwnerUse use_of(const Engine *engine, const Owner *owner) {
    OwnerUse most = OWNER_UNUSED;
    FEATURES_EACH (feature, FEATURES_WITH(engine, owner_use)) {
        OwnerUse use = (*feature)->owner_use(owner);
        most = MAX_OF(most, use);
    }
    return most;
}

// Returns false if the ask is declined.
static bool give_way(Engine *engine, Owner *owner, const Wanted *wanted) {
    OwnerUse use = use_of(engine, owner);
    if (use != OWNER_UNUSED && wanted->want == NOTE_ASKED) {
        commits_leave_note(engine, cached_key(&owner->cached), NOTE_DECLINED, (Slice){0});
        return false;
    }
    bool is_draining =
        use == OWNER_HAS_WORK_WAITING && engine->now.steady_us - wanted->since_us < DRAIN_US;
    if (has_had_its_tenure(engine, &owner->cached) && !is_draining) {
        FEATURES_CALL(engine, owner_leaving, engine, owner, REASON_HELD_ELSEWHERE);
    }
    return true;
}

void holds_give_way(Engine *engine) {
    Holds *holds = holds_of(engine);
    MAP_EACH (entry, holds->wanted) {
        Cached *cached = cache_find_by_key(engine, map_key(entry));
        Owner *owner = cached ? owner_of(cached) : NULL;
        if (owner && !give_way(engine, owner, map_value(entry))) {
            free(map_remove(&holds->wanted, map_key(entry)));
        }
    }
}

// Two nodes that each need an owner and the record of its name could swap the two for ever. So the
// one with the owner keeps it until the record comes. Nobody keeps a record in this way.
static bool awaits_name_record(const Engine *engine, Cached *cached) {
    const Owner *owner = owner_of(cached);
    return owner && names_are_loading(engine, cached_name(cached));
}

void holds_let_go(Engine *engine) {
    Holds *holds = holds_of(engine);
    MAP_EACH (entry, holds->wanted) {
        Cached *cached = cache_find_by_key(engine, map_key(entry));
        if (cached == NULL) {
            commits_leave_note(engine, map_key(entry), NOTE_LET_GO, (Slice){0});
        } else if (cached->pins == 0 && has_had_its_tenure(engine, cached) &&
                   !awaits_name_record(engine, cached)) {
            cache_drop(engine, cached);
        } else {
            continue;
        }
        free(map_remove(&holds->wanted, map_key(entry)));
    }
}
