#include "node/uv_lanes.h"

#include "base/alloc.h"
#include "clock/clock.h"

enum {
    LOADS_AT_ONCE = 256,
    HANDING_BACK_US = 2000, // after which the loop sees to its clients, before any more reads
};

typedef struct {
    StoreJob *first;
    StoreJob *last;
} Jobs;

typedef struct {
    Lanes *lanes;
    Store *store;
    uv_thread_t thread;
    uv_cond_t has_work;
    Jobs waiting;
    Jobs finished;
} Worker;

struct Lanes {
    void (*done)(void *context, StoreJob *job);
    void *context;
    uv_async_t has_finished;
    uv_mutex_t mutex; // guards the workers' jobs, and what follows
    bool is_stopping;
    Worker workers[LANES];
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

// Takes one job, or many loads.
static size_t take(Jobs *waiting, StoreJob *taken[LOADS_AT_ONCE]) {
    size_t most = waiting->first->kind == JOB_LOAD ? LOADS_AT_ONCE : 1;
    size_t count = 0;
    do {
        taken[count++] = pop(waiting);
    } while (count < most && waiting->first);
    return count;
}

static void run(Store *store, StoreJob *const *jobs, size_t count) {
    if (jobs[0]->kind == JOB_LOAD) {
        store->load_all(store, jobs, count);
    } else if (jobs[0]->kind == JOB_TASK) {
        jobs[0]->work(jobs[0]);
    } else {
        store->run(store, jobs[0]);
    }
}

static void work(void *argument) {
    Worker *worker = argument;
    Lanes *lanes = worker->lanes;
    uv_mutex_lock(&lanes->mutex);
    while (!lanes->is_stopping) {
        if (worker->waiting.first == NULL) {
            uv_cond_wait(&worker->has_work, &lanes->mutex);
            continue;
        }
        StoreJob *jobs[LOADS_AT_ONCE];
        size_t count = take(&worker->waiting, jobs);
        uv_mutex_unlock(&lanes->mutex);
        run(worker->store, jobs, count);
        uv_mutex_lock(&lanes->mutex);
        for (size_t i = 0; i < count; i++) {
            push(&worker->finished, jobs[i]);
        }
        uv_async_send(&lanes->has_finished);
    }
    uv_mutex_unlock(&lanes->mutex);
}

// A commit comes first, since clients wait for it. A scan comes before loads, of which there may be
// many.
static StoreJob *next_finished(Lanes *lanes) {
    static const JobLane ORDER[LANES] = {LANE_WRITING, LANE_SCANNING, LANE_LOADING};
    StoreJob *job = NULL;
    uv_mutex_lock(&lanes->mutex);
    for (size_t i = 0; i < LANES && job == NULL; i++) {
        job = pop(&lanes->workers[ORDER[i]].finished);
    }
    uv_mutex_unlock(&lanes->mutex);
    return job;
}

static void hand_back(uv_async_t *handle) {
    Lanes *lanes = handle->data;
    int64_t until_us = steady_us() + HANDING_BACK_US;
    for (StoreJob *job; (job = next_finished(lanes));) {
        lanes->done(lanes->context, job);
        if (steady_us() >= until_us) {
            uv_async_send(handle);
            return;
        }
    }
}

// The readers first.
static void close_stores(const Lanes *lanes) {
    _Static_assert(LANE_WRITING == 0, "it is closed last");
    for (size_t lane = LANES; lane-- > 0;) {
        Store *store = lanes->workers[lane].store;
        if (store) {
            store->close(store);
        }
    }
}

Lanes *lanes_start(uv_loop_t *loop, Store *store, void (*done)(void *, StoreJob *), void *context,
                   Problem *problem) {
    Lanes *lanes = NEW(Lanes);
    *lanes = (Lanes){done, context, .has_finished.data = lanes};
    for (JobLane lane = 0; lane < LANES; lane++) {
        lanes->workers[lane] =
            (Worker){lanes, lane == LANE_WRITING ? store : store->open_reader(store, problem)};
        if (lanes->workers[lane].store == NULL) {
            close_stores(lanes);
            free(lanes);
            return NULL;
        }
    }
    int error =
        uv_mutex_init(&lanes->mutex) || uv_async_init(loop, &lanes->has_finished, hand_back);
    for (Worker *worker = lanes->workers; worker < lanes->workers + LANES; worker++) {
        error = error || uv_cond_init(&worker->has_work) ||
                uv_thread_create(&worker->thread, work, worker);
    }
    REQUIRE(!error);
    return lanes;
}

void lanes_submit(Lanes *lanes, StoreJob *job) {
    Worker *worker = &lanes->workers[job_lane(job->kind)];
    uv_mutex_lock(&lanes->mutex);
    push(&worker->waiting, job);
    uv_mutex_unlock(&lanes->mutex);
    uv_cond_signal(&worker->has_work);
}

static void free_lanes(uv_handle_t *handle) {
    free(handle->data);
}

void lanes_stop(Lanes *lanes) {
    uv_mutex_lock(&lanes->mutex);
    lanes->is_stopping = true;
    uv_mutex_unlock(&lanes->mutex);
    for (Worker *worker = lanes->workers; worker < lanes->workers + LANES; worker++) {
        if (worker->store->abandon) {
            worker->store->abandon(worker->store);
        }
        uv_cond_signal(&worker->has_work);
        uv_thread_join(&worker->thread);
        uv_cond_destroy(&worker->has_work);
        for (StoreJob *job; (job = pop(&worker->waiting)) || (job = pop(&worker->finished));) {
            store_job_destroy(job);
        }
    }
    close_stores(lanes);
    uv_mutex_destroy(&lanes->mutex);
    uv_close((uv_handle_t *)&lanes->has_finished, free_lanes);
}
