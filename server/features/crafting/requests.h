// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_CRAFTING_REQUESTS_H
#define COFFER_CRAFTING_REQUESTS_H

#include "common/feature.h"

extern const Feature CRAFTING_FEATURE;

Reason handle_craft(Request *request);
Reason handle_cancel_order(Request *request);
Reason handle_craft_in(Request *request);
Reason handle_cancel_order_of(Request *request);

#define CRAFTING_REQUESTS (const RequestHandler[]){ \
    {SECTION_CRAFT, handle_craft}, \
    {SECTION_CANCEL_ORDER, handle_cancel_order}, \
    {SECTION_CRAFT_IN, handle_craft_in}, \
    {SECTION_CANCEL_ORDER_OF, handle_cancel_order_of}, \
    {0}}

#endif
