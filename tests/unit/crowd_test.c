// A crowd logs in at one moment, on an engine without a network or a store.
#include "caller.h"
#include "cmocka_all.h"
#include "wiring/features.h"

#include <stdio.h>
#include <string.h>

enum { PLAYERS = 10000, COMMIT_BYTES_MAX = 128 * 1024 };

static struct {
    Caller callers[PLAYERS]; // by link, from 1
    LIST(StoreJob *) jobs;
    int64_t loads;
    size_t largest_commit;
} crowd;

static void send_message(void *context, LinkId link, Slice message) {
    (void)context;
    caller_hear(&crowd.callers[link - 1], message);
}

static uint64_t delivered(void *context, LinkId link) {
    (void)context;
    return crowd.callers[link - 1].bytes_heard;
}

static void submit(void *context, StoreJob *job) {
    (void)context;
    LIST_ADD(crowd.jobs, job);
}

// Each job takes a millisecond. Every document is absent, and every commit succeeds.
static void run_jobs(Engine *engine, Now *now) {
    for (size_t next = 0; engine_flush(engine) || next < crowd.jobs.count;) {
        if (next == crowd.jobs.count) {
            continue;
        }
        StoreJob *job = crowd.jobs.at[next++];
        crowd.loads += job->kind == JOB_LOAD;
        assert_in_range(crowd.loads, 0, 1 + 2 * PLAYERS); // the world; each player and their name
        if (job->kind == JOB_COMMIT) {
            crowd.largest_commit = MAX_OF(crowd.largest_commit, job->input.size);
        }
        now->unix_ms++;
        now->steady_us += 1000;
        engine_set_time(engine, *now);
        engine_job_done(engine, job);
    }
    crowd.jobs.count = 0;
}

static void send_login(Caller *caller) {
    char name[32];
    snprintf(name, sizeof name, "player%d", (int)caller->link);
    Buffer login = {0};
    caller_put_login(caller, &login, name, ROLE_PLAYER);
    caller_prove(caller, buffer_slice(&login));
    buffer_free(&login);
}

static void more_log_in_than_the_cache_holds_with_one_load_of_each_document(void **state) {
    (void)state;
    Stats *stats = NEW(Stats);
    Now now = {SAMPLE_NOW_SECONDS * INT64_C(1000), 1};
    EngineHost host = {.send = send_message, .delivered = delivered, .submit = submit};
    EngineSettings settings = {.session_ms = 3600000, .max_clients = PLAYERS, .stats = stats};
    Engine *engine = engine_create(host, settings, ALL_FEATURES, sample_catalog(0), now);
    engine_set_secrets(engine, slice_of(SAMPLE_SECRET), (Slice){0});
    run_jobs(engine, &now);
    for (LinkId link = 1; link <= PLAYERS; link++) {
        Caller *caller = &crowd.callers[link - 1];
        *caller = (Caller){engine, link};
        memcpy(caller->nonce, &link, sizeof link);
        engine_accept(engine, link, caller->nonce);
    }
    run_jobs(engine, &now);
    for (size_t i = 0; i < PLAYERS; i++) {
        send_login(&crowd.callers[i]);
    }
    run_jobs(engine, &now);
    for (size_t i = 0; i < PLAYERS; i++) {
        assert_int_not_equal(crowd.callers[i].catalog, 0); // which comes with the welcome
        seal_stop(&crowd.callers[i].seal);
    }
    assert_in_range(crowd.largest_commit, 1, COMMIT_BYTES_MAX);
    catalog_destroy(engine_destroy(engine));
    free(crowd.jobs.at);
    free(stats);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_log_in_than_the_cache_holds_with_one_load_of_each_document)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
