#include "report.h"

#include "proto/codec.h"

#include <signal.h>
#include <unistd.h>

// Global, since a signal handler needs it.
static struct {
    char replay[1024];
    size_t replay_size;
    bool traces;
    int64_t steady_ms;
} run;

static void print_replay(int signal_number) {
    (void)signal_number;
    ssize_t written = write(STDOUT_FILENO, run.replay, run.replay_size);
    _Exit(written < 0 ? 2 : EXIT_FAILURE);
}

void report_begin_run(const char *program, uint64_t seed, bool traces) {
    run.traces = traces;
    run.steady_ms = 0;
    run.replay_size =
        (size_t)snprintf(run.replay, sizeof run.replay,
                         "replay: %.900s --seed %" PRIu64 " --trace\n", program, seed);
    struct sigaction action = {.sa_handler = print_replay};
    sigaction(SIGABRT, &action, NULL);
#ifndef __SANITIZE_ADDRESS__ // which explains the fault first, and then aborts
    sigaction(SIGSEGV, &action, NULL);
#endif
}

void report_set_time(int64_t steady_ms) {
    run.steady_ms = steady_ms;
}

void trace(const char *format, ...) {
    if (!run.traces) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    printf("%7" PRId64 " ms  ", run.steady_ms);
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
}

void trace_message(const char *direction, uint64_t link, Slice message) {
    if (run.traces) {
        Buffer dump = {0};
        wire_dump(&dump, message);
        trace("%s link %" PRIu64 ": %s", direction, link, buffer_text(&dump));
        buffer_free(&dump);
    }
}

void report_broken(const char *promise, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("broken promise: %s, at %" PRId64 " ms: ", promise, run.steady_ms);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n%s", run.replay);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}
