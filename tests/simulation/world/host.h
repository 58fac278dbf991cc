// The whole of the simulated host, for the files that make it up.
#ifndef COFFER_SIM_HOST_H
#define COFFER_SIM_HOST_H

#include "editions.h"
#include "merging.h"
#include "server.h"
#include "timekeeping.h"

// The engine holds its output until a commit is synced, so a moment waits for its place in it.
typedef struct {
    int64_t outputs_before;
    Moment moment;
    int64_t commit; // that must be saved first, or 0
    // Unless this is 0, it is no moment but an answer that the engine has put aside.
    LinkId answered;
    WireAnswer answer;
    char container[NAME_BYTES_MAX + 1]; // the answer's
} WaitingMoment;

struct Server {
    World *world;
    EngineSettings settings;
    Stats stats;
    Lineage lineages[ITEMS];
    LIST(Edition *) editions;
    const Edition *last_sound;
    bool is_file_faulty;

    Engine *engine; // NULL while it is down
    ExpectedClock clock;
    int64_t unix_ms;   // as the engine was last told
    int64_t booted_ms; // when its steady clock read 0
    int64_t start_ms;
    int64_t tick_ms;
    bool is_stopping;
    bool has_failed_commit;
    int64_t submitted_commits; // these two since the engine started
    int64_t saved_commits;
    Buffer *report; // takes the output, in a forked run
    int64_t outputs;

    LIST(WaitingMoment) moments;
    size_t next_moment;
    Merging merging;
    LinkId lagging; // see Moment
    int64_t lag_ends_ms;
    bool is_behind;
};

// NULL while the file has faults.
static inline const Edition *server_on_file(const Server *server) {
    return server->is_file_faulty ? NULL : server->last_sound;
}

// output.c
// Ends a run of calls into the engine, and notes the circumstances of the next.
void output_begin_moment(Server *server, Moment moment);
// Gives the judge the moments whose turn has come.
void output_pass_moments(Server *server);
void output_note_expired(void *context, Slice pile, int64_t held);
void output_note_cleaned(void *context, Slice chest, int64_t held);
void output_note_delivered(void *context, Delivery delivery, int64_t held);
void output_note_caught_up(void *context, CatchUp catch_up, int64_t held);
void output_put_aside(void *context, LinkId link, const WireAnswer *answer, int64_t held);
void output_send(void *context, LinkId link, Slice message);
void output_close(void *context, LinkId link, Reason reason);
// An empty message stands for a close.
Expectation output_show_judge(Server *server, LinkId link, Slice message, Reason close);

// jobs.c
// Gives the engine a job that is due, done or failed. Returns false if there is none.
bool jobs_finish_one(Server *server);
// A crash strikes the commit that is under way, before or after it is synced.
void jobs_interrupt(Server *server);

#endif
