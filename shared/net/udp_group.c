#include "net/udp_group.h"

#include "base/alloc.h"
#include "net/enet_link.h"
#include "proto/wire_limits.h"

#include <errno.h>
#include <string.h>

enum { PING_MS = 1250, SILENCE_MS = 30000 };

struct UdpGroup {
    ENetHost *host;
    ENetSocket socket;
    LinkClock clock;
    UdpGroupEvents events;
};

// A service that has read everything acknowledges it, in datagrams of their own. One whose reading
// fails stops before that, so each acknowledgement can share a datagram with the next request.
static int ENET_CALLBACK fail_after_last_datagram(ENetHost *host, ENetEvent *event) {
    int verdict = link_filter(host, event);
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    if (enet_socket_wait(host->socket, &condition, 0) == 0 &&
        !(condition & ENET_SOCKET_WAIT_RECEIVE)) {
        host->socket = ENET_SOCKET_NULL;
    }
    return verdict;
}

UdpGroup *udp_group_open(UdpGroupEvents events, Problem *problem) {
    if (!link_start_enet(problem)) {
        return NULL;
    }
    ENetHost *host = link_host_create(UDP_GROUP_LINKS, SERVER_MESSAGE_BYTES_MAX);
    if (host == NULL) {
        fail(problem, "cannot open a socket: %s", strerror(errno));
        enet_deinitialize();
        return NULL;
    }
    host->intercept = fail_after_last_datagram;
    UdpGroup *group = NEW(UdpGroup);
    *group = (UdpGroup){host, host->socket, .events = events};
    return group;
}

void udp_group_close(UdpGroup *group) {
    for (size_t i = 0; i < group->host->peerCount; i++) {
        enet_peer_disconnect_now(&group->host->peers[i], 0);
    }
    enet_host_destroy(group->host);
    enet_deinitialize();
    free(group);
}

int64_t udp_group_socket(const UdpGroup *group) {
    return (int64_t)group->socket;
}

void udp_group_dial(UdpGroup *group, Address server) {
    const ENetPeer *peer =
        enet_host_connect(group->host, &(ENetAddress){server.host, server.port}, 1, 0);
    REQUIRE(peer != NULL);
}

void udp_group_send(UdpGroup *group, size_t link, Slice message) {
    REQUIRE(link < group->host->peerCount);
    link_send(&group->host->peers[link], message);
}

static void pass_on(void *context, const ENetEvent *event) {
    const UdpGroup *group = context;
    const UdpGroupEvents *events = &group->events;
    size_t link = (size_t)(event->peer - group->host->peers);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        link_tune(event->peer, SILENCE_MS, PING_MS);
        events->opened(events->context, link);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        events->received(events->context, link,
                         (Slice){event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    } else {
        events->closed(events->context, link,
                       event->data ? (Reason)event->data : REASON_CONNECTION_LOST);
    }
}

void udp_group_serve(UdpGroup *group) {
    link_serve(group->host, &group->clock, pass_on, group);
    group->host->socket = group->socket;
    link_flush(group->host, &group->clock);
}
