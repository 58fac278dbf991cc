#include "os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// This kind of lock belongs to the descriptor. The older F_SETLK's belongs to the process, so it
// would let a game open one save twice. The two kinds exclude each other.
int lock_take(const char *path, Problem *problem) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) {
        fail(problem, "%s", strerror(errno));
        return LOCK_FAILED;
    }
    if (fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0) {
        bool is_taken = errno == EAGAIN || errno == EACCES;
        fail(problem, "%s", strerror(errno));
        close(file);
        return is_taken ? LOCK_IS_TAKEN : LOCK_FAILED;
    }
    return file;
}

void lock_release(int lock) {
    close(lock);
}
