// coffer-sim: runs seed after seed. See docs/simulator.md.
#include "base/text.h"
#include "report.h"
#include "run.h"
#include "workers.h"

#include <string.h>
#include <time.h>

#define USAGE                                                                                      \
    "usage: coffer-sim [--seed N] [--requests N | --seconds N] [--jobs N] [--trace] "              \
    "[--coverage]\n"                                                                               \
    "  --seed N      the first seed (1); without a goal, each job runs one\n"                      \
    "  --requests N  go on to the next seed until the model has judged that many requests\n"       \
    "  --seconds N   go on for that long\n"                                                        \
    "  --jobs N      share the seeds among that many processes (1), up to 64\n"                    \
    "  --trace       print every message and fault\n"                                              \
    "  --coverage    print what was reached, and fail if anything was not\n"

typedef struct {
    const char *program;
    int64_t seed;
    int64_t jobs;
    int64_t requests;
    int64_t seconds;
    bool traces;
    bool checks_coverage;
} Options;

static int64_t *number_named(Options *options, const char *name) {
    if (strcmp(name, "--seed") == 0) {
        return &options->seed;
    }
    if (strcmp(name, "--jobs") == 0) {
        return &options->jobs;
    }
    if (strcmp(name, "--requests") == 0) {
        return &options->requests;
    }
    return strcmp(name, "--seconds") == 0 ? &options->seconds : NULL;
}

static bool read_options(Options *options, char **words) {
    for (; *words; words++) {
        int64_t *number = number_named(options, *words);
        if (strcmp(*words, "--trace") == 0) {
            options->traces = true;
        } else if (strcmp(*words, "--coverage") == 0) {
            options->checks_coverage = true;
        } else if (!number || !text_to_int(slice_of(*++words), number) || *number < 0) {
            return false;
        }
    }
    return true;
}

// Each job takes every `jobs`th seed, until it has judged its share of the requests.
static void run_job(const void *context, int job, Coverage *coverage) {
    const Options *options = context;
    time_t started = time(NULL);
    do {
        uint64_t seed =
            (uint64_t)options->seed + (uint64_t)(job + coverage->seeds++ * options->jobs);
        report_begin_run(options->program, seed, options->traces);
        run_seed(seed, coverage);
    } while (coverage->requests * options->jobs < options->requests ||
             time(NULL) - started < options->seconds);
}

int main(int argc, char **argv) {
    Options options = {argv[0], .seed = 1, .jobs = 1};
    if (argc < 1 || !read_options(&options, argv + 1) || options.jobs < 1 ||
        options.jobs > JOBS_MAX) {
        fputs(USAGE, stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0); // so that an abort loses none of the trace
    Coverage coverage = {0};
    if (!workers_run((int)options.jobs, run_job, &options, &coverage)) {
        return EXIT_FAILURE;
    }
    bool is_covered = !options.checks_coverage || coverage_report(&coverage);
    printf("%" PRId64 " seeds from %" PRId64 ": %" PRId64 " requests, every promise kept%s\n",
           coverage.seeds, options.seed, coverage.requests,
           is_covered ? "" : ", but not all reached");
    return is_covered ? EXIT_SUCCESS : EXIT_FAILURE;
}
