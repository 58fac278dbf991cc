// The steady clock, on counters that the test moves. Wine cannot put the machine to sleep.
#include "cmocka_all.h"

#include <time.h>
#include <windows.h>

enum { TICKS_A_SECOND = 10000000, COARSE_STEP = 156250 };

static int64_t awake_ticks = 400LL * 24 * 3600 * TICKS_A_SECOND;
static int64_t asleep_ticks;

#define QueryPerformanceFrequency(out) ((out)->QuadPart = TICKS_A_SECOND)
#define QueryPerformanceCounter(out) ((out)->QuadPart = awake_ticks + asleep_ticks)
#define QueryUnbiasedInterruptTime(out)                                                            \
    (*(out) = (ULONGLONG)(awake_ticks / COARSE_STEP * COARSE_STEP))
#include "../../shared/clock/windows/clock.c" // NOLINT(bugprone-suspicious-include)

static void it_counts_each_microsecond_that_the_machine_is_awake(void **state) {
    (void)state;
    int64_t start_us = steady_us();
    assert_int_equal(start_us, awake_ticks / 10);
    for (int64_t passed_us = 7; passed_us < 100000; passed_us += 7) {
        awake_ticks += 70;
        assert_int_equal(steady_us() - start_us, passed_us);
    }
    start_us = steady_us();
    awake_ticks += 3600LL * TICKS_A_SECOND;
    assert_int_equal(steady_us() - start_us, 3600000000);
}

static void it_stands_still_while_the_machine_sleeps(void **state) {
    (void)state;
    int64_t start_us = steady_us();
    awake_ticks += 2 * TICKS_A_SECOND;
    asleep_ticks += 8LL * 3600 * TICKS_A_SECOND;
    assert_int_equal(steady_us() - start_us, 2000000);
}

static void the_wall_clock_counts_from_1970(void **state) {
    (void)state;
    time_t before = time(NULL);
    int64_t now = wall_ms() / 1000;
    assert_in_range(now, before, time(NULL) + 1); // time() has the coarser clock
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_counts_each_microsecond_that_the_machine_is_awake),
        cmocka_unit_test(it_stands_still_while_the_machine_sleeps),
        cmocka_unit_test(the_wall_clock_counts_from_1970),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
