#include "disk.h"

#include "base/map.h"
#include "maintenance/audit.h"

enum { LONGEST_STALL_MS = 1500, APPENDED_BYTES_MAX = 4096 };

typedef struct {
    Buffer cells;
    size_t normal_size;
} Document;

// Only its first job is under way.
typedef struct {
    StoreJob *first;
    StoreJob *last;
    int64_t run_ms; // when a read looks at the documents
    int64_t done_ms;
    bool has_run;
} Lane;

struct Disk {
    World *world;
    Map documents;
    Lane lanes[LANES];
};

Disk *disk_create(World *world) {
    Disk *disk = NEW(Disk);
    disk->world = world;
    return disk;
}

static void destroy_document(void *entry) {
    Document *document = entry;
    if (document) {
        buffer_free(&document->cells);
        free(document);
    }
}

void disk_destroy(Disk *disk) {
    disk_drop_jobs(disk);
    map_clear(&disk->documents, destroy_document);
    free(disk);
}

static void start_job(World *world, Lane *lane) {
    bool stalls = one_in(&world->random, world->weather.stalled_job_odds);
    int64_t longest_ms = stalls ? LONGEST_STALL_MS : world->weather.longest_job_ms;
    lane->done_ms = world->now_ms + random_between(&world->random, 0, longest_ms);
    lane->run_ms = random_between(&world->random, world->now_ms, lane->done_ms);
    lane->has_run = false;
    world->coverage->seen[SEEN_STALLED_DISK] += stalls;
}

void disk_submit(Disk *disk, StoreJob *job) {
    Lane *lane = &disk->lanes[job_lane(job->kind)];
    job->next = NULL;
    if (lane->first) {
        lane->last->next = job;
    } else {
        lane->first = job;
        start_job(disk->world, lane);
    }
    lane->last = job;
}

bool disk_is_idle(const Disk *disk) {
    return !disk->lanes[LANE_WRITING].first && !disk->lanes[LANE_LOADING].first &&
           !disk->lanes[LANE_SCANNING].first;
}

static bool is_reading(const Disk *disk, const Lane *lane) {
    return lane != &disk->lanes[LANE_WRITING] && lane->first;
}

static void run_read(Disk *disk, Lane *lane) {
    if (!lane->has_run) {
        lane->has_run = true;
        disk_run(disk, lane->first);
    }
}

static StoreJob *take_first(Disk *disk, Lane *lane) {
    StoreJob *job = lane->first;
    lane->first = job ? job->next : NULL;
    if (lane->first) {
        start_job(disk->world, lane);
    }
    return job;
}

// A read is run only when it returns, or when a later commit would change what it finds.
static void run_earlier_reads(Disk *disk, int64_t commit_ms) {
    for (Lane *lane = disk->lanes; lane < disk->lanes + LANES; lane++) {
        if (is_reading(disk, lane) && lane->run_ms <= commit_ms) {
            run_read(disk, lane);
            disk->world->coverage->seen[SEEN_READ_OVERTAKEN]++;
        }
    }
}

StoreJob *disk_take_due(Disk *disk) {
    Lane *due = NULL;
    for (Lane *lane = disk->lanes; lane < disk->lanes + LANES; lane++) {
        if (lane->first && lane->done_ms <= disk->world->now_ms &&
            (!due || lane->done_ms < due->done_ms ||
             (lane->done_ms == due->done_ms && one_in(&disk->world->random, 2)))) {
            due = lane;
        }
    }
    if (due == NULL) {
        return NULL;
    }
    if (is_reading(disk, due)) {
        run_read(disk, due);
        disk->world->coverage->seen[SEEN_READ_BESIDE_COMMIT] +=
            disk->lanes[LANE_WRITING].first != NULL;
    } else {
        run_earlier_reads(disk, due->done_ms);
    }
    return take_first(disk, due);
}

StoreJob *disk_take_commit(Disk *disk) {
    return take_first(disk, &disk->lanes[LANE_WRITING]);
}

void disk_drop_jobs(Disk *disk) {
    for (Lane *lane = disk->lanes; lane < disk->lanes + LANES; lane++) {
        for (StoreJob *next; lane->first; lane->first = next) {
            next = lane->first->next;
            store_job_destroy(lane->first);
        }
    }
}

static Slice normalize(Document *document) {
    if (document->cells.size != document->normal_size) {
        Buffer normal = {0};
        cells_normalize(&normal, buffer_slice(&document->cells));
        buffer_free(&document->cells);
        *document = (Document){normal, normal.size};
    }
    return buffer_slice(&document->cells);
}

static Slice read_document(void *context, Slice key) {
    Disk *disk = context;
    Document *document = map_get(&disk->documents, key);
    return document ? normalize(document) : (Slice){0};
}

static void apply(Disk *disk, Patch patch) {
    if (patch.erases) {
        destroy_document(map_remove(&disk->documents, patch.key));
    }
    if (patch.cells.size == 0) {
        return;
    }
    Document *document = map_get(&disk->documents, patch.key);
    if (document == NULL) {
        document = NEW(Document);
        map_put(&disk->documents, patch.key, document);
    }
    buffer_append(&document->cells, patch.cells);
    if (document->cells.size > document->normal_size + APPENDED_BYTES_MAX) {
        normalize(document);
    }
}

static void drop_expired(Disk *disk, int64_t clock_ms) {
    MAP_EACH (entry, disk->documents) {
        int64_t expiry_ms = cells_expiry(normalize(map_value(entry)));
        if (expiry_ms && expiry_ms < clock_ms) {
            destroy_document(map_remove(&disk->documents, map_key(entry)));
            disk->world->coverage->seen[SEEN_DROPPED_SESSION]++;
        }
    }
}

static void commit(Disk *disk, const StoreJob *job) {
    if (one_in(&disk->world->random, 200)) {
        drop_expired(disk, job->clock_ms);
    }
    Reader patches = reader_of(buffer_slice(&job->input));
    for (Patch patch; patch_next(&patches, &patch);) {
        apply(disk, patch);
    }
    CHECK("saved", !patches.failed, "a commit's patches are damaged");
    judge_synced(disk->world->judge, buffer_slice(&job->input));
}

// A store may give more than the range asks for, and need not.
static void scan(Disk *disk, StoreJob *job) {
    bool gives_all = one_in(&disk->world->random, 4);
    Buffer selected = {0};
    MAP_EACH (entry, disk->documents) {
        if (!gives_all && !key_range_has(&job->range, map_key(entry))) {
            continue;
        }
        Slice cells = normalize(map_value(entry));
        if (!gives_all && job->range.cell_limit) {
            selected.size = 0;
            key_range_select_cells(&job->range, cells, &selected);
            cells = buffer_slice(&selected);
        }
        job->visit(job, map_key(entry), cells);
    }
    buffer_free(&selected);
}

void disk_run(Disk *disk, StoreJob *job) {
    if (job->kind == JOB_COMMIT) {
        commit(disk, job);
    } else if (job->kind == JOB_TASK) {
        job->work(job);
    } else if (job->kind == JOB_LOAD) {
        buffer_append(&job->cells, read_document(disk, buffer_slice(&job->input)));
    } else {
        scan(disk, job);
    }
}

void disk_audit(Disk *disk) {
    judge_saves(disk->world->judge, read_document, disk);
}

typedef struct {
    Store store;
    Disk *disk;
} DiskAsStore;

static void run_at_once(Store *store, StoreJob *job) {
    disk_run(((DiskAsStore *)store)->disk, job);
}

void disk_audit_ledger(Disk *disk) {
    DiskAsStore store = {{run_at_once}, disk};
    Audit audit = {0};
    Problem problem = {0};
    CHECK("audit", audit_run(&store.store, &audit, &problem), "it cannot read a sound store");
    CHECK("audit", audit.differences == 0, "%s", buffer_text(&audit.report));
    disk->world->coverage->seen[SEEN_AUDITED_RECORD] += audit.records;
    buffer_free(&audit.report);
}
