// Makes the machine seem odd to one process:
//     FALSE_CLOCK     names a symbolic link, whose target is the wall clock's lead in seconds
//     SMALL_BUFFERS   if it is set, the kernel grants a socket only a small buffer
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static long seconds_ahead(void) {
    char seconds[32] = {0};
    const char *link = getenv("FALSE_CLOCK");
    return link && readlink(link, seconds, sizeof seconds - 1) > 0 ? strtol(seconds, NULL, 10) : 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int clock_gettime(clockid_t clock, struct timespec *now) {
    int result = (int)syscall(SYS_clock_gettime, clock, now);
    if (result == 0 && clock == CLOCK_REALTIME) {
        now->tv_sec += seconds_ahead();
    }
    return result;
}

int gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    struct timespec precise;
    clock_gettime(CLOCK_REALTIME, &precise);
    *now = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *out) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (out) {
        *out = now.tv_sec;
    }
    return now.tv_sec;
}

int setsockopt(int socket, int level, int option, const void *value, socklen_t size) {
    static const int SMALL_BYTES = 100000;
    if (level == SOL_SOCKET && option == SO_RCVBUF && getenv("SMALL_BUFFERS")) {
        value = &SMALL_BYTES;
    }
    return (int)syscall(SYS_setsockopt, socket, level, option, value, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
