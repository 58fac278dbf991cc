#include "os/secret_file.h"

#include "base/text.h"
#include "os/file.h"

enum { SECRET_BYTES_MAX = 4096 };

bool secret_file_read(const char *path, Buffer *secret, Problem *problem) {
    Buffer contents = {0};
    bool is_read = file_read(path, SECRET_BYTES_MAX, &contents, problem);
    Slice text = buffer_slice(&contents);
    is_read = is_read &&
              (text_of_file(&text, problem) || fail(problem, "%s:%s", path, problem->text)) &&
              (text_trim(text).size || fail(problem, "%s holds no secret", path));
    if (is_read) {
        secret->size = 0;
        buffer_append(secret, text_trim(text));
    }
    buffer_free(&contents);
    return is_read;
}
