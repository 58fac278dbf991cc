#include "program/staging.h"

#include "os/file.h"
#include "sqlite/backup.h"
#include "sqlite/sqlite_store.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define READY_FILE "ready"

// The database is moved first, so the others are never taken for another database's.
static const char *const STORE_FILES[] = {DATABASE_FILE, DATABASE_FILE "-wal", DATABASE_FILE "-shm",
                                          LAST_COMMIT_FILE};

static bool remove_file(const char *folder, const char *name, Problem *problem) {
    char *path = alloc_printf("%s/%s", folder, name);
    bool is_gone = unlink(path) == 0 || errno == ENOENT ||
                   fail(problem, "cannot remove %s: %s", path, strerror(errno));
    free(path);
    return is_gone;
}

static bool empty_staging(const char *staging, Problem *problem) {
    bool is_empty = remove_file(staging, READY_FILE, problem);
    for (size_t i = 0; i < COUNT_OF(STORE_FILES) && is_empty; i++) {
        is_empty = remove_file(staging, STORE_FILES[i], problem);
    }
    return is_empty;
}

static bool move_store(const char *from, const char *to, Problem *problem) {
    bool is_moved = true;
    for (size_t i = 0; i < COUNT_OF(STORE_FILES) && is_moved; i++) {
        char *source = alloc_printf("%s/%s", from, STORE_FILES[i]);
        char *target = alloc_printf("%s/%s", to, STORE_FILES[i]);
        is_moved = !file_exists(source) || file_publish(source, target, problem);
        free(source);
        free(target);
    }
    return is_moved;
}

static bool set_store_aside(const char *folder, Problem *problem) {
    bool has_store = false;
    for (size_t i = 0; i < COUNT_OF(STORE_FILES); i++) {
        has_store |= folder_has(folder, STORE_FILES[i]);
    }
    if (!has_store) {
        return true;
    }
    char *aside = alloc_printf("%s/replaced-%lld-XXXXXX", folder, (long long)time(NULL));
    bool is_aside =
        (mkdtemp(aside) || fail(problem, "cannot write in %s: %s", folder, strerror(errno))) &&
        move_store(folder, aside, problem);
    if (is_aside) {
        printf("the old database is kept in %s\n", aside);
    }
    free(aside);
    return is_aside;
}

static bool put_in_place(const char *staging, const char *folder, Problem *problem) {
    bool is_done = set_store_aside(folder, problem) && move_store(staging, folder, problem) &&
                   empty_staging(staging, problem);
    rmdir(staging);
    return is_done;
}

static bool copy_into(const char *staging, Store *source, Problem *problem) {
    char *path = alloc_printf("%s/" DATABASE_FILE, staging);
    bool is_copied = folder_make(staging, problem) && empty_staging(staging, problem) &&
                     backup_write(source, false, path, problem);
    free(path);
    return is_copied;
}

bool staging_replace(const char *folder, Store *source, Editor editor, Problem *problem) {
    char *staging = alloc_printf("%s/" STAGING_FOLDER, folder);
    char *ready = alloc_printf("%s/" READY_FILE, staging);
    bool is_copied = copy_into(staging, source, problem);
    source->close(source);
    bool is_ready = is_copied && sqlite_store_edit(staging, editor, problem) &&
                    file_write_private(ready, (Slice){0}, problem);
    // Without a database, the staging folder is all that stops a server from starting a new world.
    if (!is_ready && empty_staging(staging, &(Problem){""}) && folder_has(folder, DATABASE_FILE)) {
        rmdir(staging);
    }
    bool is_done = is_ready && put_in_place(staging, folder, problem);
    free(ready);
    free(staging);
    return is_done;
}

bool staging_resume(const char *folder, Problem *problem) {
    char *staging = alloc_printf("%s/" STAGING_FOLDER, folder);
    bool was_interrupted = folder_has(staging, READY_FILE) && !folder_has(folder, DATABASE_FILE);
    bool is_done = !was_interrupted || put_in_place(staging, folder, problem);
    free(staging);
    return is_done;
}
