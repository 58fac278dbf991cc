// The ways in which a job of the store can end.
#include "disk.h"
#include "forked_run.h"
#include "host.h"

enum { AUDIT_ODDS = 4 };

typedef struct {
    Server *server;
    StoreJob *job;
} Commit;

static void run_on_disk(Server *server, StoreJob *job) {
    disk_run(server->world->disk, job);
    server->saved_commits++;
    clock_note_done(&server->clock, job);
}

static void report_success(void *context, Buffer *report) {
    Commit *commit = context;
    commit->server->report = report;
    engine_job_done(commit->server->engine, commit->job);
}

// Saves a commit whose success the engine will never hear of. The model must learn what it held, so
// the judge is shown the answers that a copy of the engine gives on hearing of it.
static void save_unheard(Server *server, StoreJob *job) {
    run_on_disk(server, job);
    Buffer report = forked_run(report_success, &(Commit){server, job});
    trace("a commit is saved, but these answers never leave:");
    for (Reader reader = reader_of(buffer_slice(&report)); reader.rest.size;) {
        LinkId link = reader_int(&reader, 8);
        Reason close = (Reason)reader_int(&reader, 1);
        output_show_judge(server, link, reader_sized(&reader, 4), close);
    }
    output_pass_moments(server);
    buffer_free(&report);
}

static void spoil(StoreJob *job) {
    job->failed = true;
    fail(&job->problem, "the disk failed");
}

static void fail_commit(Server *server, StoreJob *job) {
    bool is_saved = one_in(&server->world->random, 2);
    server->world->coverage->seen[is_saved ? SEEN_FAILED_COMMIT_SAVED : SEEN_FAILED_COMMIT_LOST]++;
    if (is_saved) {
        save_unheard(server, job);
    }
    spoil(job);
    server->has_failed_commit = true;
    engine_job_done(server->engine, job);
    CHECK("durability", engine_state(server->engine) == ENGINE_FAILED,
          "the server goes on after a failed commit");
}

static void fail_read(Server *server, StoreJob *job) {
    server->world->coverage->seen[SEEN_FAILED_READ]++;
    job->cells.size = 0;
    spoil(job);
    Slice key = job->kind == JOB_LOAD ? buffer_slice(&job->input) : (Slice){0};
    bool is_for_mail = slice_strip(&key, "mailbox/") || slice_strip(&key, "name/");
    output_begin_moment(server, (Moment){.fails_read = true, .fails_mail_read = is_for_mail});
    engine_job_done(server->engine, job);
}

static void finish_read(Server *server, StoreJob *job) {
    World *world = server->world;
    if (job->kind != JOB_TASK && one_in(&world->random, world->weather.failed_read_odds)) {
        fail_read(server, job);
        return;
    }
    clock_note_done(&server->clock, job);
    engine_job_done(server->engine, job);
    output_pass_moments(server);
}

static void finish_commit(Server *server, StoreJob *job) {
    World *world = server->world;
    if (one_in(&world->random, world->weather.failed_commit_odds)) {
        fail_commit(server, job);
        return;
    }
    run_on_disk(server, job);
    engine_job_done(server->engine, job);
    output_pass_moments(server);
    if (one_in(&world->random, AUDIT_ODDS)) {
        disk_audit(world->disk);
    }
}

bool jobs_finish_one(Server *server) {
    StoreJob *job = disk_take_due(server->world->disk);
    if (job == NULL) {
        return false;
    }
    if (job->kind == JOB_COMMIT) {
        finish_commit(server, job);
    } else {
        finish_read(server, job);
    }
    return true;
}

void jobs_interrupt(Server *server) {
    World *world = server->world;
    StoreJob *job = disk_take_commit(world->disk);
    if (job == NULL) {
        return;
    }
    if (job->kind == JOB_COMMIT && one_in(&world->random, 2)) {
        world->coverage->seen[SEEN_CRASH_SAVED]++;
        save_unheard(server, job);
    } else {
        world->coverage->seen[SEEN_CRASH_LOST]++;
    }
    store_job_destroy(job);
}
