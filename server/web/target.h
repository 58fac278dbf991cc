// The path and the query of a request, which are decoded once and never normalized.
#ifndef COFFER_WEB_TARGET_H
#define COFFER_WEB_TARGET_H

#include "web/web_server.h"

// Overwrites the bytes of `target`, and points `request` into them. A whole URL, as a proxy is
// sent, also sets its host. Returns NULL, or why it is a bad request.
const char *target_decode(Slice target, WebRequest *request,
                          WebParameter parameters[PARAMETERS_MAX]);

#endif
