// What a connection adds to the path of a request: its budget, its turn, and its session's promise
// that each id runs once. An id that has run gets its kept answer. One that was used for something
// else, or is too old to look up, is refused.
#ifndef COFFER_SESSION_REQUESTS_H
#define COFFER_SESSION_REQUESTS_H

#include "sessions/connection.h"

typedef struct {
    WireRequest header;
    Slice body; // all that follows the request section
    int64_t arrived_us;
    Slice upload;
} IncomingRequest;

// Answers it, and sends all what it changed. Returns false if it must be tried again.
bool session_request_handle(Connection *connection, const IncomingRequest *incoming);

#endif
