// Invariants, which hold in every build. Bad input never reaches one: it gets a named reason.
#ifndef COFFER_REQUIRE_H
#define COFFER_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

_Noreturn static inline void require_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "coffer: broken invariant at %s:%d: %s\n", file, line, condition);
    abort();
}

#define REQUIRE(condition) ((condition) ? (void)0 : require_failed(#condition, __FILE__, __LINE__))

#if defined(__MINGW32__) // where `printf` would mean Microsoft's old one, without %zu
#define PRINTF_LIKE(format_at)                                                                     \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, 0)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(printf, format_at, 0)))
#else
#define PRINTF_LIKE(format_at)
#define VPRINTF_LIKE(format_at)
#endif

#endif
