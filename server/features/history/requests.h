// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_HISTORY_REQUESTS_H
#define COFFER_HISTORY_REQUESTS_H

#include "common/feature.h"

extern const Feature HISTORY_FEATURE;

Reason handle_undo(Request *request);
Reason handle_supply(Request *request);
Reason handle_history(Request *request);
Reason handle_flows(Request *request);

#define HISTORY_REQUESTS (const RequestHandler[]){ \
    {SECTION_UNDO, handle_undo}, \
    {SECTION_RESTORE, handle_undo}, \
    {SECTION_SUPPLY, handle_supply}, \
    {SECTION_HISTORY, handle_history}, \
    {SECTION_FLOWS, handle_flows}, \
    {SECTION_TRACE, handle_history}, \
    {0}}

#endif
