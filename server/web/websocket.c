#include "web/websocket.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "proto/wire_limits.h"
#include "stream/frames.h"
#include "web/tcp.h"

#include <sys/queue.h>

enum {
    SLOT_BITS = 20,
    BATCHES_IN_A_TURN = 4,
    LOOK_MS = 250,
    QUIET_MS_MAX = 1000 - LOOK_MS / 2, // of the server's, before it pings
    UNHEARD_MS_MAX = 5000,             // of the client's, before it is pinged even between messages
    SILENCE_MS_MAX = 30000,
    CLOSING_MS_MAX = 1000,
    LINGER_MS = 200, // between a last message and the close frame
    // Overhead is all that a client sends but its messages: frames' headers, pings, TLS.
    OVERHEAD_BYTES_MAX = 64 * 1024,
    OVERHEAD_BYTES_A_SECOND = 1024,
    OVERHEAD_BYTES_A_MESSAGE = 128, // and a sixteenth of its size
};

typedef struct WebSockets WebSockets;

typedef struct Link {
    WebSockets *sockets;
    WebConnection *connection;
    int socket; // which is also its slot
    LinkId id;  // 0 once it is closing
    Frames *frames;
    uint64_t written; // bytes of messages
    uint64_t delivered;
    uint64_t excused_bytes; // of those that have arrived
    int64_t sent_ms;
    int64_t heard_ms;
    int64_t pinged_ms;
    int64_t weighed_ms;
    int64_t look_at_ms;
    int64_t drop_at_ms;  // if it is closing
    int64_t close_at_ms; // if it lingers before its close frame, and else 0
    Reason reason;       // for that frame
    bool has_heard_close;
    bool is_due; // to be written at the next flush
    TAILQ_ENTRY(Link) due;
    TAILQ_ENTRY(Link) in_turn;
} Link;

struct WebSockets {
    Transport transport;
    LinkEvents events;
    LinkId mark;
    uint64_t accepted;
    LIST(Link *) slots;
    TAILQ_HEAD(, Link) due;
    TAILQ_HEAD(, Link) in_turn; // all, in the order of their next look
    int64_t now_ms;             // as of the last tick, or the last link to open
};

// NULL for a link that has gone.
static Link *find(const Transport *transport, LinkId id) {
    const WebSockets *sockets = (const WebSockets *)transport;
    size_t slot = id % (1U << SLOT_BITS);
    Link *link = slot < sockets->slots.count ? sockets->slots.at[slot] : NULL;
    return link && link->id == id ? link : NULL;
}

static void set_due(Link *link, bool is_due) {
    if (is_due && !link->is_due) {
        TAILQ_INSERT_TAIL(&link->sockets->due, link, due);
    } else if (link->is_due && !is_due) {
        TAILQ_REMOVE(&link->sockets->due, link, due);
    }
    link->is_due = is_due;
}

// A batch counts as delivered once the socket has taken it, since that holds little that is unsent.
static void write_some(void *context) {
    Link *link = context;
    for (int batches = 0; web_connection_is_drained(link->connection); batches++) {
        link->delivered = link->written;
        if (!frames_are_waiting(link->frames)) {
            if (link->has_heard_close) {
                web_connection_close(link->connection);
            }
            return;
        }
        if (batches == BATCHES_IN_A_TURN) {
            web_connection_await_writable(link->connection);
            return;
        }
        size_t message_bytes = 0;
        web_connection_write(link->connection, frames_take_batch(link->frames, &message_bytes));
        link->written += message_bytes;
        link->sent_ms = link->sockets->now_ms;
    }
}

static void start_closing(Link *link) {
    link->id = 0;
    link->drop_at_ms = steady_ms() + CLOSING_MS_MAX;
}

// The socket stays open until the client answers the close frame, or its time is up. To close it
// with input unread would reset the connection, and the goodbye could be lost.
static void hang_up(Link *link, Reason reason) {
    start_closing(link);
    frames_add_close(link->frames, (uint16_t)(CLOSE_CODE_BASE + reason), reason_name(reason));
    link->close_at_ms = 0;
    set_due(link, true);
}

// Godot throws away the messages that it reads together with a close frame. If one is a final
// goodbye, the client would try for ever to resume.
static void linger(Link *link, Reason reason) {
    start_closing(link);
    link->close_at_ms = steady_ms() + LINGER_MS;
    link->reason = reason;
}

static void report_closed(const Link *link, LinkId id) {
    link->sockets->events.closed(link->sockets->events.context, id);
}

static void expel(Link *link, Reason reason) {
    LinkId id = link->id;
    hang_up(link, reason);
    report_closed(link, id);
}

static void *on_opened(void *context, WebConnection *connection) {
    WebSockets *sockets = context;
    int socket = web_connection_socket(connection);
    REQUIRE(socket >= 0 && socket < 1 << SLOT_BITS);
    while (sockets->slots.count <= (size_t)socket) {
        LIST_ADD(sockets->slots, NULL);
    }
    int64_t now_ms = sockets->now_ms = steady_ms();
    Link *link = sockets->slots.at[socket] = NEW(Link);
    *link = (Link){sockets,
                   connection,
                   socket,
                   sockets->mark | ++sockets->accepted << SLOT_BITS | (LinkId)socket,
                   frames_create(SERVERS_END, CLIENT_MESSAGE_BYTES_MAX),
                   .sent_ms = now_ms,
                   .heard_ms = now_ms,
                   .weighed_ms = now_ms,
                   .look_at_ms = now_ms + LOOK_MS};
    TAILQ_INSERT_TAIL(&sockets->in_turn, link, in_turn);
    sockets->events.opened(sockets->events.context, link->id);
    return link;
}

// The client has ended it, in one way or another.
static void lose(Link *link) {
    link->close_at_ms = 0;
    LinkId id = link->id;
    if (id) {
        start_closing(link);
        report_closed(link, id);
    }
}

static void take_event(Link *link, FrameEvent event) {
    if (event.kind == FRAME_CLOSE || event.kind == FRAME_INVALID) {
        link->has_heard_close = event.kind == FRAME_CLOSE;
        frames_close_at_once(link->frames,
                             link->has_heard_close ? event.close_code : CLOSE_PROTOCOL_ERROR);
        lose(link);
        return;
    }
    if (link->id == 0) {
        return;
    }
    if (event.kind == FRAME_REFUSED) {
        expel(link, REASON_BAD_MESSAGE);
        return;
    }
    link->heard_ms = link->sockets->now_ms;
    link->excused_bytes += event.piece_bytes;
    if (event.kind == FRAME_MESSAGE) {
        link->excused_bytes += OVERHEAD_BYTES_A_MESSAGE + event.message.size / 16;
        link->sockets->events.received(link->sockets->events.context, link->id, event.message);
    }
}

static void on_received(void *context, Slice input) {
    Link *link = context;
    for (FrameEvent event; (event = frames_read(link->frames, &input)).kind != FRAME_NONE;) {
        take_event(link, event);
    }
    if (link->has_heard_close || frames_are_waiting(link->frames)) {
        set_due(link, true);
    }
}

static void link_destroy(Link *link) {
    frames_destroy(link->frames);
    free(link);
}

static void on_gone(void *context) {
    Link *link = context;
    lose(link);
    set_due(link, false);
    TAILQ_REMOVE(&link->sockets->in_turn, link, in_turn);
    link->sockets->slots.at[link->socket] = NULL;
    link_destroy(link);
}

// OpenSSL does not report records that carry no data, so the kernel's count is asked for.
static bool sends_too_much_overhead(Link *link, int64_t elapsed_ms) {
    uint64_t arrived = tcp_bytes_received(link->socket);
    uint64_t allowance = (uint64_t)elapsed_ms * OVERHEAD_BYTES_A_SECOND / 1000;
    link->excused_bytes = MIN_OF(link->excused_bytes + allowance, arrived);
    uint64_t overhead = arrived - link->excused_bytes;
    return overhead > OVERHEAD_BYTES_MAX &&
           overhead > OVERHEAD_BYTES_MAX + tcp_bytes_unread(link->socket);
}

// A client that only listens must be asked for a sign of life too, however much it is sent.
static bool needs_ping(const Link *link, int64_t now_ms) {
    bool is_idle = !frames_are_waiting(link->frames) && now_ms - link->sent_ms >= QUIET_MS_MAX;
    return is_idle || now_ms - MAX_OF(link->heard_ms, link->pinged_ms) >= UNHEARD_MS_MAX;
}

static void look_at(Link *link, int64_t now_ms) {
    if (link->close_at_ms && now_ms >= link->close_at_ms) {
        hang_up(link, link->reason);
    }
    if (link->id == 0 ? now_ms >= link->drop_at_ms : now_ms - link->heard_ms >= SILENCE_MS_MAX) {
        web_connection_drop(link->connection);
        return;
    }
    if (link->id && needs_ping(link, now_ms)) {
        frames_add_ping(link->frames);
        link->pinged_ms = now_ms;
        set_due(link, true);
    }
    int64_t elapsed_ms = now_ms - link->weighed_ms;
    if (link->id && elapsed_ms >= 1000) {
        link->weighed_ms = now_ms;
        if (sends_too_much_overhead(link, elapsed_ms)) {
            expel(link, REASON_FLOODING);
        }
    }
}

static void flush(Transport *transport) {
    WebSockets *sockets = (WebSockets *)transport;
    for (Link *link; (link = TAILQ_FIRST(&sockets->due));) {
        set_due(link, false);
        write_some(link);
    }
}

// After a stall every link is due at once. They are then spread out again, and their pings too.
static int64_t tick(Transport *transport) {
    enum { LOOKS_IN_A_TURN = 512 };
    WebSockets *sockets = (WebSockets *)transport;
    int64_t now_ms = sockets->now_ms = steady_ms();
    for (int i = 0; i < LOOKS_IN_A_TURN; i++) {
        Link *link = TAILQ_FIRST(&sockets->in_turn);
        if (link == NULL || link->look_at_ms > now_ms) {
            return link ? NET_SERVICE_MS : 0;
        }
        link->look_at_ms = now_ms + LOOK_MS;
        TAILQ_REMOVE(&sockets->in_turn, link, in_turn);
        TAILQ_INSERT_TAIL(&sockets->in_turn, link, in_turn);
        look_at(link, now_ms);
    }
    return 1;
}

static void send_message(Transport *transport, LinkId id, Slice message) {
    Link *link = find(transport, id);
    if (link) {
        frames_add_message(link->frames, message);
        set_due(link, true);
    }
}

static uint64_t delivered(const Transport *transport, LinkId id) {
    const Link *link = find(transport, id);
    return link ? link->delivered : 0;
}

static void hang_up_one(Transport *transport, LinkId id, Reason reason) {
    Link *link = find(transport, id);
    if (link && !frames_are_waiting(link->frames)) {
        hang_up(link, reason);
    } else if (link) {
        linger(link, reason);
    }
}

static void hang_up_all(Transport *transport, Reason reason) {
    Link *link = NULL;
    TAILQ_FOREACH (link, &((WebSockets *)transport)->in_turn, in_turn) {
        if (link->id || link->close_at_ms) {
            hang_up(link, link->id ? reason : link->reason);
        }
    }
}

static void destroy(Transport *transport) {
    WebSockets *sockets = (WebSockets *)transport;
    LIST_EACH (i, sockets->slots) {
        if (sockets->slots.at[i]) {
            link_destroy(sockets->slots.at[i]);
        }
    }
    free(sockets->slots.at);
    free(sockets);
}

Transport *websocket_transport_create(LinkId mark, LinkEvents events) {
    WebSockets *sockets = NEW(WebSockets);
    *sockets = (WebSockets){.events = events, .mark = mark};
    sockets->transport = (Transport){.flush = flush,
                                     .tick = tick,
                                     .send = send_message,
                                     .delivered = delivered,
                                     .hang_up = hang_up_one,
                                     .hang_up_all = hang_up_all,
                                     .destroy = destroy};
    TAILQ_INIT(&sockets->due);
    TAILQ_INIT(&sockets->in_turn);
    return &sockets->transport;
}

WebSocketEvents websocket_events(Transport *transport) {
    return (WebSocketEvents){transport, on_opened, on_received, write_some, on_gone};
}
