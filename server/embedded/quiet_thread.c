#include "embedded/quiet_thread.h"

#include "base/alloc.h"

#ifdef _WIN32

// Windows sends no signals to a thread.
static int create_without_signals(uv_thread_t *thread, uv_thread_cb run, void *context) {
    return uv_thread_create(thread, run, context);
}

#else

// A thread inherits the mask, so there is no moment at which it could take a signal. A write past
// the limit on a file's size then only fails. Faults still reach the game's crash reporter.
static int create_without_signals(uv_thread_t *thread, uv_thread_cb run, void *context) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        sigdelset(&blocked, FAULTS[i]);
    }
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int error = uv_thread_create(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

#endif

bool quiet_thread_start(uv_thread_t *thread, uv_thread_cb run, void *context, Problem *problem) {
    int error = create_without_signals(thread, run, context);
    return error == 0 || fail(problem, "cannot start a thread: %s", uv_strerror(error));
}
