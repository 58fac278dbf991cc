#include "sqlite/last_commit.h"

#include "base/text.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    struct stat status;
    return stat(path, &status) == 0
               ? status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000
               : 0;
}

int last_commit_open(const char *path, Problem *problem) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) {
        fail(problem, "cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

bool last_commit_write(int file, int64_t commit) {
    char text[LAST_COMMIT_BYTES + 2];
    snprintf(text, sizeof text, "%*" PRId64 "\n", LAST_COMMIT_BYTES - 1, commit);
    return pwrite(file, text, LAST_COMMIT_BYTES, 0) == LAST_COMMIT_BYTES;
}
