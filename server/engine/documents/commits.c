#include "documents/commits.h"

#include "documents/damage.h"

enum { RESERVED_BYTES_MAX = 256 * 1024 };

typedef struct {
    Patches patches;
    Buffer notes;
    Buffer messages;
    LIST(Output) outputs;
    LIST(StoreJob *) reads; // for when its commit has finished
} Group;

struct Commits {
    Group open;
    Group saving;
    bool is_saving;
    int64_t saving_since_us;
};

Commits *commits_create(void) {
    return NEW(Commits);
}

static void free_group(Group *group) {
    LIST_EACH (i, group->reads) {
        store_job_destroy(group->reads.at[i]);
    }
    free(group->reads.at);
    free(group->outputs.at);
    buffer_free(&group->messages);
    buffer_free(&group->notes);
    buffer_free(&group->patches.bytes);
}

void commits_destroy(Commits *commits) {
    free_group(&commits->open);
    free_group(&commits->saving);
    free(commits);
}

Patches *commits_patches(Engine *engine) {
    return &engine->commits->open.patches;
}

void commits_erase(Engine *engine, Slice key) {
    patches_erase(commits_patches(engine), key);
    work_count_cell(&engine->work, 0);
    damage_forget(engine, key);
}

void commits_leave_note(Engine *engine, Slice key, Note note, Slice text) {
    if (engine->settings.world == NULL || !key_is_shared(key)) {
        return;
    }
    Buffer value = {0};
    buffer_put(&value, note, 1);
    buffer_append(&value, text);
    cell_put(&engine->commits->open.notes, (Cell){key, buffer_slice(&value)});
    buffer_free(&value);
}

void commits_read(Engine *engine, StoreJob *job, void (*finished)(void *engine, StoreJob *job)) {
    REQUIRE(job->kind != JOB_COMMIT);
    job->finished = finished;
    LIST_ADD(engine->commits->open.reads, job);
}

Buffer *commits_messages(Engine *engine) {
    return &engine->commits->open.messages;
}

void commits_add_output(Engine *engine, Output output) {
    REQUIRE(output.link != 0 && output.size <= engine->commits->open.messages.size);
    LIST_ADD(engine->commits->open.outputs, output);
    engine->work.bytes += (int64_t)output.size;
}

size_t commits_count_outputs(const Engine *engine) {
    return engine->commits->open.outputs.count + engine->commits->saving.outputs.count;
}

bool commits_are_saving(const Engine *engine) {
    return engine->commits->is_saving;
}

bool commits_are_idle(const Engine *engine) {
    const Commits *commits = engine->commits;
    return !commits->is_saving && !commits->open.patches.bytes.size && !commits->open.outputs.count;
}

bool commits_need_saving(const Engine *engine) {
    const Group *open = &engine->commits->open;
    // Only a commit shows that a node which shares the store has not been fenced off.
    bool needs_fence_check =
        engine->settings.world && open->outputs.count && engine->state != ENGINE_STARTING;
    return open->patches.bytes.size || open->notes.size || needs_fence_check;
}

static void submit(Engine *engine, StoreJob *job) {
    job->clock_ms = engine->clock.now_ms;
    job->catalog = engine->catalog->hash;
    engine->settings.stats->store_jobs++;
    engine->host.submit(engine->host.context, job);
}

static void submit_reads(Engine *engine, Group *group) {
    LIST_EACH (i, group->reads) {
        submit(engine, group->reads.at[i]);
    }
    group->reads.count = 0;
}

static void release(Engine *engine, Group *group) {
    Stats *stats = engine->settings.stats;
    Reader messages = reader_of(buffer_slice(&group->messages));
    LIST_EACH (i, group->outputs) {
        Output output = group->outputs.at[i];
        if (output.size) {
            engine->host.send(engine->host.context, output.link,
                              reader_bytes(&messages, output.size));
        } else {
            engine->host.close(engine->host.context, output.link, output.close);
        }
        if (output.arrived_us >= 0) {
            histogram_observe(&stats->latency, engine->now.steady_us - output.arrived_us);
        }
    }
    stats->bytes_sent += group->messages.size;
    group->outputs.count = 0;
    group->messages.size = 0;
}

static void finish_saving(void *context, StoreJob *job) {
    Engine *engine = context;
    Commits *commits = engine->commits;
    REQUIRE(commits->is_saving);
    if (job->failed) {
        engine_log(engine, LOG_ERROR, "cannot save: %s", job->problem.text);
        engine->settings.stats->failed_commits++;
        engine->state = ENGINE_FAILED;
        return;
    }
    commits->is_saving = false;
    histogram_observe(&engine->settings.stats->commits,
                      engine->now.steady_us - commits->saving_since_us);
    release(engine, &commits->saving);
    submit_reads(engine, &commits->saving);
    if (engine->state == ENGINE_STARTING) {
        engine->state = ENGINE_SERVING;
    }
}

void commits_save_open(Engine *engine) {
    Commits *commits = engine->commits;
    REQUIRE(!commits->is_saving && commits->saving.outputs.count == 0);
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_COMMIT, .input = commits->open.patches.bytes,
                      .notes = commits->open.notes, .finished = finish_saving};
    commits->open.patches = (Patches){0};
    commits->open.notes = (Buffer){0};
    buffer_grow(&commits->open.patches.bytes, MIN_OF(job->input.size, RESERVED_BYTES_MAX));
    engine->settings.stats->bytes_saved += job->input.size;

    Group emptied = commits->saving;
    commits->saving = commits->open;
    commits->open = emptied;
    commits->is_saving = true;
    commits->saving_since_us = engine->now.steady_us;
    submit(engine, job);
}

void commits_release_open(Engine *engine) {
    REQUIRE(!commits_are_saving(engine) && !commits_need_saving(engine));
    release(engine, &engine->commits->open);
    submit_reads(engine, &engine->commits->open);
}
