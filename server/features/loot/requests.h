// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_LOOT_REQUESTS_H
#define COFFER_LOOT_REQUESTS_H

#include "common/feature.h"

extern const Feature LOOT_FEATURE;

Reason handle_roll(Request *request);
Reason handle_roll_pile(Request *request);
Reason handle_roll_letter(Request *request);

#define LOOT_REQUESTS (const RequestHandler[]){ \
    {SECTION_ROLL, handle_roll}, \
    {SECTION_ROLL_PILE, handle_roll_pile}, \
    {SECTION_ROLL_LETTER, handle_roll_letter}, \
    {0}}

#endif
