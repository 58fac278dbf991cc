// The requests and responses of one connection, one after the other. exchange.c follows the socket
// and reads them, and answering.c writes.
#ifndef COFFER_EXCHANGE_H
#define COFFER_EXCHANGE_H

#include "web/connection.h"
#include "web/request.h"

typedef enum {
    AWAITING_REQUEST,
    READING_HEAD,
    READING_BODY,
    AWAITING_ANSWER,
    WRITING_STREAM,
    WRITING_THE_REST,
    LINGERING, // to close with input unread would reset the connection, and the answer could be
               // lost
    STOPPED,   // the connection is upgraded, or leaving
} Phase;

typedef struct Exchange {
    WebConnection *connection;
    Phase phase;
    HttpRequest *request; // NULL until its first byte
    WebHandler handler;   // all zeros unless it has yet to hear `gone`
    bool wants_only_head;
    bool is_http_1_0;
    bool is_last; // the connection ends with this response
} Exchange;

// Sets the connection's `exchange`.
void exchange_start(WebConnection *connection);
// Polls for what its phase needs.
void exchange_watch(Exchange *exchange);
// Its connection's deadline has passed.
void exchange_time_out(Exchange *exchange);
// Tells the handler, if there is one, that the request is gone, and frees that.
void exchange_end_request(Exchange *exchange);

void exchange_respond(Exchange *exchange, const WebResponse *response);
// Responds with a refusal of the server's own, which ends the connection.
void exchange_refuse(Exchange *exchange, WebStatus status, const char *cause);
void exchange_ask_for_body(Exchange *exchange);
// Writes some of the outbox.
void exchange_write(Exchange *exchange);

#endif
