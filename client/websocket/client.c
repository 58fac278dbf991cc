#include "websocket/client.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "websocket/group.h"

#include <poll.h>

enum { SIZE_BYTES = 4, LAST_WORDS_MS = 500, LAST_WORDS_POLL_MS = 20 };

// What a link has to report: first that it opened, then its messages, then that it closed.
typedef struct {
    bool has_opened; // and not said so yet
    Buffer messages; // each behind its size
    size_t reported; // of those bytes
    Reason closed;   // REASON_OK until it has
} Inbox;

typedef struct {
    DialTrouble *trouble;
    WebsocketGroup *group; // of one link
    Inbox inbox;
    int64_t pinged_ms;
    bool has_just_sent; // since it last read
} Websocket;

static void on_opened(void *context, size_t link) {
    (void)link;
    Websocket *self = context;
    self->inbox.has_opened = true;
    *self->trouble = (DialTrouble){0};
}

static void on_received(void *context, size_t link, Slice message) {
    (void)link;
    buffer_put_sized(&((Websocket *)context)->inbox.messages, message, SIZE_BYTES);
}

static void on_closed(void *context, size_t link, const WebsocketEnd *end) {
    (void)link;
    Websocket *self = context;
    self->inbox.closed = end->reason;
    *self->trouble = (DialTrouble){end->cause, end->is_hopeless};
}

static void drop_link(Websocket *self) {
    websocket_group_close(self->group);
    self->group = NULL;
    buffer_free(&self->inbox.messages);
    self->inbox = (Inbox){0};
    self->has_just_sent = false;
}

static CofferReason check_address(void *context, const char *address) {
    Websocket *self = context;
    *self->trouble = (DialTrouble){0};
    return websocket_url_parse(address, &(WebsocketUrl){0}, &self->trouble->cause)
               ? COFFER_OK
               : COFFER_BAD_ADDRESS;
}

static void dial(void *context, const char *address) {
    Websocket *self = context;
    drop_link(self);
    WebsocketUrl url;
    REQUIRE(websocket_url_parse(address, &url, &self->trouble->cause));
    self->pinged_ms = steady_ms();
    self->group =
        websocket_group_open(&url, 1, (WebsocketEvents){self, on_opened, on_received, on_closed});
    websocket_group_dial(self->group);
}

// The server drops what still waits for its turn when a link closes. So a link whose last words
// may be a logout is left for the server to close.
static void hang_up(void *context) {
    Websocket *self = context;
    if (!self->has_just_sent) {
        drop_link(self);
    }
}

static void send_message(void *context, const uint8_t *bytes, size_t size) {
    Websocket *self = context;
    self->has_just_sent = true;
    websocket_group_send(self->group, 0, (Slice){bytes, size});
    websocket_group_flush(self->group);
}

static void next_event(void *context, CofferLinkEvent *event) {
    Inbox *inbox = &((Websocket *)context)->inbox;
    if (inbox->has_opened) {
        inbox->has_opened = false;
        event->type = COFFER_LINK_OPENED;
    } else if (inbox->reported < inbox->messages.size) {
        Reader rest = reader_of(slice_from(buffer_slice(&inbox->messages), inbox->reported));
        Slice message = reader_sized(&rest, SIZE_BYTES);
        inbox->reported += SIZE_BYTES + message.size;
        *event =
            (CofferLinkEvent){COFFER_LINK_MESSAGE, .bytes = message.data, .size = message.size};
    } else if (inbox->closed) {
        *event = (CofferLinkEvent){COFFER_LINK_CLOSED, (CofferReason)inbox->closed};
    } else {
        inbox->reported = inbox->messages.size = 0;
    }
}

// The server's pings may be further apart than the client's patience, so this side pings too.
static int32_t read_link(void *context, int64_t ping_ms) {
    Websocket *self = context;
    self->has_just_sent = false;
    if (self->group == NULL) {
        return false;
    }
    int64_t now_ms = steady_ms();
    if (now_ms - self->pinged_ms >= ping_ms) {
        self->pinged_ms = now_ms;
        websocket_group_ping(self->group, 0);
    }
    return websocket_group_serve(self->group);
}

static int64_t socket_of(void *context) {
    const Websocket *self = context;
    return self->group ? websocket_group_socket(self->group, 0) : -1;
}

static void destroy(void *context) {
    Websocket *self = context;
    int64_t until_ms = steady_ms() + LAST_WORDS_MS;
    while (socket_of(self) >= 0 && steady_ms() < until_ms) {
        poll(&(struct pollfd){(int)socket_of(self), POLLIN, 0}, 1, LAST_WORDS_POLL_MS);
        websocket_group_serve(self->group);
    }
    drop_link(self);
    free(self);
}

CofferClient *client_for_address(const char *address, DialTrouble *trouble) {
    static const CofferTransport WEBSOCKET = {.size = sizeof WEBSOCKET,
                                              .dial = dial,
                                              .hang_up = hang_up,
                                              .send = send_message,
                                              .next_event = next_event,
                                              .read = read_link,
                                              .socket = socket_of,
                                              .check_address = check_address,
                                              .destroy = destroy};
    *trouble = (DialTrouble){0};
    if (!address_is_url(address)) {
        return coffer_create();
    }
    Websocket *self = NEW(Websocket);
    self->trouble = trouble;
    return coffer_create_with_transport(&WEBSOCKET, self);
}
