// The wire from strangers to the server. One who sends raw bytes must hear only the challenge. One
// who has the secret gets further, with a login of any shape.
#include "fuzz.h"
#include "memory_host.h"

#include <string.h>

// A step's action is one of these, plus ACTIONS times the caller's number.
enum { DIAL, SEND_RAW, SEND_PROVED, PASS_TIME, HANG_UP, ACTIONS };

static void take_step(Host *host, Step step) {
    Caller *caller = &host->callers[step.action / ACTIONS % CALLERS];
    switch (step.action % ACTIONS) {
    case DIAL:
        host_dial(host, caller);
        break;
    case SEND_RAW:
        engine_receive(host->engine, caller->link, step.bytes);
        break;
    case SEND_PROVED:
        caller_prove(caller, step.bytes);
        break;
    case PASS_TIME:
        host_pass_time(host, step_number(step));
        break;
    default:
        engine_disconnect(host->engine, caller->link);
    }
}

void fuzz_one(Slice input) {
    Host *host = host_create();
    host_dial(host, &host->callers[0]);
    Reader steps = reader_of(input);
    for (Step step; step_next(&steps, &step);) {
        take_step(host, step);
    }
    host_run_jobs(host);
    host_destroy(host);
}

static void put_login(Buffer *seed, unsigned number, unsigned action, const Caller *caller,
                      Role role) {
    static const char *const NAMES[CALLERS] = {"alice", "bob", "carol", "alice"};
    Buffer login = {0};
    caller_put_login(caller, &login, NAMES[number], role);
    if (action == SEND_RAW) {
        memset(buffer_extend(&login, SEAL_TAG_BYTES), 0, SEAL_TAG_BYTES);
    }
    step_put(seed, number * ACTIONS + DIAL, NULL);
    step_put(seed, number * ACTIONS + action, &login);
}

void fuzz_write_seeds(void) {
    // A session is named after its link's nonce, and the seeds' first login is on link 2.
    const Caller fresh = {0};
    const Caller resuming = {.session = {2}};
    Buffer seed = {0};
    for (Role role = ROLE_PLAYER; role <= ROLE_GAME; role++) {
        put_login(&seed, 0, SEND_RAW, &fresh, role);
        seed_save(&seed);

        put_login(&seed, 0, SEND_PROVED, &fresh, role);
        put_login(&seed, 3, SEND_PROVED, &resuming, role);
        step_put_number(&seed, PASS_TIME, LOGIN_MS_MAX + 1);
        seed_save(&seed);

        for (unsigned number = 0; number < CALLERS; number++) {
            put_login(&seed, number, SEND_PROVED, &fresh, role);
        }
        seed_save(&seed);
    }
}
