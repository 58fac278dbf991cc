#include "os/lock.h"

#include "os/system.h"

#include <windows.h>

// The lock belongs to the handle, so it keeps out the rest of this process too. Nobody can read a
// locked byte, so it is one far past the end, and a tool can still copy the folder.
static OVERLAPPED locked_place(void) {
    OVERLAPPED place = {0};
    place.Offset = MAXLONG;
    return place;
}

int lock_take(const char *path, Problem *problem) {
    File file = system_open(path, OPEN_TO_WRITE);
    if (file == NO_FILE) {
        *problem = system_error_text(system_error());
        return LOCK_FAILED;
    }
    int lock = (int)file; // a handle has 32 significant bits
    REQUIRE(lock >= 0);
    OVERLAPPED place = locked_place();
    if (!LockFileEx(LongToHandle(lock), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1,
                    0, &place)) {
        int cause = system_error();
        *problem = system_error_text(cause);
        system_close(file);
        return cause == ERROR_LOCK_VIOLATION ? LOCK_IS_TAKEN : LOCK_FAILED;
    }
    return lock;
}

// Windows may take its time over a lock that is only closed.
void lock_release(int lock) {
    OVERLAPPED place = locked_place();
    UnlockFileEx(LongToHandle(lock), 0, 1, 0, &place);
    system_close(lock);
}
