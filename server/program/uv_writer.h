// The one thread that touches the store. It runs jobs in order, and hands each back on the loop. A
// job that fails comes back like any other.
#ifndef COFFER_UV_WRITER_H
#define COFFER_UV_WRITER_H

#include "store/store.h"

#include <uv.h>

typedef struct Writer Writer;

// Takes the store.
Writer *writer_start(uv_loop_t *loop, Store *store, void (*done)(void *context, StoreJob *job),
                     void *context);
void writer_submit(Writer *writer, StoreJob *job);
// Waits for the job that is running, drops the others, and closes the store. Not from within
// `done`.
void writer_stop(Writer *writer);

#endif
