#include "maintenance/edit.h"

#include "base/alloc.h"
#include "clock/clock.h"

#include <inttypes.h>

enum { PROGRESS_INTERVAL_MS = 2000, COMMIT_BYTES = 256 * 1024 };

void edit_say(const Edit *edit, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    edit->reporter.say(edit->reporter.context, buffer_text(&line));
    buffer_free(&line);
}

void edit_show_progress(Edit *edit) {
    if (edit->progress_shown_ms == 0) {
        edit->progress_shown_ms = steady_ms();
    } else if (steady_ms() - edit->progress_shown_ms >= PROGRESS_INTERVAL_MS) {
        edit->progress_shown_ms = steady_ms();
        edit_say(edit, "still at work: %" PRId64 " documents read, %" PRId64 " changed",
                 edit->documents_read, edit->documents_changed);
    }
}

int64_t document_world(Slice key, int64_t world_of_store) {
    return key_is_shared(key) ? 0 : MAX_OF(world_of_store, 1);
}

static void run_job(Edit *edit, StoreJob *job) {
    if (edit->has_failed) {
        return;
    }
    edit->store->run(edit->store, job);
    if (job->failed) {
        edit->has_failed = true;
        *edit->problem = job->problem;
    }
}

typedef struct {
    StoreJob job;
    Edit *edit;
    DocumentVisitor *visit;
    void *context;
} Scan;

static void visit_sound(StoreJob *job, Slice key, Slice cells) {
    Scan *scan = (Scan *)job;
    if (cells.size && key_range_has(&job->range, key)) {
        scan->visit(scan->context, &(Document){document_world(key, job->world_number), key, cells});
    }
    scan->edit->documents_read++;
    edit_show_progress(scan->edit);
}

void edit_scan(Edit *edit, const char *prefix, DocumentVisitor *visit, void *context) {
    Scan scan = {
        {JOB_SCAN, .range.is_everywhere = true, .visit = visit_sound}, edit, visit, context};
    buffer_append(&scan.job.range.prefix, slice_of(prefix));
    run_job(edit, &scan.job);
    // Only a store with one world can tell that a document is damaged.
    Cell damaged;
    for (Reader found = reader_of(buffer_slice(&scan.job.damage)); cell_next(&found, &damaged);) {
        if (!slice_is(damaged.name, STRUCTURE_KEY)) {
            visit(context,
                  &(Document){document_world(damaged.name, 1), damaged.name, damaged.value, true});
        }
    }
    store_job_release(&scan.job);
}

Patches *edit_patches(Edit *edit, int64_t world) {
    Patches *patches = map_get(&edit->patches, MAP_KEY(world));
    if (patches == NULL) {
        patches = NEW(Patches);
        map_put(&edit->patches, MAP_KEY(world), patches);
    }
    return patches;
}

// Empties the patches.
static void commit(Edit *edit, int64_t world, Patches *patches) {
    StoreJob job = {JOB_COMMIT, edit->clock_ms, .input = patches->bytes,
                    .number_floor = edit->number_floor, .world_number = world};
    *patches = (Patches){0};
    run_job(edit, &job);
    store_job_release(&job);
    edit_show_progress(edit);
}

static void destroy_patches(void *patches) {
    buffer_free(&((Patches *)patches)->bytes);
    free(patches);
}

void edit_save(Edit *edit) {
    MAP_EACH (entry, edit->patches) {
        int64_t world = 0;
        memcpy(&world, map_key(entry).data, sizeof world);
        const Patches *all = map_value(entry);
        Patches some = {0};
        Patch patch;
        for (Reader reader = reader_of(buffer_slice(&all->bytes)); patch_next(&reader, &patch);) {
            patches_add(&some, &patch);
            edit->documents_changed++;
            if (some.bytes.size >= COMMIT_BYTES) {
                commit(edit, world, &some);
            }
        }
        commit(edit, world, &some);
    }
    map_clear(&edit->patches, destroy_patches);
}

bool edit_finish(Edit *edit) {
    map_clear(&edit->patches, destroy_patches);
    return !edit->has_failed;
}
