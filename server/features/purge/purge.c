#include "purge/purge.h"

#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/world.h"
#include "erasure/pending.h"
#include "history/retention.h"
#include "mail/returns.h"
#include "purge/finding.h"
#include "transaction/spans.h"

enum {
    RETRY_MS = 1000,
    BLOCKED_WIPE_MS = 200,
    REST_MS_MAX = 15000,
    // Everybody waits for the commit that a step goes into.
    CLEANED_BYTES_AT_ONCE = 128 * 1024,
    NOTES_AT_ONCE = 512,
};

// The balances come first, since retention is held back until they have been moved.
static const Cleaner *const CLEANERS[] = {
    &MAILBOX_BALANCE_CLEANER, &PLAYER_BALANCE_CLEANER, &PAGE_CLEANER,  &EVENT_CLEANER,
    &SESSION_CLEANER,         &SET_ASIDE_CLEANER,      &CHEST_CLEANER, &KEY_CLEANER,
    &MAILBOX_CLEANER,         &PLAYER_CLEANER,
};

enum { BALANCE_CLEANERS = 2 };

typedef enum {
    SWEEP_NONE,
    SWEEP_BEGINNING,
    SWEEP_FINDING,
    SWEEP_CLEANING,
    SWEEP_NOTING_BALANCES,
    SWEEP_WIPING,
    SWEEP_ENDING,
} SweepStage;

// Times are on the world clock.
typedef struct {
    Engine *engine;
    SweepStage stage;
    Waiter waiter;
    bool is_waiting; // for the store; otherwise, for the time below
    int64_t rests_until_ms;
    int64_t began_ms;
    Search *search; // NULL while a scan has it
    bool has_met_damage;
    const MapEntry *next_note; // in a stage that goes through them

    // Of the kind of document at hand.
    size_t cleaner;
    Buffer next_first;
    bool has_more;
    bool has_passed_over; // one that could not be had, so it must be gone through again
    Buffer found;
    Slice unclean; // the rest of those
    Slice at_hand; // the first few of the rest, once they are prepared
} Sweep;

static void release_sweep(void *state) {
    Sweep *sweep = state;
    waiter_drop_scan(&sweep->waiter);
    if (sweep->search) {
        search_destroy(sweep->search);
    }
    buffer_free(&sweep->next_first);
    buffer_free(&sweep->found);
}

static const AttachmentType SWEEP = {sizeof(Sweep), release_sweep};

static void advance(void *context);

// A step that neither rests nor waits is followed by the next at once.
static void rest(Sweep *sweep, int64_t ms) {
    sweep->rests_until_ms = engine_steady_ms(sweep->engine) + ms;
}

static void do_nothing(StoreJob *job) {
    (void)job;
}

static void go_on(void *engine, StoreJob *job) {
    (void)job;
    advance(attachment_get(&((Engine *)engine)->attachments, &SWEEP));
}

static void await_commit(Sweep *sweep) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_TASK, .work = do_nothing};
    commits_read(sweep->engine, job, go_on);
    sweep->is_waiting = true;
}

// A mailbox's timer has its player's name, and only the world that erased them has cancelled it.
// A later player of that name may need it, so it is made to fire, and then goes unless they do.
static void hurry_timers_of_letters(const Sweep *sweep) {
    Engine *engine = sweep->engine;
    MAP_EACH (entry, *world_list(engine->world, &LETTER_RETURN.list)) {
        if (erasures_find(&sweep->search->erasures, map_key(entry), (Written){BY_GENERATION, 0})) {
            returns_look_by(engine, map_key(entry), engine->clock.now_ms);
        }
    }
}

// A round of retention that began before the notes were known may yet give a name a balance.
static void begin(Sweep *sweep) {
    sweep->is_waiting = retention_pause(sweep->engine, &sweep->waiter) == STILL_WAITING;
    if (!sweep->is_waiting) {
        spans_close(sweep->engine); // so that a span's terms stay as they are read
        retention_resume(sweep->engine);
        if (sweep->engine->settings.world) {
            hurry_timers_of_letters(sweep);
        }
        sweep->stage = SWEEP_FINDING;
    }
}

// One that was in memory has been saved again by now, but has not been looked at.
static void note_missed(Sweep *sweep, Slice key) {
    if (damage_is_known(sweep->engine, key)) {
        sweep->has_met_damage = true;
    } else {
        sweep->has_passed_over = true;
    }
}

static void note_damage(Sweep *sweep, const StoreJob *job) {
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&job->damage)); cell_next(&keys, &damaged);) {
        note_missed(sweep, damaged.name);
    }
}

static void find(Sweep *sweep) {
    StoreJob *scan = sweep->waiter.scan;
    if (scan == NULL) {
        sweep->search->cleaner = CLEANERS[sweep->cleaner];
        waiter_scan(sweep->engine, &sweep->waiter,
                    finding_create(sweep->search, buffer_slice(&sweep->next_first)));
        sweep->search = NULL;
        sweep->is_waiting = true;
        return;
    }
    sweep->search = scan->result;
    scan->result = NULL;
    if (scan->failed) {
        rest(sweep, RETRY_MS);
    } else {
        note_damage(sweep, scan);
        sweep->found.size = 0;
        sweep->has_more = finding_read(scan, &sweep->found, &sweep->next_first);
        sweep->unclean = buffer_slice(&sweep->found);
        sweep->stage = SWEEP_CLEANING;
    }
    waiter_drop_scan(&sweep->waiter);
}

static Slice first_few(Slice found, size_t most) {
    Reader reader = reader_of(found);
    uint64_t bytes = 0;
    for (Cell document; most-- && bytes < CLEANED_BYTES_AT_ONCE && cell_next(&reader, &document);) {
        bytes += reader_int(&(Reader){.rest = document.value}, document.value.size);
    }
    return (Slice){found.data, found.size - reader.rest.size};
}

static Reason clean_first_few(Sweep *sweep) {
    const Cleaner *cleaner = CLEANERS[sweep->cleaner];
    Cleaning cleaning = {sweep->engine, &sweep->search->erasures, sweep->search->world,
                         &sweep->waiter};
    if (sweep->at_hand.size == 0) {
        Slice few = first_few(sweep->unclean, cleaner->cleaned_at_once);
        Reason reason = cleaner->prepare ? cleaner->prepare(&cleaning, few) : REASON_OK;
        if (reason) {
            return reason;
        }
        sweep->at_hand = few;
        sweep->unclean = slice_from(sweep->unclean, few.size);
    }
    Reader keys = reader_of(sweep->at_hand);
    for (Cell key; cell_next(&keys, &key); sweep->at_hand = keys.rest) {
        Reason reason = cleaner->clean(&cleaning, key.name);
        if (reason == STILL_WAITING) {
            return reason;
        }
        if (reason) {
            note_missed(sweep, key.name);
        }
    }
    return REASON_OK;
}

// A node lets go of a document when it drops that, and until then the hold has the name.
static void drop_absent_owners(const Sweep *sweep) {
    MAP_EACH (entry, *cache_entries(sweep->engine)) {
        Cached *cached = map_value(entry);
        const Owner *owner = cached->pins == 0 ? owner_of(cached) : NULL;
        if (owner && owner->inventory == NULL &&
            erasures_find(&sweep->search->erasures, cached_name(cached),
                          (Written){BY_GENERATION, 0})) {
            cache_drop(sweep->engine, cached);
        }
    }
}

static void go_through_notes(Sweep *sweep, SweepStage stage) {
    sweep->stage = stage;
    sweep->next_note = sweep->search->erasures.by_key.entries;
}

static void end_kind(Sweep *sweep) {
    sweep->stage = SWEEP_FINDING;
    sweep->next_first.size = 0;
    if (sweep->has_passed_over) {
        sweep->has_passed_over = false;
        rest(sweep, RETRY_MS);
        return;
    }
    sweep->cleaner++;
    if (sweep->cleaner == BALANCE_CLEANERS) {
        go_through_notes(sweep, SWEEP_NOTING_BALANCES);
    } else if (sweep->cleaner == COUNT_OF(CLEANERS) && sweep->engine->settings.world) {
        go_through_notes(sweep, SWEEP_ENDING);
    } else if (sweep->cleaner == COUNT_OF(CLEANERS)) {
        sweep->stage = SWEEP_WIPING;
    }
}

static void clean(Sweep *sweep) {
    if (sweep->unclean.size == 0 && sweep->at_hand.size == 0) {
        if (sweep->has_more) {
            sweep->stage = SWEEP_FINDING;
        } else {
            end_kind(sweep);
        }
        return;
    }
    Reason reason = clean_first_few(sweep);
    if (reason == STILL_WAITING) {
        sweep->is_waiting = true;
        return;
    }
    waiter_drop_scan(&sweep->waiter);
    retention_resume(sweep->engine);
    if (reason) {
        rest(sweep, RETRY_MS);
    } else {
        await_commit(sweep);
    }
}

// Passes on the keys of the next few notes. Returns false if none were left.
static bool visit_some_notes(Sweep *sweep, void (*visit)(Engine *engine, Slice key)) {
    if (sweep->next_note == NULL) {
        return false;
    }
    for (int i = 0; i < NOTES_AT_ONCE && sweep->next_note; i++) {
        visit(sweep->engine, map_key(sweep->next_note));
        sweep->next_note = map_next(sweep->next_note);
    }
    await_commit(sweep);
    return true;
}

static void note_balances(Sweep *sweep) {
    if (!visit_some_notes(sweep, pending_note_balances_moved)) {
        sweep->stage = SWEEP_FINDING;
    }
}

static void finish_wiping(void *context, StoreJob *job) {
    Engine *engine = context;
    Sweep *sweep = attachment_get(&engine->attachments, &SWEEP);
    sweep->has_met_damage |= job->damage.size > 0;
    if (job->failed) {
        engine_log(engine, LOG_ERROR, "cannot overwrite what was erased: %s", job->problem.text);
        rest(sweep, RETRY_MS);
    } else if (job->total == WIPE_BLOCKED) {
        rest(sweep, BLOCKED_WIPE_MS);
    } else if (job->total == WIPE_DONE) {
        go_through_notes(sweep, SWEEP_ENDING);
    }
    advance(sweep);
}

static void wipe(Sweep *sweep) {
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_WIPE;
    commits_read(sweep->engine, job, finish_wiping);
    sweep->is_waiting = true;
}

// The rest keeps a world in which players are erased all day from sweeping all day.
static void end(Sweep *sweep) {
    Engine *engine = sweep->engine;
    if (sweep->next_note == sweep->search->erasures.by_key.entries) {
        drop_absent_owners(sweep);
    }
    if (visit_some_notes(sweep,
                         sweep->has_met_damage ? pending_leave_for_repair : pending_finish)) {
        return;
    }
    int64_t took_ms = engine_steady_ms(engine) - sweep->began_ms;
    size_t count = map_count(&sweep->search->erasures.by_key);
    if (sweep->has_met_damage) {
        engine_log(engine, LOG_WARNING,
                   "the clean-up after %zu erasures cannot end before `cofferd repair`, since what "
                   "is damaged may have their names",
                   count);
    } else {
        engine_log(engine, LOG_INFO, "cleaned up after %zu erasure%s, in %.1f s", count,
                   count == 1 ? "" : "s", (double)took_ms / 1000);
    }
    release_sweep(sweep);
    *sweep = (Sweep){engine};
    rest(sweep, MIN_OF(took_ms, REST_MS_MAX));
}

static bool may_step(const Sweep *sweep) {
    return !sweep->is_waiting && sweep->engine->state == ENGINE_SERVING &&
           engine_steady_ms(sweep->engine) >= sweep->rests_until_ms;
}

static void advance(void *context) {
    static void (*const STEPS[])(Sweep *) = {
        [SWEEP_BEGINNING] = begin, [SWEEP_FINDING] = find,
        [SWEEP_CLEANING] = clean,  [SWEEP_NOTING_BALANCES] = note_balances,
        [SWEEP_WIPING] = wipe,     [SWEEP_ENDING] = end,
    };
    Sweep *sweep = context;
    sweep->is_waiting = false;
    while (sweep->stage != SWEEP_NONE && may_step(sweep)) {
        STEPS[sweep->stage](sweep);
    }
}

static bool is_any_due(Engine *engine) {
    MAP_EACH (entry, pending_erasures(engine)->by_key) {
        const Erasure *erasure = map_value(entry);
        if (!erasure->waits_for_repair || damage_count(engine) == 0) {
            return true;
        }
    }
    return false;
}

static void start_sweep(Engine *engine, Sweep *sweep) {
    Search *search = NEW(Search);
    *search = (Search){.world = engine->settings.world_number, .features = engine->features};
    MAP_EACH (entry, pending_erasures(engine)->by_key) {
        erasures_add(&search->erasures, map_value(entry));
    }
    *sweep = (Sweep){engine,
                     SWEEP_BEGINNING,
                     {sweep, advance},
                     .began_ms = engine_steady_ms(engine),
                     .search = search};
}

static void tick(Engine *engine) {
    Sweep *sweep = attachment_get(&engine->attachments, &SWEEP);
    sweep->engine = engine;
    if (!may_step(sweep)) {
        return;
    }
    if (sweep->stage == SWEEP_NONE && is_any_due(engine)) {
        start_sweep(engine, sweep);
    }
    advance(sweep);
}

const Feature PURGE_FEATURE = {.tick = tick};
