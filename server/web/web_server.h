// Serves HTTP/1.1 and WebSocket at one address, through libwebsockets on a libuv loop. A connection
// carries one request, which is either answered or upgraded. Until then it is a visitor: those are
// few and brief, so they cannot keep others out.
#ifndef COFFER_WEB_SERVER_H
#define COFFER_WEB_SERVER_H

#include "web/tls.h"
#include "web/web_address.h"

#include <uv.h>

enum {
    VISIT_MS_MAX = 5000,  // for TLS, the request and its answer together
    VISIT_MS_SAFE = 1000, // after which a visitor must give way to a newcomer
    HEADER_BYTES_MAX = 8 * 1024,
};

typedef enum { WEB_GET, WEB_HEAD, WEB_POST, WEB_OTHER_METHOD } WebMethod;

typedef enum {
    WEB_UPGRADE = 101,
    WEB_OK = 200,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_WRONG_METHOD = 405,
    WEB_UPGRADE_REQUIRED = 426,
    WEB_UNAVAILABLE = 503,
} WebStatus;

typedef struct {
    WebMethod method;
    Slice path;   // decoded, and without the query
    Slice origin; // empty unless a page sent it
    bool wants_websocket;
} WebRequest;

typedef struct {
    WebStatus status;         // WEB_UPGRADE only for a request that wants it
    const char *content_type; // plain text, unless it is changed
    const char *header;       // one more, such as "allow:", or NULL
    const char *header_value;
    Buffer body;
} WebResponse;

typedef struct WebConnection WebConnection;

// As much of a message as has arrived.
typedef struct {
    Slice bytes;
    uint64_t promised; // further bytes, by the length of its frame
    bool is_binary;
    bool is_last;
} WebPiece;

// What becomes of upgraded connections. `link` is whatever `opened` has returned.
typedef struct {
    void *context;
    void *(*opened)(void *context, WebConnection *connection);
    void (*received)(void *link, WebPiece piece);
    void (*ponged)(void *link);
    void (*writable)(void *link);
    // It is closing, and nothing more may be written. This may come twice. Returns whether a close
    // frame has been written; if not, the library sends one.
    bool (*ending)(void *link);
    void (*gone)(void *link); // the last call
} WebSocketEvents;

typedef struct {
    WebAddress address;
    Tls *tls; // NULL for none
    int64_t visitors_max;
    int64_t connections_max; // with the upgraded ones; more wait in the kernel's backlog
    void *context;
    void (*answer)(void *context, const WebRequest *request, WebResponse *response);
    WebSocketEvents sockets;
} WebSite;

typedef struct WebServer WebServer;

// No descriptor may exceed the process's limit as it is at this call.
WebServer *web_server_open(uv_loop_t *loop, WebSite site, Problem *problem);
// With the real port.
const WebAddress *web_server_address(const WebServer *server);
// Closes all connections, and makes no more calls to the site. Run the loop until it is empty, and
// then destroy the server. Both accept NULL.
void web_server_close(WebServer *server);
void web_server_destroy(WebServer *server);

int web_connection_socket(const WebConnection *connection);
// Whether the socket has taken all that was written. If not, `writable` comes when it has.
bool web_connection_is_drained(const WebConnection *connection);
// Writes whole frames to a drained connection, which keeps whatever the socket does not take.
void web_connection_write(WebConnection *connection, Slice frames);
void web_connection_await_writable(WebConnection *connection);
// Closes it without a word. `gone` comes in a later turn of the loop.
void web_connection_drop(WebConnection *connection);

#endif
