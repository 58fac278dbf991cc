#include "websocket/group.h"

#include "base/alloc.h"
#include "proto/wire_limits.h"
#include "websocket/tls.h"

#include <errno.h>
#include <libwebsockets.h>
#include <sys/resource.h>

enum {
    CLOSE_CODE_BASE = 4000,
    READ_BYTES = 32 * 1024,
    HANDSHAKE_SECONDS = 30,
    SIZE_BYTES = 4,
};

typedef struct {
    struct lws *wsi; // NULL once it has closed
    bool is_open;
    bool has_ended;
    Reason reason;   // of the close that is under way, if it has one
    Buffer incoming; // the fragments of a message
    Buffer outgoing; // for each message, its size, LWS_PRE bytes for its header, and itself
    size_t sent;     // of that
    bool owes_ping;
} Link;

struct WebsocketGroup {
    WebsocketUrl url;
    WebsocketEvents events;
    struct lws_context *lws;
    SSL_CTX *tls; // NULL for ws
    int tls_verdict;
    Link *links;
    size_t room;
    size_t dialled;
    bool has_heard;
};

static size_t number_of(const WebsocketGroup *group, const Link *link) {
    return (size_t)(link - group->links);
}

static void end_link(WebsocketGroup *group, Link *link, const WebsocketEnd *end) {
    link->wsi = NULL;
    link->is_open = false;
    if (!link->has_ended) {
        link->has_ended = true;
        group->events.closed(group->events.context, number_of(group, link), end);
    }
}

// `words` are the library's, and `status` is that of the HTTP answer, if one came.
static void fail_dial(WebsocketGroup *group, Link *link, const char *words, unsigned status) {
    WebsocketEnd end = {REASON_UNREACHABLE};
    if (group->tls_verdict != X509_V_OK) {
        end.is_hopeless = true;
        fail(&end.cause, "the server's certificate is not trusted for %s: %s", group->url.host,
             X509_verify_cert_error_string(group->tls_verdict));
    } else if (status && status != 101) {
        end.is_hopeless = status < 500;
        fail(&end.cause, "it answered with the HTTP status %u, and not with a WebSocket", status);
    } else if (strstr(words, "getaddrinfo")) {
        end.reason = REASON_BAD_ADDRESS;
        fail(&end.cause, "no address was found for %s", group->url.host);
    } else if (strstr(words, "SSL")) {
        fail(&end.cause, "the TLS handshake failed; a server without TLS is reached by ws://");
    } else {
        fail(&end.cause, "no WebSocket opened: %s", words);
    }
    end_link(group, link, &end);
}

static void note_close_code(Link *link, const uint8_t *payload, size_t size) {
    int reason = size >= 2 ? (payload[0] << 8 | payload[1]) - CLOSE_CODE_BASE : 0;
    if (reason >= REASON_WRONG_VERSION && reason < REASON_UNREACHABLE) {
        link->reason = (Reason)reason;
    }
}

static bool take_fragment(WebsocketGroup *group, Link *link, Slice fragment) {
    group->has_heard = true;
    size_t to_come = lws_remaining_packet_payload(link->wsi); // of this frame
    if (!lws_frame_is_binary(link->wsi) ||
        link->incoming.size + fragment.size + to_come > SERVER_MESSAGE_BYTES_MAX) {
        link->reason = REASON_BAD_MESSAGE;
        return false;
    }
    buffer_append(&link->incoming, fragment);
    if (lws_is_final_fragment(link->wsi) && to_come == 0) {
        group->events.received(group->events.context, number_of(group, link),
                               buffer_slice(&link->incoming));
        link->incoming.size = 0;
    }
    return true;
}

static bool has_output(const Link *link) {
    return link->is_open && (link->owes_ping || link->outgoing.size);
}

static bool write_next(Link *link) {
    if (link->owes_ping) {
        uint8_t header[LWS_PRE + 1];
        link->owes_ping = false;
        return lws_write(link->wsi, header + LWS_PRE, 0, LWS_WRITE_PING) >= 0;
    }
    Reader queue = reader_of(slice_from(buffer_slice(&link->outgoing), link->sent));
    size_t size = (size_t)reader_int(&queue, SIZE_BYTES);
    uint8_t *message = link->outgoing.data + link->sent + SIZE_BYTES + LWS_PRE;
    link->sent += SIZE_BYTES + LWS_PRE + size;
    if (link->sent == link->outgoing.size) {
        link->sent = link->outgoing.size = 0;
    }
    return lws_write(link->wsi, message, size, LWS_WRITE_BINARY) >= 0;
}

// The library keeps what the socket did not take of the last write, and calls again after that.
static bool write_queue(Link *link) {
    while (has_output(link) && !lws_partial_buffered(link->wsi)) {
        if (!write_next(link)) {
            return false;
        }
    }
    if (has_output(link)) {
        lws_callback_on_writable(link->wsi);
    }
    return true;
}

// Returning -1 closes the link.
static int on_callback(struct lws *wsi, enum lws_callback_reasons callback, void *user, void *bytes,
                       size_t size) {
    Link *link = user;
    if (link == NULL || link->has_ended) {
        return 0;
    }
    WebsocketGroup *group = lws_context_user(lws_get_context(wsi));
    switch (callback) {
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        fail_dial(group, link, bytes ? bytes : "it closed", lws_http_client_http_response(wsi));
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->is_open = true;
        group->events.opened(group->events.context, number_of(group, link));
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return take_fragment(group, link, (Slice){bytes, size}) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
        group->has_heard = true;
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_queue(link) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_close_code(link, bytes, size);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
        end_link(group, link,
                 &(WebsocketEnd){link->reason ? link->reason : REASON_CONNECTION_LOST});
        return 0;
    case LWS_CALLBACK_WSI_DESTROY: // with neither an error nor a close before it
        fail_dial(group, link, "it closed", 0);
        return 0;
    default:
        return 0;
    }
}

// Each link is a descriptor, and each group has two more. The usual limit is only 1,024.
static void raise_descriptor_limit(void) {
    struct rlimit files;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &files) == 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

WebsocketGroup *websocket_group_open(const WebsocketUrl *url, size_t links, WebsocketEvents events,
                                     Problem *problem) {
    static const struct lws_protocols PROTOCOLS[] = {{"coffer", on_callback, 0, READ_BYTES}, {0}};
    raise_descriptor_limit();
    lws_set_log_level(0, NULL);
    WebsocketGroup *group = NEW(WebsocketGroup);
    *group =
        (WebsocketGroup){*url, events, .links = alloc_zeroed(links, sizeof(Link)), .room = links};
    group->tls = url->is_secure ? tls_context_for(url->host, &group->tls_verdict) : NULL;
    group->lws = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = group,
        .options = url->is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .provided_client_ssl_ctx = group->tls,
        .http_proxy_address = "", // else it takes http_proxy, even for loopback
        .fd_limit_per_thread = (unsigned)links + 2,
        .pt_serv_buf_size = READ_BYTES,
        .timeout_secs = HANDSHAKE_SECONDS});
    if (group->lws == NULL) {
        fail(problem, "cannot set up a WebSocket: %s", strerror(errno));
        websocket_group_close(group);
        return NULL;
    }
    return group;
}

void websocket_group_close(WebsocketGroup *group) {
    if (group == NULL) {
        return;
    }
    for (size_t i = 0; i < group->dialled; i++) {
        group->links[i].has_ended = true;
        buffer_free(&group->links[i].incoming);
        buffer_free(&group->links[i].outgoing);
    }
    lws_context_destroy(group->lws);
    SSL_CTX_free(group->tls);
    free(group->links);
    free(group);
}

void websocket_group_dial(WebsocketGroup *group) {
    REQUIRE(group->dialled < group->room);
    Link *link = &group->links[group->dialled++];
    const WebsocketUrl *url = &group->url;
    int tls = LCCSCF_USE_SSL | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK; // tls.c checks the name
    link->wsi = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = group->lws,
        .address = url->host,
        .port = url->port,
        .host = url->authority,
        .path = url->path,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (url->is_secure ? tls : 0),
        .alpn = "http/1.1",
        .userdata = link});
    if (link->wsi == NULL) {
        fail_dial(group, link, strerror(errno), 0);
    }
}

int websocket_group_socket(const WebsocketGroup *group, size_t link) {
    REQUIRE(link < group->dialled);
    return group->links[link].wsi ? lws_get_socket_fd(group->links[link].wsi) : -1;
}

void websocket_group_send(WebsocketGroup *group, size_t link, Slice message) {
    REQUIRE(link < group->dialled);
    Link *to = &group->links[link];
    if (to->is_open) {
        buffer_put(&to->outgoing, message.size, SIZE_BYTES);
        buffer_extend(&to->outgoing, LWS_PRE);
        buffer_append(&to->outgoing, message);
    }
}

void websocket_group_ping(WebsocketGroup *group, size_t link) {
    REQUIRE(link < group->dialled);
    group->links[link].owes_ping = group->links[link].is_open;
}

// The library lets its user write only when it has found the socket writable. So it is told that
// it is, which spares a poll: a write that the socket does not take is kept.
void websocket_group_flush(WebsocketGroup *group) {
    for (size_t i = 0; i < group->dialled; i++) {
        Link *link = &group->links[i];
        if (has_output(link)) {
            lws_callback_on_writable(link->wsi);
            lws_service_fd(group->lws, &(struct lws_pollfd){lws_get_socket_fd(link->wsi),
                                                            LWS_POLLOUT, LWS_POLLOUT});
        }
    }
}

bool websocket_group_serve(WebsocketGroup *group) {
    group->has_heard = false;
    // What the library has read but not passed on would not wake a program that sleeps on a socket.
    do {
        lws_service(group->lws, -1); // a negative time means not to wait
    } while (lws_service_adjust_timeout(group->lws, 1, 0) == 0);
    websocket_group_flush(group);
    return group->has_heard;
}
