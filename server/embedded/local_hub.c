// Neither queue has a limit of its own. The engine stops sending to a client that does not read,
// and a client has only so many requests under way.
#include "embedded/local_hub.h"

#include "base/alloc.h"
#include "base/map.h"
#include "node/transport_pair.h"
#include "proto/wire_limits.h"

enum { SIZE_BYTES = 4 }; // before each message in a queue

struct Hub {
    uv_mutex_t mutex; // guards the rest, and what it guards of each endpoint
    int64_t users;
    uv_async_t *has_arrivals; // NULL unless it is open
    Buffer arrivals;
    Map endpoints; // by their link, while neither side has hung up
    uint64_t dials;
};

typedef struct {
    Hub *hub;

    // Guarded.
    LinkId link;
    Buffer inbox;
    uint64_t inbox_bytes; // without the sizes
    uint64_t delivered;
    bool is_closed;
    CofferReason reason;

    // The client's own.
    bool has_just_opened;
    Buffer taken; // from the inbox
    Reader unread;
} Endpoint;

Hub *hub_create(void) {
    Hub *hub = NEW(Hub);
    int error = uv_mutex_init(&hub->mutex);
    REQUIRE(error == 0);
    hub->users = 1;
    return hub;
}

void hub_release(Hub *hub) {
    uv_mutex_lock(&hub->mutex);
    bool is_last = --hub->users == 0;
    uv_mutex_unlock(&hub->mutex);
    if (is_last) {
        REQUIRE(map_count(&hub->endpoints) == 0);
        uv_mutex_destroy(&hub->mutex);
        buffer_free(&hub->arrivals);
        free(hub);
    }
}

// Takes all of `queue`, and leaves it the memory that `taken` had.
static void take_queue(Buffer *queue, Buffer *taken) {
    Buffer emptied = *taken;
    emptied.size = 0;
    *taken = *queue;
    *queue = emptied;
}

// These three need the mutex held.

static void leave_arrival(Hub *hub, Arrival arrival) {
    buffer_put(&hub->arrivals, arrival.type, 1);
    buffer_put(&hub->arrivals, arrival.link, sizeof arrival.link);
    buffer_put_sized(&hub->arrivals, arrival.message, SIZE_BYTES);
    uv_async_send(hub->has_arrivals);
}

static void close_link(Endpoint *endpoint, CofferReason reason) {
    map_remove(&endpoint->hub->endpoints, MAP_KEY(endpoint->link));
    endpoint->is_closed = true;
    endpoint->reason = reason;
}

static void close_from_client(Endpoint *endpoint, CofferReason reason) {
    if (!endpoint->is_closed) {
        leave_arrival(endpoint->hub, (Arrival){COFFER_LINK_CLOSED, endpoint->link});
        close_link(endpoint, reason);
    }
}

void *hub_make_endpoint(Hub *hub) {
    uv_mutex_lock(&hub->mutex);
    hub->users++;
    uv_mutex_unlock(&hub->mutex);
    Endpoint *endpoint = NEW(Endpoint);
    *endpoint = (Endpoint){hub, .is_closed = true};
    return endpoint;
}

static void hang_up(void *context) {
    Endpoint *endpoint = context;
    uv_mutex_lock(&endpoint->hub->mutex);
    close_from_client(endpoint, COFFER_OK);
    buffer_free(&endpoint->inbox);
    buffer_free(&endpoint->taken);
    *endpoint = (Endpoint){endpoint->hub, .is_closed = true};
    uv_mutex_unlock(&endpoint->hub->mutex);
}

static void dial(void *context, const char *address) {
    (void)address;
    hang_up(context);
    Endpoint *endpoint = context;
    Hub *hub = endpoint->hub;
    uv_mutex_lock(&hub->mutex);
    if (hub->has_arrivals) {
        endpoint->link = LOCAL_LINK_MARK | ++hub->dials;
        endpoint->is_closed = false;
        endpoint->has_just_opened = true;
        map_put(&hub->endpoints, MAP_KEY(endpoint->link), endpoint);
        leave_arrival(hub, (Arrival){COFFER_LINK_OPENED, endpoint->link});
    }
    uv_mutex_unlock(&hub->mutex);
}

static void send_to_server(void *context, const uint8_t *bytes, size_t size) {
    Endpoint *endpoint = context;
    uv_mutex_lock(&endpoint->hub->mutex);
    if (size > CLIENT_MESSAGE_BYTES_MAX) {
        close_from_client(endpoint, COFFER_BAD_MESSAGE);
    } else if (!endpoint->is_closed) {
        leave_arrival(endpoint->hub, (Arrival){COFFER_LINK_MESSAGE, endpoint->link, {bytes, size}});
    }
    uv_mutex_unlock(&endpoint->hub->mutex);
}

// The close is reported only after all that was sent before it.
static void read_inbox(Endpoint *endpoint, CofferLinkEvent *event) {
    uv_mutex_lock(&endpoint->hub->mutex);
    take_queue(&endpoint->inbox, &endpoint->taken);
    endpoint->delivered += endpoint->inbox_bytes;
    endpoint->inbox_bytes = 0;
    if (endpoint->taken.size == 0 && endpoint->is_closed) {
        event->type = COFFER_LINK_CLOSED;
        event->reason = endpoint->reason;
    }
    uv_mutex_unlock(&endpoint->hub->mutex);
    endpoint->unread = reader_of(buffer_slice(&endpoint->taken));
}

static void next_event(void *context, CofferLinkEvent *event) {
    Endpoint *endpoint = context;
    if (endpoint->has_just_opened) {
        endpoint->has_just_opened = false;
        event->type = COFFER_LINK_OPENED;
        return;
    }
    if (endpoint->unread.rest.size == 0) {
        read_inbox(endpoint, event);
    }
    if (endpoint->unread.rest.size) {
        Slice message = reader_sized(&endpoint->unread, SIZE_BYTES);
        event->type = COFFER_LINK_MESSAGE;
        event->bytes = message.data;
        event->size = message.size;
    }
}

static void destroy_endpoint(void *context) {
    Endpoint *endpoint = context;
    hang_up(endpoint);
    hub_release(endpoint->hub);
    free(endpoint);
}

// It has no `read`, so a client never times out an open link, however long the game stood still.
const CofferTransport ENDPOINT_TRANSPORT = {.size = sizeof(CofferTransport),
                                            .dial = dial,
                                            .hang_up = hang_up,
                                            .send = send_to_server,
                                            .next_event = next_event,
                                            .destroy = destroy_endpoint};

void hub_open(Hub *hub, uv_async_t *has_arrivals) {
    uv_mutex_lock(&hub->mutex);
    hub->has_arrivals = has_arrivals;
    uv_mutex_unlock(&hub->mutex);
}

void hub_close(Hub *hub) {
    uv_mutex_lock(&hub->mutex);
    hub->has_arrivals = NULL;
    MAP_EACH (entry, hub->endpoints) {
        close_link(map_value(entry), COFFER_SHUTTING_DOWN);
    }
    uv_mutex_unlock(&hub->mutex);
}

void hub_take_arrivals(Hub *hub, Buffer *arrivals) {
    uv_mutex_lock(&hub->mutex);
    take_queue(&hub->arrivals, arrivals);
    uv_mutex_unlock(&hub->mutex);
}

bool arrival_next(Reader *arrivals, Arrival *arrival) {
    if (arrivals->rest.size == 0) {
        return false;
    }
    arrival->type = (CofferLinkEventType)reader_int(arrivals, 1);
    arrival->link = reader_int(arrivals, sizeof arrival->link);
    arrival->message = reader_sized(arrivals, SIZE_BYTES);
    REQUIRE(!arrivals->failed);
    return true;
}

void hub_send(Hub *hub, LinkId link, Slice message) {
    uv_mutex_lock(&hub->mutex);
    Endpoint *endpoint = map_get(&hub->endpoints, MAP_KEY(link));
    if (endpoint) {
        buffer_put_sized(&endpoint->inbox, message, SIZE_BYTES);
        endpoint->inbox_bytes += message.size;
    }
    uv_mutex_unlock(&hub->mutex);
}

uint64_t hub_delivered(Hub *hub, LinkId link) {
    uv_mutex_lock(&hub->mutex);
    const Endpoint *endpoint = map_get(&hub->endpoints, MAP_KEY(link));
    uint64_t delivered = endpoint ? endpoint->delivered : 0;
    uv_mutex_unlock(&hub->mutex);
    return delivered;
}

void hub_hang_up(Hub *hub, LinkId link, CofferReason reason) {
    uv_mutex_lock(&hub->mutex);
    Endpoint *endpoint = map_get(&hub->endpoints, MAP_KEY(link));
    if (endpoint) {
        close_link(endpoint, reason);
    }
    uv_mutex_unlock(&hub->mutex);
}
