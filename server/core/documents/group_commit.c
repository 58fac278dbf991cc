#include "damage.h"
#include "state.h"

void group_save_cell(Core *core, Slice key, Slice name) {
    patches_set(&core->groups.open.patches, key, (Cell){name, buffer_slice(&core->cell)});
    core->cell.size = 0;
}

void group_erase(Core *core, Slice key) {
    patches_erase(&core->groups.open.patches, key);
    damage_forget(core, key);
}

void group_save_cell_of(Core *core, Cached *document, Slice name) {
    if (document->unsaved_count++ == 0) {
        cache_pin(core, document);
        LIST_ADD(core->groups.unsaved, document);
    }
    cell_put(&document->unsaved, (Cell){name, buffer_slice(&core->cell)});
    core->cell.size = 0;
}

void group_erase_cached(Core *core, Cached *document) {
    document->unsaved.size = 0;
    group_erase(core, cached_key(document));
}

static void gather_unsaved(Core *core) {
    enum { CELLS_OF_ONE_REQUEST = 4, KEPT_BYTES_MAX = 256 };
    LIST_EACH (i, core->groups.unsaved) {
        Cached *document = core->groups.unsaved.at[i];
        Slice cells = buffer_slice(&document->unsaved);
        if (document->unsaved_count > CELLS_OF_ONE_REQUEST) {
            cells_compact(&core->cell, cells);
            cells = buffer_slice(&core->cell);
        }
        patches_set_all(&core->groups.open.patches, cached_key(document), cells);
        core->cell.size = document->unsaved.size = document->unsaved_count = 0;
        if (document->unsaved.room > KEPT_BYTES_MAX) {
            buffer_free(&document->unsaved);
        }
        cache_unpin(core, document);
    }
    core->groups.unsaved.count = 0;
}

void group_take_patches(Core *core, Patches *out) {
    gather_unsaved(core);
    Patches *open = &core->groups.open.patches;
    Patch patch;
    for (Reader reader = reader_of(buffer_slice(&open->bytes)); patch_next(&reader, &patch);) {
        patches_add(out, &patch);
    }
    buffer_free(&open->bytes);
    *open = (Patches){0};
}

void group_read(Core *core, StoreJob *job) {
    LIST_ADD(core->groups.open.reads, job);
}

static void submit(Core *core, StoreJob *job) {
    job->clock_ms = core->clock.now_ms;
    job->catalog = core->catalog->hash;
    core->settings.stats->store_jobs++;
    core->host.submit(core->host.context, job);
}

static void release(Core *core, Group *group) {
    Stats *stats = core->settings.stats;
    Reader messages = reader_of(buffer_slice(&group->messages));
    LIST_EACH (i, group->outputs) {
        Output output = group->outputs.at[i];
        if (output.size) {
            core->host.send(core->host.context, output.link, reader_bytes(&messages, output.size));
        } else {
            core->host.close(core->host.context, output.link, output.close);
        }
        if (output.arrived_us >= 0) {
            histogram_observe(&stats->latency, core->now.steady_us - output.arrived_us);
        }
    }
    stats->bytes_sent += group->messages.size;
    group->outputs.count = 0;
    group->messages.size = 0;
}

static void start_saving(Core *core) {
    Groups *groups = &core->groups;
    world_save_counters(core);
    spans_save_open(core);
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_COMMIT;
    job->input = groups->open.patches.bytes;
    groups->open.patches = (Patches){0};
    job->notes = core->holds.notes;
    core->holds.notes = (Buffer){0};
    buffer_grow(&groups->open.patches.bytes, MIN_OF(job->input.size, 256 * 1024));
    core->settings.stats->bytes_saved += job->input.size;

    Group emptied = groups->saving;
    groups->saving = groups->open;
    groups->open = emptied;
    groups->is_saving = true;
    groups->saving_since_us = core->now.steady_us;
    submit(core, job);
}

void group_flush(Core *core) {
    Groups *groups = &core->groups;
    if (groups->is_saving) {
        return;
    }
    Group *group = &groups->open;
    gather_unsaved(core);
    holds_let_go(core);
    // Only a commit shows that a node which shares the store has not been fenced off.
    if (group->patches.bytes.size || core->holds.notes.size ||
        (core->settings.world && group->outputs.count && core->state != CORE_STARTING)) {
        start_saving(core);
        group = &groups->saving;
    } else {
        release(core, group);
    }
    LIST_EACH (i, group->reads) {
        submit(core, group->reads.at[i]);
    }
    group->reads.count = 0;
}

void group_saved(Core *core) {
    Groups *groups = &core->groups;
    REQUIRE(groups->is_saving);
    groups->is_saving = false;
    histogram_observe(&core->settings.stats->commits,
                      core->now.steady_us - groups->saving_since_us);
    release(core, &groups->saving);
}

bool groups_are_idle(const Groups *groups) {
    return !groups->is_saving && !groups->open.patches.bytes.size && !groups->unsaved.count &&
           !groups->open.outputs.count;
}

static void group_free(Group *group) {
    LIST_EACH (i, group->reads) {
        store_job_destroy(group->reads.at[i]);
    }
    free(group->reads.at);
    free(group->outputs.at);
    buffer_free(&group->messages);
    buffer_free(&group->patches.bytes);
}

void groups_free(Groups *groups) {
    group_free(&groups->open);
    group_free(&groups->saving);
    free(groups->unsaved.at);
}
