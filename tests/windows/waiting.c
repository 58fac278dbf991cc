// The two calls of test_server.h that need no cofferd.
#include "clock/clock.h"
#include "test_server.h"

#include <windows.h>

int64_t test_now_ms(void) {
    return steady_ms();
}

void test_keep_waiting(int64_t started_ms, const char *what) {
    if (test_now_ms() - started_ms > TEST_PATIENCE_MS) {
        fprintf(stderr, "gave up waiting for %s\n", what);
        abort();
    }
    Sleep(1);
}
