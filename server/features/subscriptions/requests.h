// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_SUBSCRIPTIONS_REQUESTS_H
#define COFFER_SUBSCRIPTIONS_REQUESTS_H

#include "common/feature.h"

extern const Feature SUBSCRIPTIONS_FEATURE;

Reason handle_show(Request *request);
Reason handle_hide(Request *request);
Reason handle_confirm(Request *request);
Reason handle_forget(Request *request);
Reason handle_set_lossy(Request *request);
Reason handle_sync(Request *request);
Reason handle_listen(Request *request);
Reason handle_follow(Request *request);
Reason handle_unfollow(Request *request);
Reason handle_refresh(Request *request);

#define SUBSCRIPTIONS_REQUESTS (const RequestHandler[]){ \
    {SECTION_SHOW, handle_show}, \
    {SECTION_HIDE, handle_hide}, \
    {SECTION_CONFIRM, handle_confirm}, \
    {SECTION_FORGET, handle_forget}, \
    {SECTION_SET_LOSSY, handle_set_lossy}, \
    {SECTION_SYNC, handle_sync}, \
    {SECTION_LISTEN, handle_listen}, \
    {SECTION_FOLLOW, handle_follow}, \
    {SECTION_UNFOLLOW, handle_unfollow}, \
    {SECTION_REFRESH, handle_refresh}, \
    {0}}

#endif
