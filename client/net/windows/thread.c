#include "net/thread.h"

#include "base/alloc.h"

#include <process.h>
#include <windows.h>

typedef struct {
    ThreadJob *job;
    void *context;
} Start;

static SRWLOCK lock = SRWLOCK_INIT;

void thread_lock(void) {
    AcquireSRWLockExclusive(&lock);
}

void thread_unlock(void) {
    ReleaseSRWLockExclusive(&lock);
}

// This code may be in coffer.dll or in a game's plug-in, so it names its module by an address.
static bool stay_loaded(void) {
    HMODULE module = NULL;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_PIN,
                              (const wchar_t *)&lock, &module);
}

static void run(void *argument) {
    Start start = *(Start *)argument;
    free(argument);
    start.job(start.context);
}

bool thread_start(ThreadJob *job, void *context) {
    Start *start = NEW(Start);
    *start = (Start){job, context};
    // Unlike _beginthreadex, it closes the thread's handle by itself.
    bool is_started = stay_loaded() && _beginthread(run, 0, start) != (uintptr_t)-1;
    if (!is_started) {
        free(start);
    }
    return is_started;
}
