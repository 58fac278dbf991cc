// The text of a response's head.
#ifndef COFFER_RESPONSE_H
#define COFFER_RESPONSE_H

#include "web/web_server.h"

typedef enum { ENDS_BY_LENGTH, ENDS_BY_CHUNKS, ENDS_BY_CLOSING } Ending;

// `idle_ms` is how long the connection will wait for another request, or 0 if it is then closed.
void response_put_head(Buffer *out, const WebResponse *response, Ending ending, int64_t idle_ms);
// A refusal of the server's own, in the site's words. The caller frees its body.
WebResponse response_refusal(const WebSite *site, WebStatus status, const char *cause);

#endif
