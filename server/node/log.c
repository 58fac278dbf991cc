#include "node/log.h"

#include "base/text.h"

void log_write(const Log *log, LogLevel level, const char *format, ...) {
    if (level > log->level) {
        return;
    }
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    Buffer line = {0};
    text_escape(&line, buffer_slice(&text));
    log->write(log->context, level, buffer_text(&line));
    buffer_free(&line);
    buffer_free(&text);
}
