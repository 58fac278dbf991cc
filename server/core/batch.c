#include "state.h"

void batch_save_cell(Core *core, Slice key, Slice name) {
    patches_set(&core->batches.open.patches, key, (Cell){name, buffer_slice(&core->cell)});
    core->cell.size = 0;
}

void batch_erase(Core *core, Slice key) {
    patches_erase(&core->batches.open.patches, key);
}

void batch_save_cell_of(Core *core, Cached *document, Slice name) {
    if (document->unsaved_count++ == 0) {
        cache_hold(core, document);
        LIST_ADD(core->batches.unsaved, document);
    }
    cell_put(&document->unsaved, (Cell){name, buffer_slice(&core->cell)});
    core->cell.size = 0;
}

void batch_erase_cached(Core *core, Cached *document) {
    document->unsaved.size = 0;
    batch_erase(core, cached_key(document));
}

static void gather_unsaved(Core *core) {
    enum { CELLS_OF_ONE_REQUEST = 4, KEPT_BYTES_MAX = 256 };
    LIST_EACH (i, core->batches.unsaved) {
        Cached *document = core->batches.unsaved.at[i];
        Slice cells = buffer_slice(&document->unsaved);
        if (document->unsaved_count > CELLS_OF_ONE_REQUEST) {
            cells_compact(&core->cell, cells);
            cells = buffer_slice(&core->cell);
        }
        patches_set_all(&core->batches.open.patches, cached_key(document), cells);
        core->cell.size = document->unsaved.size = document->unsaved_count = 0;
        if (document->unsaved.room > KEPT_BYTES_MAX) {
            buffer_free(&document->unsaved);
        }
        cache_let_go(core, document);
    }
    core->batches.unsaved.count = 0;
}

void batch_read(Core *core, StoreJob *job) {
    LIST_ADD(core->batches.open.reads, job);
}

static void submit(Core *core, StoreJob *job) {
    job->unix_ms = core->now.unix_ms;
    core->settings.stats->store_jobs++;
    core->host.submit(core->host.context, job);
}

static void release(Core *core, Batch *batch) {
    Stats *stats = core->settings.stats;
    Reader messages = reader_of(buffer_slice(&batch->messages));
    LIST_EACH (i, batch->outputs) {
        Output output = batch->outputs.at[i];
        if (output.size) {
            core->host.send(core->host.context, output.link, reader_bytes(&messages, output.size));
        } else {
            core->host.close(core->host.context, output.link, output.close);
        }
        if (output.arrived_us >= 0) {
            histogram_observe(&stats->latency, core->now.steady_us - output.arrived_us);
        }
    }
    stats->bytes_sent += batch->messages.size;
    batch->outputs.count = 0;
    batch->messages.size = 0;
}

static void start_saving(Core *core) {
    Batches *batches = &core->batches;
    world_save_counters(core);
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_COMMIT;
    job->input = batches->open.patches.bytes;
    batches->open.patches = (Patches){0};
    job->notes = core->holds.notes;
    core->holds.notes = (Buffer){0};
    buffer_grow(&batches->open.patches.bytes, MIN_OF(job->input.size, 256 * 1024));
    core->settings.stats->bytes_saved += job->input.size;

    Batch emptied = batches->saving;
    batches->saving = batches->open;
    batches->open = emptied;
    batches->is_saving = true;
    batches->saving_since_us = core->now.steady_us;
    submit(core, job);
}

void batch_flush(Core *core) {
    Batches *batches = &core->batches;
    if (batches->is_saving) {
        return;
    }
    Batch *batch = &batches->open;
    gather_unsaved(core);
    holds_let_go(core);
    // Only a commit shows that a node which shares the store has not been fenced off.
    if (batch->patches.bytes.size || core->holds.notes.size ||
        (core->settings.world && batch->outputs.count && core->state != CORE_STARTING)) {
        start_saving(core);
        batch = &batches->saving;
    } else {
        release(core, batch);
    }
    LIST_EACH (i, batch->reads) {
        submit(core, batch->reads.at[i]);
    }
    batch->reads.count = 0;
}

void batch_saved(Core *core) {
    Batches *batches = &core->batches;
    REQUIRE(batches->is_saving);
    batches->is_saving = false;
    histogram_observe(&core->settings.stats->commits,
                      core->now.steady_us - batches->saving_since_us);
    release(core, &batches->saving);
}

bool batches_are_idle(const Batches *batches) {
    return !batches->is_saving && !batches->open.patches.bytes.size && !batches->unsaved.count &&
           !batches->open.outputs.count;
}

static void batch_free(Batch *batch) {
    LIST_EACH (i, batch->reads) {
        store_job_destroy(batch->reads.at[i]);
    }
    free(batch->reads.at);
    free(batch->outputs.at);
    buffer_free(&batch->messages);
    buffer_free(&batch->patches.bytes);
}

void batches_free(Batches *batches) {
    batch_free(&batches->open);
    batch_free(&batches->saving);
    free(batches->unsaved.at);
}
