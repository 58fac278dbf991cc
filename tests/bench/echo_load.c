// Loads the server that does nothing, with the crowd that `coffer bench` uses, and 12 bytes a
// request. Usage: bench_echo_load HOST:PORT CLIENTS SECONDS DEPTH RATE
#include "base/alloc.h"
#include "bench/crowd.h"

#include <stdio.h>

static void connected(void *context, Crowd *crowd, size_t client) {
    (void)context;
    (void)client;
    crowd_ready(crowd);
}

static void received(void *context, Crowd *crowd, size_t client, Slice message) {
    (void)context;
    (void)message;
    crowd_answered(crowd, client);
}

static void ask(void *context, Crowd *crowd, size_t client, int64_t requests) {
    static const uint8_t REQUEST[12];
    (void)context;
    while (requests--) {
        crowd_send(crowd, client, SLICE_OF_ARRAY(REQUEST));
    }
}

int main(int argc, char **argv) {
    REQUIRE(argc == 6);
    Pace pace = {{0},
                 strtol(argv[2], NULL, 10),
                 strtol(argv[3], NULL, 10),
                 strtol(argv[4], NULL, 10),
                 strtol(argv[5], NULL, 10)};
    static Timing timing;
    Problem problem;
    if (!destination_parse(argv[1], &pace.server, &problem) ||
        !crowd_run(pace, (Dialect){NULL, connected, received, ask}, &timing, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    timing_print(&timing, pace, true);
    return EXIT_SUCCESS;
}
