#include "sqlite/last_commit.h"

#include "base/text.h"
#include "os/file.h"

#include <inttypes.h>

enum { LAST_COMMIT_BYTES = 20 };

int64_t last_commit_read(const char *path) {
    Buffer text = {0};
    Problem ignored;
    int64_t commit = 0;
    bool is_read = file_read(path, LAST_COMMIT_BYTES, &text, &ignored) &&
                   text_to_int(text_trim(buffer_slice(&text)), &commit);
    buffer_free(&text);
    return is_read ? commit : 0;
}

int64_t last_commit_written_ms(const char *path) {
    return system_status(path).written_ms;
}

File last_commit_open(const char *path, Problem *problem) {
    File file = system_open(path, OPEN_TO_WRITE);
    if (file == NO_FILE) {
        file_fail(problem, "write", path);
    }
    return file;
}

bool last_commit_write(File file, int64_t commit) {
    char text[LAST_COMMIT_BYTES + 2];
    snprintf(text, sizeof text, "%*" PRId64 "\n", LAST_COMMIT_BYTES - 1, commit);
    return system_overwrite(file, (Slice){(const uint8_t *)text, LAST_COMMIT_BYTES});
}
