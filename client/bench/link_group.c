#include "bench/link_group.h"

#include "base/alloc.h"
#include "websocket/group.h"

struct LinkGroup {
    const Destination *server;
    LinkGroupEvents events;
    UdpGroup *udp; // one of these two is NULL
    WebsocketGroup *websocket;
};

bool destination_parse(const char *text, Destination *destination, Problem *problem) {
    destination->is_websocket = address_is_url(text);
    return destination->is_websocket ? websocket_url_parse(text, &destination->url, problem)
                                     : address_parse(text, &destination->address, problem);
}

static void on_opened(void *context, size_t link) {
    const LinkGroup *group = context;
    // Until it opens, a link may change its socket to try another of the host's addresses.
    if (group->websocket) {
        group->events.watch(group->events.context, websocket_group_socket(group->websocket, link));
    }
    group->events.opened(group->events.context, link);
}

static void on_received(void *context, size_t link, Slice message) {
    const LinkGroup *group = context;
    group->events.received(group->events.context, link, message);
}

static void on_udp_closed(void *context, size_t link, Reason reason) {
    (void)link;
    const LinkGroup *group = context;
    group->events.closed(group->events.context, reason_name(reason));
}

static void on_websocket_closed(void *context, size_t link, const WebsocketEnd *end) {
    (void)link;
    const LinkGroup *group = context;
    group->events.closed(group->events.context,
                         *end->cause.text ? end->cause.text : reason_name(end->reason));
}

LinkGroup *link_group_open(const Destination *server, LinkGroupEvents events, Problem *problem) {
    LinkGroup *group = NEW(LinkGroup);
    *group = (LinkGroup){server, events};
    if (server->is_websocket) {
        group->websocket = websocket_group_open(
            &server->url, GROUP_LINKS,
            (WebsocketEvents){group, on_opened, on_received, on_websocket_closed});
    } else {
        group->udp =
            udp_group_open((UdpGroupEvents){group, on_opened, on_received, on_udp_closed}, problem);
    }
    if (group->udp) {
        events.watch(events.context, (int)udp_group_socket(group->udp));
    } else if (group->websocket == NULL) {
        free(group);
        return NULL;
    }
    return group;
}

void link_group_close(LinkGroup *group) {
    if (group->udp) {
        udp_group_close(group->udp);
    } else {
        websocket_group_close(group->websocket);
    }
    free(group);
}

void link_group_dial(LinkGroup *group) {
    if (group->udp) {
        udp_group_dial(group->udp, group->server->address);
    } else {
        websocket_group_dial(group->websocket);
    }
}

void link_group_send(LinkGroup *group, size_t link, Slice message) {
    if (group->udp) {
        udp_group_send(group->udp, link, message);
    } else {
        websocket_group_send(group->websocket, link, message);
    }
}

void link_group_serve(LinkGroup *group) {
    if (group->udp) {
        udp_group_serve(group->udp);
    } else {
        websocket_group_serve(group->websocket);
    }
}
