#include "node/staging.h"

#include "os/file.h"
#include "sqlite/backup.h"
#include "sqlite/sqlite_store.h"

#define READY_FILE "ready"

// The database is moved first, so the others are never taken for another database's.
static const char *const STORE_FILES[] = {DATABASE_FILE, DATABASE_FILE "-wal", DATABASE_FILE "-shm",
                                          LAST_COMMIT_FILE};

static bool remove_file(const char *folder, const char *name, Problem *problem) {
    char *path = alloc_printf("%s/%s", folder, name);
    bool is_gone = system_remove(path) || file_fail(problem, "remove", path);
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

bool folder_has_store(const char *folder) {
    bool has_store = false;
    for (size_t i = 0; i < COUNT_OF(STORE_FILES); i++) {
        has_store |= folder_has(folder, STORE_FILES[i]);
    }
    return has_store;
}

bool move_store(const char *from, const char *to, Problem *problem) {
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

bool staging_begin(const char *folder, Problem *problem) {
    char *staging = alloc_printf("%s/" STAGING_FOLDER, folder);
    bool is_made = folder_make(staging, problem);
    free(staging);
    return is_made;
}

static bool copy_into(const char *staging, Store *source, Problem *problem) {
    char *path = alloc_printf("%s/" DATABASE_FILE, staging);
    bool is_copied = empty_staging(staging, problem) && backup_write(source, false, path, problem);
    free(path);
    return is_copied;
}

bool staging_prepare(const char *folder, Store *source, Editor editor, Problem *problem) {
    char *staging = alloc_printf("%s/" STAGING_FOLDER, folder);
    char *ready = alloc_printf("%s/" READY_FILE, staging);
    bool is_copied = staging_begin(folder, problem) && copy_into(staging, source, problem);
    source->close(source);
    bool is_ready = is_copied && sqlite_store_edit(staging, editor, problem) &&
                    file_write_private(ready, (Slice){0}, problem);
    // Without a database, the staging folder is all that stops a server from starting a new world.
    if (!is_ready && empty_staging(staging, &(Problem){""}) && folder_has(folder, DATABASE_FILE)) {
        system_remove_folder(staging);
    }
    free(ready);
    free(staging);
    return is_ready;
}

bool staging_is_ready(const char *folder) {
    return folder_has(folder, STAGING_FOLDER "/" READY_FILE);
}

bool staging_put_in_place(const char *folder, Problem *problem) {
    char *staging = alloc_printf("%s/" STAGING_FOLDER, folder);
    bool is_done = move_store(staging, folder, problem) && empty_staging(staging, problem);
    system_remove_folder(staging);
    free(staging);
    return is_done;
}
