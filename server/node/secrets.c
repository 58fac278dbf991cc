#include "node/secrets.h"

#include "crypto/crypto.h"
#include "os/file.h"
#include "os/secret_file.h"
#include "proto/ticket.h"

static char *previous_path(const char *path) {
    return alloc_printf("%s.previous", path);
}

char *secrets_default_path(const char *data_folder) {
    return alloc_printf("%s/secret", data_folder);
}

bool secrets_create(const char *path, Problem *problem) {
    uint8_t random[SECRET_BYTES_ADVISED];
    random_bytes(random, sizeof random);
    Buffer text = {0};
    for (size_t i = 0; i < sizeof random; i++) {
        buffer_printf(&text, "%02x", random[i]);
    }
    buffer_printf(&text, "\n");
    bool is_written = file_write_private(path, buffer_slice(&text), problem);
    buffer_free(&text);
    return is_written;
}

bool secrets_read(const char *path, Secrets *secrets, Problem *problem) {
    Secrets read = {0};
    bool is_read = true;
    if (path) {
        char *previous = previous_path(path);
        is_read = secret_file_read(path, &read.current, problem) &&
                  (!file_exists(previous) || secret_file_read(previous, &read.previous, problem));
        free(previous);
    } else {
        buffer_append(&read.current, slice_of(DEV_SECRET));
    }
    secrets_free(is_read ? secrets : &read);
    *secrets = is_read ? read : *secrets;
    return is_read;
}

bool secrets_are_public(const Secrets *secrets) {
    return slice_is(buffer_slice(&secrets->current), DEV_SECRET) ||
           slice_is(buffer_slice(&secrets->previous), DEV_SECRET);
}

bool secrets_rotate(const char *path, Problem *problem) {
    char *previous = previous_path(path);
    Buffer present = {0};
    bool is_rotated =
        (!file_exists(previous) ||
         fail(problem, "%s is still accepted; remove it first, to end the last overlap",
              previous)) &&
        secret_file_read(path, &present, problem) &&
        file_write_private(previous, buffer_slice(&present), problem) &&
        secrets_create(path, problem);
    buffer_free(&present);
    free(previous);
    return is_rotated;
}

void secrets_free(Secrets *secrets) {
    buffer_free(&secrets->current);
    buffer_free(&secrets->previous);
}
