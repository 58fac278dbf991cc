// Serves HTTP/1.1 and WebSocket at one address, on a libuv loop. A new connection is a visitor:
// those are few and brief, so they cannot keep others out. It stops being one when the site admits
// its request, or upgrades it. Only a connection that has been admitted may carry further requests.
#ifndef COFFER_WEB_SERVER_H
#define COFFER_WEB_SERVER_H

#include "web/tls.h"
#include "web/web_address.h"

#include <uv.h>

enum { HEADER_BYTES_MAX = 8 * 1024, PARAMETERS_MAX = 64 };

typedef enum { WEB_GET, WEB_HEAD, WEB_POST, WEB_OTHER_METHOD } WebMethod;

typedef enum {
    WEB_LATER = 0,
    WEB_UPGRADE = 101,
    WEB_OK = 200,
    WEB_BAD_REQUEST = 400,
    WEB_UNAUTHORIZED = 401,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_WRONG_METHOD = 405,
    WEB_TOO_SLOW = 408,
    WEB_CONFLICT = 409,
    WEB_TOO_LARGE = 413,
    WEB_WRONG_TYPE = 415,
    WEB_UPGRADE_REQUIRED = 426,
    WEB_TOO_MANY = 429,
    WEB_HEADERS_TOO_LARGE = 431,
    WEB_SERVER_ERROR = 500,
    WEB_UNAVAILABLE = 503,
} WebStatus;

// Its usual phrase, such as "Not Found".
const char *web_status_text(WebStatus status);

typedef struct {
    Slice name, value;
} WebParameter;

// It lasts only for the call of `answer`. A header that was not sent is empty.
typedef struct {
    WebMethod method;
    Slice path;                     // decoded but never normalized, and without the query
    const WebParameter *parameters; // the query, decoded; a name may come twice
    size_t parameter_count;
    Slice origin; // empty unless a page sent it
    Slice host, authorization, content_type, idempotency_key, last_event_id;
    bool has_idempotency_key;
    bool wants_websocket; // only at the site's `socket_path`, and then with `origin` alone
} WebRequest;

typedef struct WebConnection WebConnection;

// Takes over a request that is admitted. Neither call comes from inside web_respond or
// web_stream_*.
typedef struct {
    void *context;
    size_t body_bytes_max;
    // The whole body, perhaps empty, which lasts until `gone`. It does not come if the request is
    // refused or given up before that.
    void (*received)(void *context, WebConnection *connection, Slice body);
    // The last call, which comes once whatever happens. The connection may be used until then.
    void (*gone)(void *context);
} WebHandler;

typedef struct {
    WebStatus status;         // WEB_UPGRADE only for a request that wants it
    const char *content_type; // NULL for plain text
    const char *header;       // one more, such as "allow:", or NULL
    const char *header_value;
    Buffer body;
    WebHandler later; // with WEB_LATER, which admits the request
} WebResponse;

// What becomes of upgraded connections. `link` is whatever `opened` has returned.
typedef struct {
    void *context;
    void *(*opened)(void *context, WebConnection *connection);
    void (*received)(void *link, Slice bytes);
    void (*writable)(void *link);
    void (*gone)(void *link); // the last call
} WebSocketEvents;

// docs/limits.md says what happens at each.
typedef struct {
    int64_t connections; // of all kinds, at all servers that share the count
    int64_t visitors;
    int64_t admitted;      // connections; half of them may be streams
    size_t body_bytes;     // of all requests together
    size_t unsent_bytes;   // of all responses and streams together
    int64_t visit_ms;      // for TLS, the head and an answer that comes at once
    int64_t visit_safe_ms; // after which a visitor must give way to a newcomer
    int64_t sender_ms;     // that a body may fall behind its least pace
    int64_t reader_ms;     // that a client may take nothing of what waits for it
    int64_t idle_ms;       // between two requests
} WebLimits;

typedef struct {
    WebAddress address;
    Tls *tls; // NULL for none
    WebLimits limits;
    int64_t *connection_count; // shared by the servers that live on the same descriptors
    void *context;
    // Called once a request's head has come.
    void (*answer)(void *context, const WebRequest *request, WebResponse *response);
    // Words a refusal of the server's own. NULL gives plain text.
    void (*refuse)(void *context, WebStatus status, const char *cause, WebResponse *response);
    const char *socket_path; // NULL for no WebSocket
    WebSocketEvents sockets;
} WebSite;

typedef struct WebServer WebServer;

WebServer *web_server_open(uv_loop_t *loop, WebSite site, Problem *problem);
// With the real port.
const WebAddress *web_server_address(const WebServer *server);
// Closes all connections, tells each handler that it is gone, and then makes no more calls. Run the
// loop until it is empty, and then destroy the server. Both accept NULL.
void web_server_close(WebServer *server);
void web_server_destroy(WebServer *server);

// After `received`, a handler either responds or opens a stream. These copy what they are given,
// and do nothing once the request is answered or its connection is dropped.
void web_respond(WebConnection *connection, const WebResponse *response);
// The head's body is not sent. If there are too many streams, the request is refused instead.
void web_stream_open(WebConnection *connection, const WebResponse *head);
void web_stream_write(WebConnection *connection, Slice bytes);
// How many of the bytes given to web_stream_write the socket has taken, in all.
uint64_t web_stream_delivered(const WebConnection *connection);
// Ends it after what was written.
void web_stream_close(WebConnection *connection);

// These three are for upgraded connections.
// Whether the socket has taken all that was written. If not, `writable` comes when it has.
bool web_connection_is_drained(const WebConnection *connection);
// Takes the buffer over, and writes it to a drained connection.
void web_connection_write(WebConnection *connection, Buffer frames);
void web_connection_await_writable(WebConnection *connection);

int web_connection_socket(const WebConnection *connection);
// Closes it without a word. What the socket has taken is still sent. `gone` comes later.
void web_connection_close(WebConnection *connection);
// The same, but what the client has yet to take is lost.
void web_connection_drop(WebConnection *connection);

#endif
