// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_KINDS_REQUESTS_H
#define COFFER_KINDS_REQUESTS_H

#include "common/feature.h"

extern const Feature KINDS_FEATURE;

Reason handle_remove_any(Request *request);

#define KINDS_REQUESTS (const RequestHandler[]){ \
    {SECTION_REMOVE_ANY, handle_remove_any}, \
    {0}}

#endif
