#include "program/log.h"

#include "base/json.h"
#include "base/text.h"

#include <time.h>

static const char *const LEVEL_NAMES[] = {"error", "warning", "info", "verbose"};

static void put_time(Buffer *out) {
    struct timespec now;
    struct tm parts;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    buffer_printf(out, "%s.%03ldZ", text, now.tv_nsec / 1000000);
}

static void write_entry(const Log *log, LogLevel level, Slice text) {
    Buffer time = {0};
    Buffer message = {0};
    Buffer line = {0};
    put_time(&time);
    text_escape(&message, text);
    if (log->is_json) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "time", buffer_text(&time));
        cJSON_AddStringToObject(entry, "level", LEVEL_NAMES[level]);
        cJSON_AddStringToObject(entry, "message", buffer_text(&message));
        json_print(&line, entry);
        cJSON_Delete(entry);
    } else {
        buffer_printf(&line, "%s %-7s %s", buffer_text(&time), LEVEL_NAMES[level],
                      buffer_text(&message));
    }
    buffer_printf(&line, "\n");
    fputs(buffer_text(&line), stderr);
    buffer_free(&time);
    buffer_free(&message);
    buffer_free(&line);
}

void log_write(const Log *log, LogLevel level, const char *format, ...) {
    if (level > log->level) {
        return;
    }
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    write_entry(log, level, buffer_slice(&text));
    buffer_free(&text);
}
