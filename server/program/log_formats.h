// cofferd's log, on standard error, with the time and the level before each entry.
#ifndef COFFER_LOG_FORMATS_H
#define COFFER_LOG_FORMATS_H

#include "node/log.h"

#define LOG_LEVELS "error|warning|info|verbose"
#define LOG_FORMATS "text|json"

// For a Log's `write`. They need no context.
void log_as_text(void *context, LogLevel level, const char *line);
void log_as_json(void *context, LogLevel level, const char *line);

#endif
