// Takes a request's body apart: its options, its operation and a batch's steps. Nothing that comes
// too late to be obeyed may pass unnoticed, so a late or repeated option is REASON_MALFORMED.
#ifndef COFFER_DECODING_H
#define COFFER_DECODING_H

#include "dispatch/request.h"

bool is_request_option(int type);
// Borrows the body. A fault in it is left in `request->fault`, for request_run to answer with.
void request_decode(Request *request, Slice body, int64_t catalog_hash);
// Reads a batch's next guards and operation.
Reason request_decode_step(Request *request);

#endif
