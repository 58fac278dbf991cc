#include "program/data_folder.h"

#include "os/file.h"
#include "sqlite/sqlite_store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// The lock is on a file of its own, since closing any descriptor of a file drops its locks.
int data_folder_lock(const char *folder, Problem *problem) {
    if (!folder_make(folder, problem)) {
        return -1;
    }
    char *path = alloc_printf("%s/lock", folder);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    free(path);
    if (file < 0) {
        fail(problem, "cannot write in the data folder %s: %s", folder, strerror(errno));
        return -1;
    }
    if (fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0) {
        bool is_taken = errno == EAGAIN || errno == EACCES;
        fail(problem, "cannot lock the data folder %s: %s", folder,
             is_taken ? "another cofferd is using it" : strerror(errno));
        close(file);
        return -1;
    }
    return file;
}

int data_folder_lock_existing(const char *folder, Problem *problem) {
    if (!folder_has(folder, DATABASE_FILE) && !folder_has(folder, STAGING_FOLDER)) {
        fail(problem, "there is no database at %s", folder);
        return -1;
    }
    return data_folder_lock(folder, problem);
}
