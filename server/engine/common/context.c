#include "common/context.h"

void engine_log(const Engine *engine, LogLevel level, const char *format, ...) {
    if (level > engine->settings.log_level) {
        return;
    }
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    engine->host.log(engine->host.context, level, buffer_text(&text));
    buffer_free(&text);
}
