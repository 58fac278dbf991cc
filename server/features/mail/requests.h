// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_MAIL_REQUESTS_H
#define COFFER_MAIL_REQUESTS_H

#include "common/feature.h"

extern const Feature MAIL_FEATURE;

Reason handle_mail(Request *request);
Reason handle_claim(Request *request);
Reason handle_mail_new(Request *request);
Reason handle_mail_from(Request *request);
Reason handle_letters(Request *request);

#define MAIL_REQUESTS (const RequestHandler[]){ \
    {SECTION_MAIL, handle_mail}, \
    {SECTION_CLAIM, handle_claim}, \
    {SECTION_MAIL_NEW, handle_mail_new}, \
    {SECTION_MAIL_FROM, handle_mail_from}, \
    {SECTION_LETTERS, handle_letters}, \
    {0}}

#endif
