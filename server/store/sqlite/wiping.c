#include "sqlite/wiping.h"

#include "clock/clock.h"
#include "sqlite/reading.h"
#include "sqlite/unused_bytes.h"

enum {
    READERS_WAIT_MS = 10, // in one slice
    // The journal grows while the images are still, so a wipe that a reader holds up starts again.
    STILL_AND_BLOCKED_MS_MAX = 5000,
};

// Old bytes travel with a page that is split, freed or used again. So from the second stage to the
// fifth, no page is freed and only the journal takes any. It comes after the free pages, since it
// may have taken some before they were wiped.
typedef enum {
    STAGE_FOLDING, // the journal's earlier rows into the images
    STAGE_CHECKPOINT,
    STAGE_IMAGES,
    STAGE_FREE_PAGES,
    STAGE_JOURNAL,
    STAGE_LOG,
    STAGE_DONE,
} WipingStage;

struct Wiping {
    WipingStage stage;
    int64_t last_commit; // before the wipe
    int64_t unblocked_at_ms;
    Wiper wiper;
};

bool wiping_needs_still_images(const SqliteStore *store) {
    return store->wiping && store->wiping->stage > STAGE_FOLDING &&
           store->wiping->stage < STAGE_LOG;
}

void wiping_end(SqliteStore *store) {
    if (store->wiping) {
        wiper_free(&store->wiping->wiper);
        free(store->wiping);
        store->wiping = NULL;
    }
}

// Copies the whole log into the file. A reader of an earlier state prevents that, and the job then
// says that it is blocked.
static bool checkpoint(const SqliteStore *store, int mode, StoreJob *job) {
    sqlite3_busy_timeout(store->db, READERS_WAIT_MS);
    int code = sqlite3_wal_checkpoint_v2(store->db, "main", mode, NULL, NULL);
    bool is_well =
        code == SQLITE_OK || code == SQLITE_BUSY || database_fail(store->db, &job->problem);
    sqlite3_busy_timeout(store->db, BUSY_MS);
    if (code == SQLITE_BUSY) {
        job->total = WIPE_BLOCKED;
    }
    return is_well;
}

static bool wipe_pages(Wiping *wiping, StoreJob *job, bool *is_finished) {
    Wiper *wiper = &wiping->wiper;
    wiper_begin_slice(wiper);
    if (wiping->stage == STAGE_FREE_PAGES) {
        *is_finished = wiper_wipe_free_pages(wiper);
    } else {
        *is_finished = wiper_wipe_trees(wiper, wiping->stage == STAGE_JOURNAL);
    }
    if (wiper->has_met_damage) {
        reading_report_damage(job, slice_of(STRUCTURE_KEY), &(Image){0});
    }
    return wiper_end_slice(wiper, &job->problem);
}

static bool run_stage(SqliteStore *store, StoreJob *job, bool *is_finished) {
    Wiping *wiping = store->wiping;
    switch (wiping->stage) {
    case STAGE_FOLDING: {
        bool is_folded = sqlite_store_fold_some(store, job, wiping->last_commit);
        *is_finished = store->first_commit > wiping->last_commit;
        return is_folded;
    }
    case STAGE_IMAGES:
        return wipe_pages(wiping, job, is_finished);
    case STAGE_FREE_PAGES:
    case STAGE_JOURNAL:
        return checkpoint(store, SQLITE_CHECKPOINT_FULL, job) &&
               (job->total == WIPE_BLOCKED || wipe_pages(wiping, job, is_finished));
    default: {
        int mode = wiping->stage == STAGE_LOG ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_FULL;
        bool is_well = checkpoint(store, mode, job);
        *is_finished = job->total != WIPE_BLOCKED;
        return is_well;
    }
    }
}

static bool begin_next_stage(Wiping *wiping, Problem *problem) {
    wiping->stage++;
    if (wiping->stage == STAGE_IMAGES) {
        return wiper_add_table(&wiping->wiper, "document", problem);
    }
    return wiping->stage != STAGE_JOURNAL || wiper_add_table(&wiping->wiper, "journal", problem);
}

bool wiping_run_slice(SqliteStore *store, StoreJob *job) {
    if (store->wiping == NULL) {
        store->wiping = NEW(Wiping);
        *store->wiping = (Wiping){.last_commit = store->last_commit, .wiper.db = store->db};
    }
    Wiping *wiping = store->wiping;
    job->total = WIPE_UNFINISHED;
    bool is_finished = false;
    bool is_well = run_stage(store, job, &is_finished) &&
                   (!is_finished || begin_next_stage(wiping, &job->problem));
    if (job->total != WIPE_BLOCKED) {
        wiping->unblocked_at_ms = steady_ms();
    }
    if (wiping->stage == STAGE_DONE) {
        job->total = WIPE_DONE;
    }
    bool has_waited_too_long = wiping_needs_still_images(store) &&
                               steady_ms() - wiping->unblocked_at_ms > STILL_AND_BLOCKED_MS_MAX;
    if (!is_well || wiping->stage == STAGE_DONE || has_waited_too_long) {
        wiping_end(store);
    }
    return is_well;
}
