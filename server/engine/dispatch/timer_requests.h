// Fires the timers that are due, each as a request of the server's own. One that is refused, or has
// to wait for a load, stays saved and is tried again soon.
#ifndef COFFER_TIMER_REQUESTS_H
#define COFFER_TIMER_REQUESTS_H

#include "common/context.h"

void timer_requests_run_due(Engine *engine);

#endif
