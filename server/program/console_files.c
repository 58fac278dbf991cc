#include "program/console_files.h"

#include "base/alloc.h"

typedef struct {
    const char *name;
    Slice bytes;
} ConsoleFile;

#include "console_files.inc" // FILES, which ends with a row of zeros

static const char *type_of(const char *name) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    size_t i = 0;
    while (strcmp(strrchr(name, '.'), TYPES[i][0]) != 0) {
        i++;
        REQUIRE(i < COUNT_OF(TYPES));
    }
    return TYPES[i][1];
}

bool console_files_answer(Slice path, WebResponse *response) {
    if (slice_is(path, "/")) {
        path = slice_of("index.html");
    } else if (!slice_strip(&path, "/console/")) {
        return false;
    }
    for (const ConsoleFile *file = FILES; file->name; file++) {
        if (slice_is(path, file->name)) {
            response->status = WEB_OK;
            response->content_type = type_of(file->name);
            buffer_append(&response->body, file->bytes);
            return true;
        }
    }
    return false;
}
