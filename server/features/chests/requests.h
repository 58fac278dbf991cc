// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_CHESTS_REQUESTS_H
#define COFFER_CHESTS_REQUESTS_H

#include "common/feature.h"

extern const Feature CHESTS_FEATURE;

Reason handle_open(Request *request);
Reason handle_close(Request *request);
Reason handle_create_chest(Request *request);
Reason handle_destroy_chest(Request *request);
Reason handle_destroy_chest_into(Request *request);
Reason handle_assign_chest(Request *request);
Reason handle_chests(Request *request);

#define CHESTS_REQUESTS (const RequestHandler[]){ \
    {SECTION_OPEN, handle_open}, \
    {SECTION_CLOSE, handle_close}, \
    {SECTION_CREATE_CHEST, handle_create_chest}, \
    {SECTION_DESTROY_CHEST, handle_destroy_chest}, \
    {SECTION_DESTROY_CHEST_INTO, handle_destroy_chest_into}, \
    {SECTION_ASSIGN_CHEST, handle_assign_chest}, \
    {SECTION_CHESTS, handle_chests}, \
    {0}}

#endif
