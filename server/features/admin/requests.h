// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_ADMIN_REQUESTS_H
#define COFFER_ADMIN_REQUESTS_H

#include "common/feature.h"

extern const Feature ADMIN_FEATURE;

Reason handle_kick(Request *request);
Reason handle_erase(Request *request);
Reason handle_take_over(Request *request);
Reason handle_inspect(Request *request);
Reason handle_online(Request *request);
Reason handle_reload(Request *request);
Reason handle_recount(Request *request);

#define ADMIN_REQUESTS (const RequestHandler[]){ \
    {SECTION_KICK, handle_kick}, \
    {SECTION_ERASE, handle_erase}, \
    {SECTION_TAKE_OVER, handle_take_over}, \
    {SECTION_INSPECT, handle_inspect}, \
    {SECTION_ONLINE, handle_online}, \
    {SECTION_RELOAD, handle_reload}, \
    {SECTION_RECOUNT, handle_recount}, \
    {0}}

#endif
