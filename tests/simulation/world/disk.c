#include "disk.h"

#include "base/map.h"
#include "maintenance/audit.h"

enum { LONGEST_STALL_MS = 1500, APPENDED_BYTES_MAX = 4096 };

typedef struct {
    Buffer cells;
    size_t normal_size;
} Document;

struct Disk {
    World *world;
    Map documents;
    StoreJob *first;
    StoreJob *last;
    int64_t done_ms; // when the first job is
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

static void start_job(Disk *disk) {
    World *world = disk->world;
    bool stalls = one_in(&world->random, world->weather.stalled_job_odds);
    int64_t longest_ms = stalls ? LONGEST_STALL_MS : world->weather.longest_job_ms;
    disk->done_ms = world->now_ms + random_between(&world->random, 0, longest_ms);
    world->coverage->seen[SEEN_STALLED_DISK] += stalls;
}

void disk_submit(Disk *disk, StoreJob *job) {
    job->next = NULL;
    if (disk->first) {
        disk->last->next = job;
    } else {
        disk->first = job;
    }
    disk->last = job;
    if (disk->first == job) {
        start_job(disk);
    }
}

bool disk_is_idle(const Disk *disk) {
    return disk->first == NULL;
}

bool disk_is_due(const Disk *disk) {
    return disk->first && disk->done_ms <= disk->world->now_ms;
}

StoreJob *disk_take_job(Disk *disk) {
    StoreJob *job = disk->first;
    disk->first = job ? job->next : NULL;
    if (disk->first) {
        start_job(disk);
    }
    return job;
}

void disk_drop_jobs(Disk *disk) {
    for (StoreJob *next; disk->first; disk->first = next) {
        next = disk->first->next;
        store_job_destroy(disk->first);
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

void disk_run(Disk *disk, StoreJob *job) {
    if (job->kind == JOB_COMMIT) {
        commit(disk, job);
    } else if (job->kind == JOB_TASK) {
        job->work(job);
    } else if (job->kind == JOB_LOAD) {
        buffer_append(&job->cells, read_document(disk, buffer_slice(&job->input)));
    } else {
        MAP_EACH (entry, disk->documents) {
            job->visit(job, map_key(entry), normalize(map_value(entry)));
        }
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
