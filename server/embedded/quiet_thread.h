// A thread that gets none of the game's signals, and nor do the threads that it starts.
#ifndef COFFER_QUIET_THREAD_H
#define COFFER_QUIET_THREAD_H

#include "base/problem.h"

#include <uv.h>

bool quiet_thread_start(uv_thread_t *thread, uv_thread_cb run, void *context, Problem *problem);

#endif
