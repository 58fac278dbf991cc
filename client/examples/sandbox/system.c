#include "system.h"

#ifdef _WIN32

#include <io.h>
#include <winsock2.h>

long long now_ms(void) {
    return (long long)GetTickCount64();
}

void wait_for_socket(long long socket, int most_ms) {
    if (socket < 0) {
        Sleep((DWORD)most_ms); // WSAPoll would fail at once
    } else {
        WSAPoll(&(WSAPOLLFD){(SOCKET)socket, POLLIN, 0}, 1, most_ms);
    }
}

bool sync_file(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool replace_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

#include <poll.h>
#include <time.h>
#include <unistd.h>

long long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

void wait_for_socket(long long socket, int most_ms) {
    poll(&(struct pollfd){(int)socket, POLLIN, 0}, 1, most_ms);
}

bool sync_file(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif
