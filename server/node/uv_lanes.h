// The threads that touch the store, one for each lane. They hand each job back on the loop. A job
// that fails comes back like any other.
#ifndef COFFER_UV_LANES_H
#define COFFER_UV_LANES_H

#include "store/store.h"

#include <uv.h>

typedef struct Lanes Lanes;

// Takes the store, even if it fails and gives NULL.
Lanes *lanes_start(uv_loop_t *loop, Store *store, void (*done)(void *context, StoreJob *job),
                   void *context, Problem *problem);
void lanes_submit(Lanes *lanes, StoreJob *job);
// Waits for a commit that is running, drops all other jobs, and closes the store. Not from within
// `done`.
void lanes_stop(Lanes *lanes);

#endif
