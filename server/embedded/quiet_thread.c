#include "embedded/quiet_thread.h"

#include "base/alloc.h"

#ifdef _WIN32

// Windows sends no signals to a thread.
static int create_without_signals(uv_thread_t *thread, uv_thread_cb run, void *context) {
    return uv_thread_create(thread, run, context);
}

#else

// A garbage collector takes in each thread that calls a log written in its language, and from then
// on stops it with a signal: Mono with a real-time one, and Unity's Boehm with these two. Were they
// blocked, the game would hang in its next collection.
static void spare_signals_of_collectors(sigset_t *blocked) {
#ifdef __linux__
    sigdelset(blocked, SIGPWR);
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++) {
        sigdelset(blocked, signal);
    }
#endif
    sigdelset(blocked, SIGXCPU);
}

// A thread inherits the mask, so there is no moment at which it could take a signal. A write past
// the limit on a file's size then only fails. Faults still reach the game's crash reporter.
static int create_without_signals(uv_thread_t *thread, uv_thread_cb run, void *context) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        sigdelset(&blocked, FAULTS[i]);
    }
    spare_signals_of_collectors(&blocked);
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
