#include "database.h"

#include "base/hash.h"
#include "base/map.h"
#include "books.h"
#include "custody.h"

enum { LEASE_MS = 10000, NODES_LEASE_MS = 9000, KEEP_UP_MS = 1000, SHARED = WORLDS };

typedef struct {
    int64_t fence;
    int64_t lease_ends_ms;
    int node;
    bool is_connected;
    bool fails_commit;
} World;

typedef struct {
    int world;
    int64_t fence;
} Holder;

// A node's place in the queue for a hold.
typedef struct {
    Holder who;
    Note want; // NOTE_NONE if it has no place
    int64_t turn;
    bool is_declined;
} Asker;

typedef struct {
    Holder holder;
    Note want; // the strongest in the queue
    Asker askers[WORLDS];
    Buffer mail_note;
} Hold;

typedef struct {
    Map documents[WORLDS + 1]; // each is all its patches' cells, normalized when read
    Map holds;
    World worlds[WORLDS];
    int64_t turns; // that askers have been given
    int64_t away_until_ms;
    int64_t clock_ms; // the greatest that a node has reported
} Database;

static Database database;

static Map *documents_for(const Tenure *tenure, Slice key) {
    return &database.documents[key_is_shared(key) ? SHARED : tenure->world];
}

static void destroy_document(void *document) {
    buffer_free(document);
    free(document);
}

static void destroy_hold(void *hold) {
    buffer_free(&((Hold *)hold)->mail_note);
    free(hold);
}

static bool is_held_by(const Hold *hold, const Tenure *tenure) {
    return hold->holder.world == tenure->world && hold->holder.fence == tenure->fence;
}

static void fence_off(int world) {
    trace("store: %s is fenced off", WORLD_NAMES[world]);
    database.worlds[world].fence++;
    database.worlds[world].lease_ends_ms = 0;
    database.worlds[world].is_connected = false;
}

static bool is_connected(const Tenure *tenure) {
    const World *world = &database.worlds[tenure->world];
    return world->fence == tenure->fence && world->is_connected;
}

bool database_has_leased(const Tenure *tenure) {
    return is_connected(tenure) && database.worlds[tenure->world].lease_ends_ms > run.now_ms;
}

static bool renew(const Tenure *tenure, StoreJob *job) {
    if (!database_has_leased(tenure)) {
        return false;
    }
    database.worlds[tenure->world].lease_ends_ms = run.now_ms + LEASE_MS;
    job->lease_ends_ms = tenure->origin_ms + run.now_ms + NODES_LEASE_MS;
    return true;
}

static bool take_lease(Tenure *tenure, StoreJob *job) {
    World *world = &database.worlds[tenure->world];
    if (world->lease_ends_ms > run.now_ms && (world->node != tenure->node || world->is_connected)) {
        return false;
    }
    fence_off(tenure->world);
    tenure->fence = world->fence;
    world->node = tenure->node;
    world->is_connected = true;
    world->lease_ends_ms = run.now_ms + LEASE_MS;
    job->total = tenure->world + 1;
    job->clock_ms = database.clock_ms;
    custody_leased(tenure);
    return renew(tenure, job);
}

static void join_queue(Hold *hold, Holder me, StoreJob *job) {
    Asker *mine = &hold->askers[me.world];
    Asker known = mine->who.fence == me.fence ? *mine : (Asker){0};
    if (known.is_declined && job->want < NOTE_DEMANDED) {
        job->is_declined = job->want == NOTE_ASKED;
        *mine = (Asker){0};
    } else if (job->want > known.want) {
        hold->want = MAX_OF(hold->want, job->want);
        *mine = (Asker){me, job->want, ++database.turns};
    }
}

// The longest-standing demand, or else ask. NULL if there is neither.
static Asker *first_in_queue(Hold *hold) {
    Asker *first = NULL;
    for (Asker *each = hold->askers; each < hold->askers + WORLDS; each++) {
        bool waits = each->want && !each->is_declined &&
                     each->who.fence == database.worlds[each->who.world].fence;
        if (waits && (!first || each->want > first->want ||
                      (each->want == first->want && each->turn < first->turn))) {
            first = each;
        }
    }
    return first;
}

static void let_go(Slice key, Hold *hold) {
    Asker *heir = hold->want ? first_in_queue(hold) : NULL;
    if (heir == NULL) {
        destroy_hold(map_remove(&database.holds, key));
        return;
    }
    hold->holder = heir->who;
    *heir = (Asker){0};
    const Asker *next = first_in_queue(hold);
    hold->want = next ? next->want : NOTE_NONE;
    totals.reached[CASE_STILL_QUEUED] += next != NULL;
}

static void decline(Hold *hold) {
    hold->want = NOTE_NONE;
    for (Asker *each = hold->askers; each < hold->askers + WORLDS; each++) {
        each->is_declined = each->want != NOTE_NONE;
    }
}

static void claim(const Tenure *tenure, Slice key, StoreJob *job) {
    Holder me = {tenure->world, tenure->fence};
    Hold *hold = map_get(&database.holds, key);
    if (hold == NULL) {
        hold = NEW(Hold);
        hold->holder = me;
        map_put(&database.holds, key, hold);
    }
    if (is_held_by(hold, tenure)) {
        return;
    }
    const World *theirs = &database.worlds[hold->holder.world];
    if (theirs->fence == hold->holder.fence && theirs->lease_ends_ms <= run.now_ms) {
        fence_off(hold->holder.world);
    }
    if (theirs->fence != hold->holder.fence || (run.canary == CANARY_TWO_HOLDERS && one_in(20))) {
        buffer_free(&hold->mail_note);
        *hold = (Hold){me};
        return;
    }
    buffer_append(&job->held_by, slice_of(WORLD_NAMES[hold->holder.world]));
    join_queue(hold, me, job);
}

static void load(const Tenure *tenure, StoreJob *job) {
    Slice key = buffer_slice(&job->input);
    if (key_is_shared(key)) {
        claim(tenure, key, job);
        trace("store: %s loads %.*s, wants %d, held by '%.*s'%s", WORLD_NAMES[tenure->world],
              SLICE_ARGS(key), job->want, SLICE_ARGS(buffer_slice(&job->held_by)),
              job->is_declined ? ", declined" : "");
        custody_loaded(tenure, job);
    }
    const Buffer *document = map_get(documents_for(tenure, key), key);
    if (document) {
        cells_normalize(&job->cells, buffer_slice(document));
    }
}

static void apply_patch(const Tenure *tenure, Patch patch) {
    Map *documents = documents_for(tenure, patch.key);
    Buffer *document = map_get(documents, patch.key);
    if (document == NULL) {
        document = NEW(Buffer);
        map_put(documents, patch.key, document);
    }
    document->size = patch.erases ? 0 : document->size;
    buffer_append(document, patch.cells);
}

static void apply_note(const Tenure *tenure, Cell note) {
    Hold *hold = map_get(&database.holds, note.name);
    Note kind = note.value.data[0];
    trace("store: %s notes %d on %.*s", WORLD_NAMES[tenure->world], kind, SLICE_ARGS(note.name));
    if (hold == NULL) {
        return;
    }
    if (kind == NOTE_NOTICE && hold->holder.world != tenure->world &&
        run.canary != CANARY_LOST_MAIL_NOTE) {
        hold->mail_note.size = 0;
        buffer_append(&hold->mail_note, note.value);
    } else if (kind == NOTE_LET_GO && is_held_by(hold, tenure)) {
        let_go(note.name, hold);
    } else if (kind == NOTE_DECLINED && is_held_by(hold, tenure) && hold->want == NOTE_ASKED) {
        decline(hold);
    }
}

static void save(const Tenure *tenure, const StoreJob *job) {
    Slice input = buffer_slice(&job->input);
    run.fingerprint = run.fingerprint * 31 + slice_hash(input) + (uint64_t)run.now_ms;
    custody_saving(tenure, job);
    books_saving(tenure->world, input);
    Reader patches = reader_of(input);
    for (Patch patch; patch_next(&patches, &patch);) {
        apply_patch(tenure, patch);
    }
    Reader notes = reader_of(buffer_slice(&job->notes));
    for (Cell note; cell_next(&notes, &note);) {
        apply_note(tenure, note);
    }
    REQUIRE(!patches.failed && !notes.failed);
}

static bool commit(const Tenure *tenure, StoreJob *job) {
    World *world = &database.worlds[tenure->world];
    bool skips_fence = run.canary == CANARY_NO_FENCE && world->lease_ends_ms > run.now_ms &&
                       world->fence != tenure->fence;
    if (!renew(tenure, job) && !skips_fence) {
        totals.reached[CASE_FENCED_COMMIT] += world->fence != tenure->fence;
        return false;
    }
    bool fails = world->fails_commit && job->input.size;
    bool is_saved = fails ? one_in(2) : run.canary != CANARY_LOST_COMMIT || !one_in(200);
    if (is_saved) {
        save(tenure, job);
    }
    if (fails) {
        trace("store: a commit of %s fails, saved: %d", WORLD_NAMES[tenure->world], is_saved);
        reach(is_saved ? CASE_FAILED_SAVED : CASE_FAILED_UNSAVED);
        run.struck_ms = run.now_ms;
        world->fails_commit = world->is_connected = false;
    }
    return !fails;
}

static void share_clock(StoreJob *job) {
    database.clock_ms = MAX_OF(database.clock_ms, job->clock_ms);
    if (run.canary == CANARY_FAST_CLOCK) {
        database.clock_ms += KEEP_UP_MS;
    }
    totals.reached[CASE_CLOCK_CAUGHT_UP] += database.clock_ms > job->clock_ms;
    job->clock_ms = database.clock_ms;
}

static bool poll_notes(Tenure *tenure, StoreJob *job) {
    if (run.now_ms - tenure->kept_up_ms >= KEEP_UP_MS) {
        tenure->kept_up_ms = run.now_ms;
        if (!renew(tenure, job)) {
            return false;
        }
    }
    share_clock(job);
    MAP_EACH (entry, database.holds) {
        Hold *hold = map_value(entry);
        uint8_t want[] = {(uint8_t)hold->want};
        if (is_held_by(hold, tenure) && hold->want &&
            (run.canary != CANARY_SLOW_POLL || one_in(3))) {
            cell_put(&job->cells, (Cell){map_key(entry), SLICE_OF_ARRAY(want)});
        }
        if (is_held_by(hold, tenure) && hold->mail_note.size) {
            cell_put(&job->cells, (Cell){map_key(entry), buffer_slice(&hold->mail_note)});
            hold->mail_note.size = 0;
        }
    }
    return true;
}

static void scan(int own_world, StoreJob *job) {
    for (int world = 0; world <= SHARED; world++) {
        job->world = world == SHARED ? NULL : WORLD_NAMES[world];
        MAP_EACH (entry, database.documents[world]) {
            Buffer cells = {0};
            if ((job->range.is_everywhere || world == own_world || world == SHARED) &&
                key_range_has(&job->range, map_key(entry))) {
                cells_normalize(&cells, buffer_slice(map_value(entry)));
            }
            if (cells.size) {
                job->visit(job, map_key(entry), buffer_slice(&cells));
            }
            buffer_free(&cells);
        }
    }
}

static bool try_job(Tenure *tenure, StoreJob *job) {
    if (database_is_away()) {
        reach(CASE_STORE_AWAY);
        return false;
    }
    if (job->kind == JOB_OPEN || job->kind == JOB_COMMIT) {
        return job->kind == JOB_OPEN ? take_lease(tenure, job) : commit(tenure, job);
    }
    if (!is_connected(tenure)) {
        return false;
    }
    if (job->kind == JOB_LOAD) {
        load(tenure, job);
    } else if (job->kind == JOB_SCAN) {
        scan(tenure->world, job);
    }
    return job->kind != JOB_POLL || poll_notes(tenure, job);
}

void database_run(Tenure *tenure, StoreJob *job) {
    tenure->is_broken = job->failed = tenure->is_broken || !try_job(tenure, job);
    if (job->failed) {
        fail(&job->problem, "the connection or the lease is lost");
    }
}

void database_hang_up(const Tenure *tenure, bool orderly) {
    if (is_connected(tenure) && orderly) {
        fence_off(tenure->world);
    } else if (is_connected(tenure)) {
        database.worlds[tenure->world].is_connected = false;
    }
}

void database_go_away(int64_t for_ms) {
    database.away_until_ms = run.now_ms + for_ms;
    for (int world = 0; world < WORLDS; world++) {
        database.worlds[world].is_connected = false;
    }
}

bool database_is_away(void) {
    return run.now_ms < database.away_until_ms;
}

void database_fail_commit(int world) {
    database.worlds[world].fails_commit = true;
}

void database_stop_failing(void) {
    for (int world = 0; world < WORLDS; world++) {
        database.worlds[world].fails_commit = false;
    }
}

static void inspect(Store *store, StoreJob *job) {
    (void)store;
    scan(SHARED, job);
}

Store *database_inspect(void) {
    static Store store = {inspect};
    return &store;
}

void database_free(void) {
    for (int world = 0; world <= SHARED; world++) {
        map_clear(&database.documents[world], destroy_document);
    }
    map_clear(&database.holds, destroy_hold);
    database = (Database){0};
}
