// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_RIGHTS_REQUESTS_H
#define COFFER_RIGHTS_REQUESTS_H

#include "common/feature.h"

extern const Feature RIGHTS_FEATURE;

Reason handle_allow(Request *request);
Reason handle_revoke(Request *request);
Reason handle_set_public(Request *request);
Reason handle_allow_bank(Request *request);
Reason handle_revoke_bank(Request *request);
Reason handle_allow_flag(Request *request);
Reason handle_revoke_flag(Request *request);
Reason handle_rights(Request *request);

#define RIGHTS_REQUESTS (const RequestHandler[]){ \
    {SECTION_ALLOW, handle_allow}, \
    {SECTION_REVOKE, handle_revoke}, \
    {SECTION_SET_PUBLIC, handle_set_public}, \
    {SECTION_ALLOW_BANK, handle_allow_bank}, \
    {SECTION_REVOKE_BANK, handle_revoke_bank}, \
    {SECTION_ALLOW_FLAG, handle_allow_flag}, \
    {SECTION_REVOKE_FLAG, handle_revoke_flag}, \
    {SECTION_RIGHTS, handle_rights}, \
    {0}}

#endif
