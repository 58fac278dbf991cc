// The server's log, on standard error: one line for each entry, whatever its text holds.
#ifndef COFFER_LOG_H
#define COFFER_LOG_H

#include "base/bytes.h"
#include "common/log_level.h"

#define LOG_LEVELS "error|warning|info|verbose"
#define LOG_FORMATS "text|json"

typedef struct {
    LogLevel level;
    bool is_json;
} Log;

PRINTF_LIKE(3) void log_write(const Log *log, LogLevel level, const char *format, ...);

#endif
