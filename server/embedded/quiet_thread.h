// A thread that gets no signals but its own faults and a garbage collector's. The threads that it
// starts inherit that.
#ifndef COFFER_QUIET_THREAD_H
#define COFFER_QUIET_THREAD_H

#include "base/problem.h"

#include <uv.h>

bool quiet_thread_start(uv_thread_t *thread, uv_thread_cb run, void *context, Problem *problem);

#endif
