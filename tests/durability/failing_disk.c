// Makes the disk fail under the real SQLite, as the symbolic link named by FAILING_DISK says:
//     full     writes fail with ENOSPC
//     sync     syncs fail with EIO, though what was written stays
//     hang     syncs wait until the link changes, and so does read number HANGING_READ
//     N        the process is killed at its Nth write or sync from then on
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_ordered(const char *fault) {
    static _Atomic long calls;
    char order[32] = {0};
    const char *link = getenv("FAILING_DISK");
    if (link == NULL || readlink(link, order, sizeof order - 1) <= 0) {
        return false;
    }
    if (strcmp(fault, "hang") != 0 && ++calls == strtol(order, NULL, 10)) {
        raise(SIGKILL);
    }
    return strcmp(order, fault) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    if (is_ordered("full")) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}

ssize_t pread64(int file, void *bytes, size_t size, off64_t offset) {
    static _Atomic long reads;
    const char *hanging = getenv("HANGING_READ");
    if (hanging && ++reads == strtol(hanging, NULL, 10)) {
        fputs("a read hangs\n", stderr);
        while (is_ordered("hang")) {
            poll(NULL, 0, 1);
        }
    }
    return syscall(SYS_pread64, file, bytes, size, offset);
}

int fdatasync(int file) {
    while (is_ordered("hang")) {
        poll(NULL, 0, 1);
    }
    if (is_ordered("sync")) {
        errno = EIO;
        return -1;
    }
    return (int)syscall(SYS_fdatasync, file);
}

int fsync(int file) {
    return fdatasync(file);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
