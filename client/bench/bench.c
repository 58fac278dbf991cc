#include "bench/bench.h"

#include "base/alloc.h"
#include "bench/bench_game.h"
#include "bench/players.h"
#include "crypto/crypto.h"

static bool read_options(const Invocation *invocation, Pace *pace, Workload *workload,
                         Problem *problem) {
    int work = 0;
    bool is_read = option_int(invocation, "clients", 1, 100000, &pace->clients, problem) &&
                   option_int(invocation, "seconds", 1, 86400, &pace->seconds, problem) &&
                   option_int(invocation, "depth", 1, DEPTH_MAX, &pace->depth, problem) &&
                   option_int(invocation, "rate", 0, 100000, &pace->rate, problem) &&
                   option_int(invocation, "stacks", 0, SLOTS_MAX - 1, &workload->stacks, problem) &&
                   option_choice(invocation, "work", WORKS, &work, problem) &&
                   destination_parse(option_text(invocation, "server"), &pace->server, problem);
    workload->work = (Work)work;
    workload->layout = option_text(invocation, "layout");
    workload->merges = option_text(invocation, "merged") != NULL;
    workload->changes_only = option_text(invocation, "changes-only") != NULL;
    random_bytes((uint8_t *)&workload->run, sizeof workload->run);
    return is_read;
}

int bench_run(const Invocation *invocation, const char *secret) {
    Pace pace = {0};
    Workload workload = {.secret = secret};
    Problem problem;
    if (!read_options(invocation, &pace, &workload, &problem)) {
        return report_misuse(invocation, &problem);
    }
    BenchGame bench_game = {
        .workload = &workload, .players = (size_t)pace.clients, .problem = &problem};
    PlayerTotals *totals = alloc_zeroed(bench_game.players, sizeof *totals);
    Timing *timing = NEW(Timing);
    bool has_run = bench_game_prepare(&bench_game, option_text(invocation, "server")) &&
                   players_run(pace, &workload, totals, timing, &problem);
    bool is_right = has_run &&
                    (timing->dropped == 0 || fail(&problem, "the server did not keep up")) &&
                    bench_game_check(&bench_game, totals);
    if (is_right || (has_run && timing->dropped)) {
        timing_print(timing, pace, option_text(invocation, "json") != NULL);
    }
    bench_game_finish(&bench_game);
    free(timing);
    free(totals);
    return is_right ? EXIT_SUCCESS : report_failure(invocation, &problem);
}
