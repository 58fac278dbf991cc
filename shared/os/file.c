#include "os/file.h"

#include <string.h>

enum { READ_BYTES = 65536, FOLDER_DEPTH_MAX = 16 };

bool file_fail(Problem *problem, const char *action, const char *path) {
    return fail(problem, "cannot %s %s: %s", action, path, system_error_text(system_error()).text);
}

bool file_read(const char *path, size_t bytes_max, Buffer *out, Problem *problem) {
    File file = system_open(path, OPEN_TO_READ);
    if (file == NO_FILE) {
        return file_fail(problem, "read", path);
    }
    size_t start = out->size;
    int64_t got = 1;
    while (got > 0 && out->size - start <= bytes_max) {
        got = system_read(file, buffer_extend(out, READ_BYTES), READ_BYTES);
        out->size -= READ_BYTES - (size_t)MAX_OF(got, 0);
    }
    bool is_read = got >= 0 || file_fail(problem, "read", path);
    system_close(file);
    if (is_read && out->size - start > bytes_max) {
        return fail(problem, "%s is over the limit of %zu bytes", path, bytes_max);
    }
    return is_read;
}

bool file_publish(const char *finished, const char *path, Problem *problem) {
    char *folder = path_beside(path, ".");
    bool is_done = (system_sync(finished) || file_fail(problem, "sync", finished)) &&
                   (system_rename(finished, path) || file_fail(problem, "create", path)) &&
                   (system_sync_folder(folder) || file_fail(problem, "sync", folder));
    free(folder);
    return is_done;
}

bool file_write_private(const char *path, Slice contents, Problem *problem) {
    char *partial = alloc_printf("%s.partial", path);
    system_remove(partial);
    File file = system_open(partial, OPEN_NEW);
    bool is_written =
        (file != NO_FILE && system_overwrite(file, contents)) || file_fail(problem, "write", path);
    if (file != NO_FILE) {
        system_close(file);
    }
    is_written = is_written && file_publish(partial, path, problem);
    free(partial);
    return is_written;
}

bool file_exists(const char *path) {
    return system_status(path).exists;
}

bool folder_has(const char *folder, const char *name) {
    char *path = alloc_printf("%s/%s", folder, name);
    bool exists = file_exists(path);
    free(path);
    return exists;
}

// Another server may be making the same parent, so it looks again after a failure.
static bool make_one_folder(const char *path, Problem *problem) {
    if (file_exists(path) || system_make_folder(path)) {
        return true;
    }
    file_fail(problem, "make the folder", path);
    return file_exists(path);
}

bool folder_make(const char *path, Problem *problem) {
    char *part = alloc_text(path);
    bool is_made = true;
    for (size_t end = system_root_bytes(path) + 1; is_made && end <= strlen(path); end++) {
        if (system_is_separator(path[end]) || path[end] == '\0') {
            part[end] = '\0';
            is_made = make_one_folder(part, problem);
            part[end] = path[end];
        }
    }
    free(part);
    return is_made;
}

// What follows the last separator.
static const char *path_name(const char *path) {
    const char *name = path + system_root_bytes(path);
    for (const char *at = name; *at; at++) {
        if (system_is_separator(*at)) {
            name = at + 1;
        }
    }
    return name;
}

char *path_beside(const char *file, const char *path) {
    int folder_bytes = system_root_bytes(path) ? 0 : (int)(path_name(file) - file);
    return alloc_printf("%.*s%s", folder_bytes, file, path);
}

// Not tolower, which follows the game's locale.
bool path_ends_with(const char *path, const char *ending) {
    if (strlen(path) < strlen(ending)) {
        return false;
    }
    const char *tail = path + strlen(path) - strlen(ending);
    for (size_t i = 0; tail[i]; i++) {
        bool is_capital = tail[i] >= 'A' && tail[i] <= 'Z';
        if ((is_capital ? tail[i] - 'A' + 'a' : tail[i]) != ending[i]) {
            return false;
        }
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool collect(Paths *paths, const char *path, const char *extension, int depth,
                    Problem *problem) {
    if (!system_status(path).is_folder) {
        if (depth == 0 || path_ends_with(path, extension)) {
            LIST_ADD(*paths, alloc_text(path));
        }
        return true;
    }
    if (depth > FOLDER_DEPTH_MAX) {
        return fail(problem, "%s lies more than %d folders deep", path, FOLDER_DEPTH_MAX);
    }
    Paths names = {0};
    bool is_read = system_list(path, &names) || file_fail(problem, "read", path);
    if (names.count) {
        qsort(names.at, names.count, sizeof *names.at, compare_names);
    }
    const char *separator = system_is_separator(path[strlen(path) - 1]) ? "" : "/";
    for (size_t i = 0; is_read && i < names.count; i++) {
        char *inner = alloc_printf("%s%s%s", path, separator, names.at[i]);
        is_read = collect(paths, inner, extension, depth + 1, problem);
        free(inner);
    }
    paths_free(&names);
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
