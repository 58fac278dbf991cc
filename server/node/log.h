// A node's log: one line for each entry, whatever its text holds.
#ifndef COFFER_LOG_H
#define COFFER_LOG_H

#include "base/bytes.h"
#include "common/log_level.h"

typedef struct {
    LogLevel level;
    // From any of the node's threads. The line has no control characters.
    void (*write)(void *context, LogLevel level, const char *line);
    void *context;
} Log;

PRINTF_LIKE(3) void log_write(const Log *log, LogLevel level, const char *format, ...);

#endif
