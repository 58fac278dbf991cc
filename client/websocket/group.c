#include "websocket/group.h"

#include "base/alloc.h"
#include "proto/wire_limits.h"
#include "stream/frames.h"
#include "stream/outbox.h"
#include "websocket/dial.h"
#include "websocket/tls.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>

enum { READS_IN_A_TURN = 256 }; // of one link

// With neither a dial nor frames, it has closed.
typedef struct {
    Channel channel;
    Dial *dial;     // until it opens
    Frames *frames; // from then on
    Outbox outbox;
} Link;

struct WebsocketGroup {
    WebsocketUrl url;
    WebsocketEvents events;
    SSL_CTX *tls; // NULL for ws
    Link *links;
    struct pollfd *polled; // one for each link
    size_t room;
    size_t dialled;
    bool has_heard;
};

static size_t number_of(const WebsocketGroup *group, const Link *link) {
    return (size_t)(link - group->links);
}

static void close_link(Link *link) {
    dial_destroy(link->dial);
    frames_destroy(link->frames);
    outbox_clear(&link->outbox);
    if (link->channel.socket >= 0) {
        channel_close(link->channel);
    }
    *link = (Link){{-1}};
}

static void end_link(WebsocketGroup *group, Link *link, const WebsocketEnd *end) {
    close_link(link);
    group->events.closed(group->events.context, number_of(group, link), end);
}

// A failure is left for the next read to find, after the server's last words.
static void write_link(Link *link) {
    do {
        if (link->outbox.held == 0 && link->frames && frames_are_waiting(link->frames)) {
            outbox_add(&link->outbox, frames_take_batch(link->frames, &(size_t){0}), 0);
        }
    } while (outbox_write(&link->outbox, link->channel) > 0);
}

static void hang_up(WebsocketGroup *group, Link *link, uint16_t code, Reason reason) {
    frames_close_at_once(link->frames, code);
    write_link(link);
    end_link(group, link, &(WebsocketEnd){reason});
}

static Reason reason_of(uint16_t close_code) {
    int reason = close_code - CLOSE_CODE_BASE;
    bool is_servers_word = reason >= REASON_WRONG_VERSION && reason < REASON_UNREACHABLE;
    return is_servers_word ? (Reason)reason : REASON_CONNECTION_LOST;
}

static void take_input(WebsocketGroup *group, Link *link, Slice input) {
    while (link->frames) {
        FrameEvent event = frames_read(link->frames, &input);
        switch (event.kind) {
        case FRAME_NONE:
            return;
        case FRAME_MESSAGE:
            group->has_heard = true;
            group->events.received(group->events.context, number_of(group, link), event.message);
            break;
        case FRAME_PIECE:
        case FRAME_PONG:
            group->has_heard = true;
            break;
        case FRAME_CLOSE:
            hang_up(group, link, event.close_code, reason_of(event.close_code));
            break;
        case FRAME_REFUSED:
            hang_up(group, link, CLOSE_CODE_BASE + REASON_BAD_MESSAGE, REASON_BAD_MESSAGE);
            break;
        case FRAME_INVALID:
            hang_up(group, link, CLOSE_PROTOCOL_ERROR, REASON_CONNECTION_LOST);
            break;
        }
    }
}

static void read_link(WebsocketGroup *group, Link *link) {
    uint8_t bytes[CHANNEL_READ_BYTES];
    for (int i = 0; i < READS_IN_A_TURN && link->frames; i++) {
        ssize_t size = channel_read(link->channel, bytes, sizeof bytes);
        if (size == CHANNEL_ENDED) {
            end_link(group, link, &(WebsocketEnd){REASON_CONNECTION_LOST});
            return;
        }
        take_input(group, link, (Slice){bytes, (size_t)size});
        // TLS gives one record at a time, however many have come.
        if (size == 0 || (group->tls == NULL && (size_t)size < sizeof bytes)) {
            return;
        }
    }
}

static void go_on_dialling(WebsocketGroup *group, Link *link) {
    Buffer input = {0};
    WebsocketEnd end = {REASON_OK};
    if (dial_go_on(link->dial, &input, &end)) {
        dial_destroy(link->dial);
        link->dial = NULL;
        link->frames = frames_create(CLIENTS_END, SERVER_MESSAGE_BYTES_MAX);
        group->events.opened(group->events.context, number_of(group, link));
        take_input(group, link, buffer_slice(&input));
    } else if (end.reason) {
        end_link(group, link, &end);
    }
    buffer_free(&input);
}

// Each link is a descriptor. The usual limit is only 1,024.
static void raise_descriptor_limit(void) {
    struct rlimit files;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &files) == 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

WebsocketGroup *websocket_group_open(const WebsocketUrl *url, size_t links,
                                     WebsocketEvents events) {
    raise_descriptor_limit();
    WebsocketGroup *group = NEW(WebsocketGroup);
    *group = (WebsocketGroup){*url, events, .links = alloc_zeroed(links, sizeof(Link)),
                              .polled = alloc_zeroed(links, sizeof(struct pollfd)), .room = links};
    if (url->is_secure) {
        signal(SIGPIPE, SIG_IGN);
        group->tls = tls_context_create();
    }
    return group;
}

void websocket_group_close(WebsocketGroup *group) {
    if (group == NULL) {
        return;
    }
    for (size_t i = 0; i < group->dialled; i++) {
        close_link(&group->links[i]);
    }
    SSL_CTX_free(group->tls);
    free(group->links);
    free(group->polled);
    free(group);
}

void websocket_group_dial(WebsocketGroup *group) {
    REQUIRE(group->dialled < group->room);
    Link *link = &group->links[group->dialled++];
    outbox_init(&link->outbox, NULL);
    link->dial = dial_start(&group->url, group->tls, &link->channel);
}

int websocket_group_socket(const WebsocketGroup *group, size_t link) {
    REQUIRE(link < group->dialled);
    return group->links[link].channel.socket;
}

void websocket_group_send(WebsocketGroup *group, size_t link, Slice message) {
    REQUIRE(link < group->dialled);
    if (group->links[link].frames) {
        frames_add_message(group->links[link].frames, message);
    }
}

void websocket_group_ping(WebsocketGroup *group, size_t link) {
    REQUIRE(link < group->dialled);
    if (group->links[link].frames) {
        frames_add_ping(group->links[link].frames);
    }
}

void websocket_group_flush(WebsocketGroup *group) {
    for (size_t i = 0; i < group->dialled; i++) {
        write_link(&group->links[i]);
    }
}

bool websocket_group_serve(WebsocketGroup *group) {
    group->has_heard = false;
    for (size_t i = 0; i < group->dialled; i++) {
        group->polled[i] = (struct pollfd){group->links[i].channel.socket, POLLIN};
    }
    poll(group->polled, group->dialled, 0);
    for (size_t i = 0; i < group->dialled; i++) {
        if (group->links[i].dial) {
            go_on_dialling(group, &group->links[i]);
        } else if (group->polled[i].revents) {
            read_link(group, &group->links[i]);
        }
    }
    websocket_group_flush(group);
    return group->has_heard;
}
