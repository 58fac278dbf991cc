// Prints the 99th percentile, in ms, of writing 4 KiB and syncing it.
// Usage: bench_sync_probe NEW_FILE SECONDS
#include "base/alloc.h"
#include "base/require.h"
#include "bench/latencies.h"
#include "clock/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static const char PAGE[4096];
    static Latencies latencies;
    int file = argc == 3 ? open(argv[1], O_WRONLY | O_CREAT | O_EXCL, 0600) : -1;
    REQUIRE(file >= 0 && unlink(argv[1]) == 0);
    for (int64_t until_ms = steady_ms() + 1000 * strtol(argv[2], NULL, 10);
         steady_ms() < until_ms;) {
        int64_t started_us = steady_us();
        REQUIRE(write(file, PAGE, sizeof PAGE) == sizeof PAGE && fdatasync(file) == 0);
        latencies_add(&latencies, steady_us() - started_us);
    }
    printf("%.3f\n", latencies_ms(&latencies, 0.99));
    return EXIT_SUCCESS;
}
