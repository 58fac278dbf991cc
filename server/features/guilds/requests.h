// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_GUILDS_REQUESTS_H
#define COFFER_GUILDS_REQUESTS_H

#include "common/feature.h"

extern const Feature GUILDS_FEATURE;

Reason handle_allow_group(Request *request);
Reason handle_revoke_group(Request *request);
Reason handle_join_group(Request *request);
Reason handle_leave_group(Request *request);
Reason handle_group_rights(Request *request);

#define GUILDS_REQUESTS (const RequestHandler[]){ \
    {SECTION_ALLOW_GROUP, handle_allow_group}, \
    {SECTION_REVOKE_GROUP, handle_revoke_group}, \
    {SECTION_JOIN_GROUP, handle_join_group}, \
    {SECTION_LEAVE_GROUP, handle_leave_group}, \
    {SECTION_GROUP_RIGHTS, handle_group_rights}, \
    {0}}

#endif
