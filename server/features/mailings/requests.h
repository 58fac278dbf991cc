// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_MAILINGS_REQUESTS_H
#define COFFER_MAILINGS_REQUESTS_H

#include "common/feature.h"

extern const Feature MAILINGS_FEATURE;

Reason handle_mail_all(Request *request);
Reason handle_mailings(Request *request);

#define MAILINGS_REQUESTS (const RequestHandler[]){ \
    {SECTION_MAIL_ALL, handle_mail_all}, \
    {SECTION_MAILINGS, handle_mailings}, \
    {0}}

#endif
