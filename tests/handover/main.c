#include "base/text.h"
#include "story.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

static const char USAGE[] =
    "usage: coffer-handover-sim [--seed FIRST] [--seeds COUNT] [--trace] [--coverage]\n"
    "           [--canary no_fence|two_holders|lost_commit|lost_mail_note|slow_poll|fast_clock]\n";

static const char *const CANARY_NAMES[CANARIES] = {
    "none", "no_fence", "two_holders", "lost_commit", "lost_mail_note", "slow_poll", "fast_clock"};

static const char *const CASE_TEXTS[CASES] = {
#define X(NAME, text) text,
    CASE_TABLE(X)
#undef X
};

typedef struct {
    int64_t seed;
    int64_t seeds;
    Canary canary;
    bool is_traced;
    bool needs_coverage;
} Options;

static char last_words[64];
static size_t last_words_size;

static void name_the_seed(int signal_number) {
    ssize_t written = write(STDOUT_FILENO, last_words, last_words_size);
    _Exit(written < 0 ? EXIT_FAILURE : 128 + signal_number);
}

static bool read_canary(Slice name, Canary *canary) {
    for (*canary = CANARY_NONE; *canary < CANARIES; ++*canary) {
        if (slice_is(name, CANARY_NAMES[*canary])) {
            return true;
        }
    }
    return false;
}

static bool read_options(char **words, Options *options) {
    bool is_sound = true;
    while (is_sound && *words) {
        Slice name = slice_of(*words++);
        if (slice_is(name, "--trace")) {
            options->is_traced = true;
        } else if (slice_is(name, "--coverage")) {
            options->needs_coverage = true;
        } else if (slice_is(name, "--canary")) {
            is_sound = read_canary(slice_of(*words++), &options->canary);
        } else if (slice_is(name, "--seed")) {
            is_sound = text_to_int(slice_of(*words++), &options->seed);
        } else {
            is_sound =
                slice_is(name, "--seeds") && text_to_int(slice_of(*words++), &options->seeds);
        }
    }
    return is_sound && options->seed >= 0 && options->seeds > 0;
}

static bool report_coverage(void) {
    bool is_complete = true;
    for (Case i = 0; i < CASES; i++) {
        printf("%8" PRId64 "  %s\n", totals.reached[i], CASE_TEXTS[i]);
        is_complete &= totals.reached[i] > 0;
    }
    printf("%s\n", is_complete ? "all cases reached" : "not all cases reached");
    return is_complete;
}

int main(int argc, char **argv) {
    Options options = {.seed = 1, .seeds = 1};
    if (argc < 1 || !read_options(argv + 1, &options)) {
        fputs(USAGE, stderr);
        return EXIT_USAGE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGABRT, name_the_seed);
    uint64_t seed = 0;
    uint64_t fingerprint = 0;
    for (int64_t i = 0; i < options.seeds; i++) {
        seed = (uint64_t)options.seed + (uint64_t)i;
        last_words_size = (size_t)snprintf(last_words, sizeof last_words,
                                           "replay with --seed %" PRIu64 " --trace\n", seed);
        fingerprint = story_run(seed, options.canary, options.is_traced);
    }
    Totals counted = totals;
    EXPECT(story_run(seed, options.canary, false) == fingerprint, "replay",
           "the same seed ran differently");
    totals = counted;
    printf("%" PRId64 " seeds, %" PRId64 " answers, every promise kept; slowest takeover %" PRId64
           " ms from a live node, %" PRId64 " ms from a dead one\n",
           options.seeds, totals.answers, totals.slowest_live_takeover_ms,
           totals.slowest_dead_takeover_ms);
    return !options.needs_coverage || report_coverage() ? EXIT_SUCCESS : EXIT_FAILURE;
}
