// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_GROUND_REQUESTS_H
#define COFFER_GROUND_REQUESTS_H

#include "common/feature.h"

extern const Feature GROUND_FEATURE;

Reason handle_drop(Request *request);
Reason handle_pick_up(Request *request);
Reason handle_make_pile(Request *request);
Reason handle_spill(Request *request);
Reason handle_collect(Request *request);

#define GROUND_REQUESTS (const RequestHandler[]){ \
    {SECTION_DROP, handle_drop}, \
    {SECTION_PICK_UP, handle_pick_up}, \
    {SECTION_MAKE_PILE, handle_make_pile}, \
    {SECTION_SPILL, handle_spill}, \
    {SECTION_COLLECT, handle_collect}, \
    {0}}

#endif
