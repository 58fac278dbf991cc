// What the files of the web server share: the server, and its connections by their standing.
#ifndef COFFER_WEB_CONNECTION_H
#define COFFER_WEB_CONNECTION_H

#include "stream/outbox.h"
#include "web/web_server.h"

#include <sys/queue.h>

typedef enum {
    VISITOR,
    SERVED,    // its request is admitted
    STREAMING, // likewise, and answered with a stream
    RESTING,   // it has been served, and gives way whenever its place is needed
    UPGRADED,
    LEAVING, // it is freed once the loop has let go of it
    STANDING_COUNT,
} Standing;

struct WebConnection {
    WebServer *server;
    Channel channel;
    uv_poll_t poll;
    int events; // that are polled for
    uv_poll_cb on_ready;
    Outbox outbox;
    struct Exchange *exchange; // stopped once it is upgraded
    void *link;                // from then on
    bool awaits_writable;
    Standing standing;
    int64_t since_ms;    // in that standing
    int64_t deadline_ms; // 0 for none
    TAILQ_ENTRY(WebConnection) peers;
};

struct WebServer {
    WebSite site;
    SSL_CTX *tls; // NULL for none
    int socket;
    uv_poll_t listener; // stopped while there is no room
    uv_timer_t patrol;  // runs while any connection may have a deadline, or the listener is stopped
    TAILQ_HEAD(, WebConnection) connections[STANDING_COUNT]; // the oldest first
    int64_t counts[STANDING_COUNT];
    size_t body_bytes;
    size_t unsent_bytes;
    uint64_t turn_ms; // the loop's time at the last handshake
    int handshakes;   // at that time
    bool is_pausing;  // handshakes wait for the next patrol
    bool is_closed;
};

// It becomes the newest of that standing.
void connection_set_standing(WebConnection *connection, Standing standing);
// Makes it SERVED. False if there is no place.
bool connection_admit(WebConnection *connection);
// Polls for these events, unless it is leaving.
void connection_watch(WebConnection *connection, int events, uv_poll_cb on_ready);

#endif
