#include "program/uv_writer.h"

#include "base/alloc.h"

typedef struct {
    StoreJob *first;
    StoreJob *last;
} Jobs;

struct Writer {
    Store *store;
    void (*done)(void *context, StoreJob *job);
    void *context;
    uv_thread_t thread;
    uv_async_t has_finished;

    uv_mutex_t mutex; // guards what follows
    uv_cond_t has_work;
    Jobs waiting;
    Jobs finished;
    bool is_stopping;
};

static void push(Jobs *jobs, StoreJob *job) {
    job->next = NULL;
    if (jobs->first) {
        jobs->last->next = job;
    } else {
        jobs->first = job;
    }
    jobs->last = job;
}

static StoreJob *pop(Jobs *jobs) {
    StoreJob *job = jobs->first;
    jobs->first = job ? job->next : NULL;
    return job;
}

static void work(void *argument) {
    Writer *writer = argument;
    uv_mutex_lock(&writer->mutex);
    while (!writer->is_stopping) {
        StoreJob *job = pop(&writer->waiting);
        if (job == NULL) {
            uv_cond_wait(&writer->has_work, &writer->mutex);
            continue;
        }
        uv_mutex_unlock(&writer->mutex);
        writer->store->run(writer->store, job);
        uv_mutex_lock(&writer->mutex);
        push(&writer->finished, job);
        uv_async_send(&writer->has_finished);
    }
    uv_mutex_unlock(&writer->mutex);
}

static void hand_back(uv_async_t *handle) {
    Writer *writer = handle->data;
    uv_mutex_lock(&writer->mutex);
    Jobs finished = writer->finished;
    writer->finished = (Jobs){0};
    uv_mutex_unlock(&writer->mutex);
    for (StoreJob *job; (job = pop(&finished));) {
        writer->done(writer->context, job);
    }
}

Writer *writer_start(uv_loop_t *loop, Store *store, void (*done)(void *, StoreJob *),
                     void *context) {
    Writer *writer = NEW(Writer);
    *writer =
        (Writer){.store = store, .done = done, .context = context, .has_finished.data = writer};
    int error = uv_mutex_init(&writer->mutex) || uv_cond_init(&writer->has_work) ||
                uv_async_init(loop, &writer->has_finished, hand_back) ||
                uv_thread_create(&writer->thread, work, writer);
    REQUIRE(!error);
    return writer;
}

void writer_submit(Writer *writer, StoreJob *job) {
    uv_mutex_lock(&writer->mutex);
    push(&writer->waiting, job);
    uv_mutex_unlock(&writer->mutex);
    uv_cond_signal(&writer->has_work);
}

static void free_writer(uv_handle_t *handle) {
    free(handle->data);
}

void writer_stop(Writer *writer) {
    uv_mutex_lock(&writer->mutex);
    writer->is_stopping = true;
    uv_mutex_unlock(&writer->mutex);
    uv_cond_signal(&writer->has_work);
    uv_thread_join(&writer->thread);
    for (StoreJob *job; (job = pop(&writer->waiting)) || (job = pop(&writer->finished));) {
        store_job_destroy(job);
    }
    writer->store->close(writer->store);
    uv_cond_destroy(&writer->has_work);
    uv_mutex_destroy(&writer->mutex);
    uv_close((uv_handle_t *)&writer->has_finished, free_writer);
}
