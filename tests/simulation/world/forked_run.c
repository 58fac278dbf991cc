#include "forked_run.h"

#include <sys/wait.h>
#include <unistd.h>

_Noreturn static void testify(int descriptor, Slice rest) {
    while (rest.size) {
        ssize_t written = write(descriptor, rest.data, rest.size);
        REQUIRE(written > 0);
        rest = slice_from(rest, (size_t)written);
    }
    _Exit(EXIT_SUCCESS);
}

static void listen_to_end(int descriptor, Buffer *report) {
    uint8_t part[4096];
    for (ssize_t size; (size = read(descriptor, part, sizeof part));) {
        REQUIRE(size > 0);
        buffer_append(report, (Slice){part, (size_t)size});
    }
}

Buffer forked_run(void (*act)(void *context, Buffer *report), void *context) {
    Buffer report = {0};
    int ends[2];
    pid_t copy = pipe(ends) == 0 ? fork() : -1;
    REQUIRE(copy >= 0);
    if (copy == 0) {
        act(context, &report);
        testify(ends[1], buffer_slice(&report));
    }
    close(ends[1]);
    listen_to_end(ends[0], &report);
    close(ends[0]);
    int status = 0;
    bool has_ended = waitpid(copy, &status, 0) == copy;
    REQUIRE(has_ended && status == 0);
    return report;
}
