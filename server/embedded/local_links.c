#include "embedded/local_links.h"

#include "base/alloc.h"
#include "base/map.h"

typedef struct {
    Transport transport;
    LinkEvents events;
    Hub *hub;
    uv_async_t has_arrivals;
    Buffer arrivals;
    // The links that the engine has. After it has hung up, more may still arrive on one.
    Map open;
} LocalLinks;

static void pass_on(LocalLinks *links, Arrival arrival) {
    const LinkEvents *events = &links->events;
    if (arrival.type == COFFER_LINK_OPENED) {
        map_put(&links->open, MAP_KEY(arrival.link), links);
        events->opened(events->context, arrival.link);
    } else if (map_get(&links->open, MAP_KEY(arrival.link)) == NULL) {
        return;
    } else if (arrival.type == COFFER_LINK_MESSAGE) {
        events->received(events->context, arrival.link, arrival.message);
    } else {
        map_remove(&links->open, MAP_KEY(arrival.link));
        events->closed(events->context, arrival.link);
    }
}

void local_links_read(Transport *transport) {
    LocalLinks *links = (LocalLinks *)transport;
    hub_take_arrivals(links->hub, &links->arrivals);
    Reader arrivals = reader_of(buffer_slice(&links->arrivals));
    for (Arrival arrival; arrival_next(&arrivals, &arrival);) {
        pass_on(links, arrival);
    }
}

static void on_arrivals(uv_async_t *handle) {
    local_links_read(handle->data);
}

static void do_nothing(Transport *transport) {
    (void)transport;
}

// The engine is ticked only as often as a transport asks to be.
static int64_t tick(Transport *transport) {
    return map_count(&((LocalLinks *)transport)->open) ? NET_SERVICE_MS : 0;
}

static void send_message(Transport *transport, LinkId link, Slice message) {
    hub_send(((LocalLinks *)transport)->hub, link, message);
}

static uint64_t delivered(const Transport *transport, LinkId link) {
    return hub_delivered(((const LocalLinks *)transport)->hub, link);
}

static void hang_up(Transport *transport, LinkId link, Reason reason) {
    LocalLinks *links = (LocalLinks *)transport;
    map_remove(&links->open, MAP_KEY(link));
    hub_hang_up(links->hub, link, (CofferReason)reason);
}

static void hang_up_all(Transport *transport, Reason reason) {
    MAP_EACH (entry, ((LocalLinks *)transport)->open) {
        LinkId link;
        memcpy(&link, map_key(entry).data, sizeof link);
        hang_up(transport, link, reason);
    }
}

static void free_links(uv_handle_t *handle) {
    free(handle->data);
}

static void destroy(Transport *transport) {
    LocalLinks *links = (LocalLinks *)transport;
    hub_close(links->hub);
    map_clear(&links->open, NULL);
    buffer_free(&links->arrivals);
    uv_close((uv_handle_t *)&links->has_arrivals, free_links);
}

Transport *local_links_open(uv_loop_t *loop, Hub *hub, int64_t players, LinkEvents events) {
    LocalLinks *links = NEW(LocalLinks);
    links->transport = (Transport){.socket = -1,
                                   .players_max = players,
                                   .read = do_nothing,
                                   .flush = do_nothing,
                                   .tick = tick,
                                   .send = send_message,
                                   .delivered = delivered,
                                   .hang_up = hang_up,
                                   .hang_up_all = hang_up_all,
                                   .destroy = destroy};
    links->events = events;
    links->hub = hub;
    int error = uv_async_init(loop, &links->has_arrivals, on_arrivals);
    REQUIRE(error == 0);
    links->has_arrivals.data = links;
    hub_open(hub, &links->has_arrivals);
    return &links->transport;
}
