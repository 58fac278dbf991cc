// A small group of the crowd's links, over whichever transport the server's address calls for.
#ifndef COFFER_LINK_GROUP_H
#define COFFER_LINK_GROUP_H

#include "net/udp_group.h"
#include "websocket/url.h"

enum { GROUP_LINKS = UDP_GROUP_LINKS };

typedef struct {
    bool is_websocket;
    WebsocketUrl url;
    Address address; // for ENet
} Destination;

// Reads HOST:PORT or a URL.
bool destination_parse(const char *text, Destination *destination, Problem *problem);

typedef struct {
    void *context;
    void (*opened)(void *context, size_t link);
    void (*received)(void *context, size_t link, Slice message);
    void (*closed)(void *context, const char *cause);
    // When this socket is readable, the group has something to serve.
    void (*watch)(void *context, int socket);
} LinkGroupEvents;

typedef struct LinkGroup LinkGroup;

// It borrows the destination. NULL on failure.
LinkGroup *link_group_open(const Destination *server, LinkGroupEvents events, Problem *problem);
void link_group_close(LinkGroup *group);

// Links are numbered from 0, in the order of these calls.
void link_group_dial(LinkGroup *group);
void link_group_send(LinkGroup *group, size_t link, Slice message);
// Reads, passes the events on, and sends what is queued. It is also due every NET_SERVICE_MS.
void link_group_serve(LinkGroup *group);

#endif
