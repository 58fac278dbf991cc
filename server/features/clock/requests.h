// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_CLOCK_REQUESTS_H
#define COFFER_CLOCK_REQUESTS_H

#include "common/feature.h"

extern const Feature CLOCK_FEATURE;

Reason handle_advance(Request *request);

#define CLOCK_REQUESTS (const RequestHandler[]){ \
    {SECTION_ADVANCE, handle_advance}, \
    {0}}

#endif
