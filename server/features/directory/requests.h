// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_DIRECTORY_REQUESTS_H
#define COFFER_DIRECTORY_REQUESTS_H

#include "common/feature.h"

extern const Feature DIRECTORY_FEATURE;

Reason handle_players(Request *request);

#define DIRECTORY_REQUESTS (const RequestHandler[]){ \
    {SECTION_PLAYERS, handle_players}, \
    {0}}

#endif
