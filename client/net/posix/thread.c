#include "net/thread.h"

#include "base/alloc.h"
#include "base/require.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

typedef struct {
    ThreadJob *job;
    void *context;
} Start;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void thread_lock(void) {
    REQUIRE(pthread_mutex_lock(&lock) == 0);
}

void thread_unlock(void) {
    REQUIRE(pthread_mutex_unlock(&lock) == 0);
}

// This code may be in libcoffer.so or in a game's plug-in, so it asks where it is. In the main
// program, which is never unloaded, the dlopen fails.
static void stay_loaded(void) {
    Dl_info module;
    if (dladdr(&lock, &module) &&
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == NULL) {
        dlerror(); // so that the game does not take the error for its own
    }
}

static void *run(void *argument) {
    Start start = *(Start *)argument;
    free(argument);
    start.job(start.context);
    return NULL;
}

bool thread_start(ThreadJob *job, void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stay_loaded);
    Start *start = NEW(Start);
    *start = (Start){job, context};

    // A thread inherits the mask, so there is no moment at which it could take a signal.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool is_started = pthread_create(&thread, NULL, run, start) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    if (is_started) {
        pthread_detach(thread);
    } else {
        free(start);
    }
    return is_started;
}
