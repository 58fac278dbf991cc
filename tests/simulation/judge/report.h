// How a run says what it does, and how it fails. Every failure ends the process with the command
// that replays it: a broken promise, a broken invariant of the product, or a crash.
#ifndef COFFER_SIM_REPORT_H
#define COFFER_SIM_REPORT_H

#include "base/bytes.h"

#include <inttypes.h>

void report_begin_run(const char *program, uint64_t seed, bool traces);
void report_set_time(int64_t steady_ms);

PRINTF_LIKE(1) void trace(const char *format, ...);
void trace_message(const char *direction, uint64_t link, Slice message);

// `promise` is one word, which docs/simulator.md explains.
PRINTF_LIKE(2) _Noreturn void report_broken(const char *promise, const char *format, ...);

#define CHECK(promise, condition, ...)                                                             \
    ((condition) ? (void)0 : report_broken((promise), __VA_ARGS__))

#endif
