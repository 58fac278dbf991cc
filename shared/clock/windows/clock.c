#include "clock/clock.h"

#include <windows.h>

enum { SLEEP_US_MIN = 1000000 };

static int64_t counter_us(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    // In two parts, since the whole count times a million would overflow within days.
    return ticks.QuadPart / per_second.QuadPart * 1000000 +
           ticks.QuadPart % per_second.QuadPart * 1000000 / per_second.QuadPart;
}

// The fine counter runs on while the machine sleeps, and a world would age by a whole night when a
// laptop is opened. The coarse one stops, as Linux's clock does, so the two tell the time slept.
int64_t steady_us(void) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static int64_t fine_lead_us; // at the last call
    static int64_t slept_us;
    AcquireSRWLockExclusive(&lock);
    ULONGLONG coarse = 0; // in tenths of a microsecond
    QueryUnbiasedInterruptTime(&coarse);
    int64_t fine_us = counter_us();
    int64_t lead_us = fine_us - (int64_t)(coarse / 10);
    if (lead_us - fine_lead_us >= SLEEP_US_MIN) {
        slept_us += lead_us - fine_lead_us;
    }
    fine_lead_us = lead_us;
    int64_t now_us = fine_us - slept_us;
    ReleaseSRWLockExclusive(&lock);
    return now_us;
}

int64_t steady_ms(void) {
    return steady_us() / 1000;
}

int64_t wall_ms(void) {
    static const int64_t MS_FROM_1601_TO_1970 = 11644473600000;
    FILETIME now; // in tenths of a microsecond
    GetSystemTimePreciseAsFileTime(&now);
    return (int64_t)((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) / 10000 -
           MS_FROM_1601_TO_1970;
}
