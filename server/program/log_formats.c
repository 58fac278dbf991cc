#include "program/log_formats.h"

#include "base/json.h"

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

// In one write, so that the entries of two threads do not mix.
static void print_and_free(Buffer *entry) {
    buffer_printf(entry, "\n");
    fputs(buffer_text(entry), stderr);
    buffer_free(entry);
}

void log_as_text(void *context, LogLevel level, const char *line) {
    (void)context;
    Buffer entry = {0};
    put_time(&entry);
    buffer_printf(&entry, " %-7s %s", LEVEL_NAMES[level], line);
    print_and_free(&entry);
}

void log_as_json(void *context, LogLevel level, const char *line) {
    (void)context;
    Buffer time = {0};
    put_time(&time);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "time", buffer_text(&time));
    cJSON_AddStringToObject(object, "level", LEVEL_NAMES[level]);
    cJSON_AddStringToObject(object, "message", line);
    Buffer entry = {0};
    json_print(&entry, object);
    print_and_free(&entry);
    cJSON_Delete(object);
    buffer_free(&time);
}
