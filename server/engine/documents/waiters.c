#include "documents/waiters.h"

#include "documents/commits.h"

#include <utlist.h>

typedef struct {
    Map by_ticket;
    uint64_t last_ticket;
    Waiter *retrying; // the longest first
} Waiters;

static void release_waiters(void *waiters) {
    map_clear(&((Waiters *)waiters)->by_ticket, NULL);
}

static const AttachmentType WAITERS = {sizeof(Waiters), release_waiters};

static Waiters *waiters_of(Engine *engine) {
    return attachment_get(&engine->attachments, &WAITERS);
}

uint64_t waiter_begin(Engine *engine, Waiter *waiter) {
    REQUIRE(waiter->wake != NULL);
    if (waiter->ticket == 0) {
        Waiters *waiters = waiters_of(engine);
        waiter->ticket = ++waiters->last_ticket;
        map_put(&waiters->by_ticket, MAP_KEY(waiter->ticket), waiter);
    }
    return waiter->ticket;
}

Waiter *waiter_find(const Engine *engine, uint64_t ticket) {
    const Waiters *waiters = attachment_find(&engine->attachments, &WAITERS);
    return waiters ? map_get(&waiters->by_ticket, MAP_KEY(ticket)) : NULL;
}

static void spend_ticket(Engine *engine, Waiter *waiter) {
    map_remove(&waiters_of(engine)->by_ticket, MAP_KEY(waiter->ticket));
    waiter->ticket = 0;
}

void waiter_wake(Engine *engine, uint64_t ticket) {
    Waiter *waiter = waiter_find(engine, ticket);
    if (waiter) {
        spend_ticket(engine, waiter);
        waiter->wake(waiter->context);
    }
}

void waiter_cancel(Engine *engine, Waiter *waiter) {
    spend_ticket(engine, waiter);
    waiter_set_retrying(engine, waiter, false);
}

static void finish_scan(void *engine, StoreJob *job) {
    if (job->failed) {
        engine_log(engine, LOG_ERROR, "cannot read through the store: %s", job->problem.text);
    }
    Waiter *waiter = waiter_find(engine, job->ticket);
    if (waiter == NULL) {
        return;
    }
    REQUIRE(waiter->scan == NULL);
    waiter->scan = NEW(StoreJob);
    *waiter->scan = *job;
    *job = (StoreJob){0};
    waiter_wake(engine, waiter->ticket);
}

Reason waiter_scan(Engine *engine, Waiter *waiter, StoreJob *job) {
    REQUIRE(job_lane(job->kind) == LANE_SCANNING);
    waiter_drop_scan(waiter);
    job->ticket = waiter_begin(engine, waiter);
    commits_read(engine, job, finish_scan);
    return STILL_WAITING;
}

void waiter_drop_scan(Waiter *waiter) {
    if (waiter->scan) {
        store_job_destroy(waiter->scan);
        waiter->scan = NULL;
    }
}

void waiter_set_retrying(Engine *engine, Waiter *waiter, bool is_retrying) {
    if (is_retrying == waiter->is_retrying) {
        return;
    }
    Waiters *waiters = waiters_of(engine);
    waiter->is_retrying = is_retrying;
    if (!is_retrying) {
        DL_DELETE(waiters->retrying, waiter);
        return;
    }
    waiter->retrying_since_us = engine->now.steady_us;
    DL_APPEND(waiters->retrying, waiter);
}

int64_t waiters_retrying_since_us(const Engine *engine) {
    const Waiters *waiters = attachment_find(&engine->attachments, &WAITERS);
    if (waiters == NULL || waiters->retrying == NULL) {
        return INT64_MAX;
    }
    return waiters->retrying->retrying_since_us;
}
