// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_BATCHES_REQUESTS_H
#define COFFER_BATCHES_REQUESTS_H

#include "common/feature.h"

extern const Feature BATCHES_FEATURE;

Reason handle_batch(Request *request);

#define BATCHES_REQUESTS (const RequestHandler[]){ \
    {SECTION_BATCH, handle_batch}, \
    {0}}

#endif
