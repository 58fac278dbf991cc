#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 65536, FOLDER_DEPTH_MAX = 16 };

static bool fail_on(Problem *problem, const char *action, const char *path) {
    return fail(problem, "cannot %s %s: %s", action, path, strerror(errno));
}

bool file_read(const char *path, size_t bytes_max, Buffer *out, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_on(problem, "read", path);
    }
    size_t start = out->size;
    size_t got = READ_BYTES;
    while (got == READ_BYTES && out->size - start <= bytes_max) {
        got = fread(buffer_extend(out, READ_BYTES), 1, READ_BYTES, file);
        out->size -= READ_BYTES - got;
    }
    bool is_read = !ferror(file) || fail_on(problem, "read", path);
    fclose(file);
    if (is_read && out->size - start > bytes_max) {
        return fail(problem, "%s is over the limit of %zu bytes", path, bytes_max);
    }
    return is_read;
}

static bool sync_path(const char *path, Problem *problem) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_synced = (file >= 0 && fsync(file) == 0) || fail_on(problem, "sync", path);
    if (file >= 0) {
        close(file);
    }
    return is_synced;
}

bool file_publish(const char *finished, const char *path, Problem *problem) {
    char *folder = path_beside(path, ".");
    bool is_done = sync_path(finished, problem) &&
                   (rename(finished, path) == 0 || fail_on(problem, "create", path)) &&
                   sync_path(folder, problem);
    free(folder);
    return is_done;
}

bool file_write_private(const char *path, Slice contents, Problem *problem) {
    char *partial = alloc_printf("%s.partial", path);
    unlink(partial);
    int file = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool is_written =
        (file >= 0 && write(file, contents.data, contents.size) == (ssize_t)contents.size) ||
        fail_on(problem, "write", path);
    if (file >= 0) {
        close(file);
    }
    is_written = is_written && file_publish(partial, path, problem);
    free(partial);
    return is_written;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool folder_has(const char *folder, const char *name) {
    char *path = alloc_printf("%s/%s", folder, name);
    bool exists = file_exists(path);
    free(path);
    return exists;
}

bool folder_make(const char *path, Problem *problem) {
    char *part = alloc_text(path);
    bool is_made = true;
    for (size_t end = 1; is_made && end <= strlen(path); end++) {
        if (path[end] == '/' || path[end] == '\0') {
            part[end] = '\0';
            is_made = file_exists(part) || mkdir(part, 0700) == 0 ||
                      fail_on(problem, "make the folder", part);
            part[end] = path[end];
        }
    }
    free(part);
    return is_made;
}

char *path_beside(const char *file, const char *path) {
    const char *slash = path[0] == '/' ? NULL : strrchr(file, '/');
    return alloc_printf("%.*s%s", slash ? (int)(slash + 1 - file) : 0, file, path);
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool collect(Paths *paths, const char *path, const char *extension, int depth,
                    Problem *problem) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (depth == 0 || has_extension(path, extension)) {
            LIST_ADD(*paths, alloc_text(path));
        }
        return true;
    }
    if (depth > FOLDER_DEPTH_MAX) {
        return fail(problem, "%s lies more than %d folders deep", path, FOLDER_DEPTH_MAX);
    }
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    bool is_read = count >= 0 || fail_on(problem, "read", path);
    for (int i = 0; i < count; i++) {
        char *inner = alloc_printf("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                                   entries[i]->d_name);
        is_read = is_read && collect(paths, inner, extension, depth + 1, problem);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return is_read;
}

bool paths_collect(Paths *paths, const char *path, const char *extension, Problem *problem) {
    size_t before = paths->count;
    return collect(paths, path, extension, 0, problem) &&
           (paths->count > before || fail(problem, "%s holds no %s files", path, extension));
}

void paths_free(Paths *paths) {
    LIST_EACH (i, *paths) {
        free(paths->at[i]);
    }
    free(paths->at);
}
