#include "node/data_folder.h"

#include "os/file.h"
#include "sqlite/sqlite_store.h"

// The lock is on a file of its own, since closing any descriptor of the database would drop
// SQLite's locks.
int data_folder_lock(const char *folder, Problem *problem) {
    if (!folder_make(folder, problem)) {
        return LOCK_FAILED;
    }
    char *path = alloc_printf("%s/lock", folder);
    int lock = lock_take(path, problem);
    free(path);
    if (lock == LOCK_IS_TAKEN) {
        fail(problem, "cannot lock the data folder %s: another cofferd is using it, or a game",
             folder);
    } else if (lock == LOCK_FAILED) {
        fail(problem, "cannot write in the data folder %s: %s", folder, problem->text);
    }
    return lock;
}

int data_folder_lock_existing(const char *folder, Problem *problem) {
    if (!folder_has(folder, DATABASE_FILE) && !folder_has(folder, STAGING_FOLDER)) {
        fail(problem, "there is no database at %s", folder);
        return LOCK_FAILED;
    }
    return data_folder_lock(folder, problem);
}
