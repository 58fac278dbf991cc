// Server-sent events. Each function appends one.
#ifndef COFFER_WRITE_STREAM_H
#define COFFER_WRITE_STREAM_H

#include "catalog/catalog.h"

// From a feed's message: an event, a record with its moves, or an inventory.
void write_stream_event(Buffer *out, Catalog *catalog, Slice sections);
// The last one, whose data is a problem.
void write_stream_end(Buffer *out, Reason reason);

#endif
