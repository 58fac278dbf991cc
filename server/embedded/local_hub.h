// Where a server and the clients in its process leave things for each other. Any thread may call.
// Either side may go first, so the hub lives until the server and all endpoints have let go of it.
#ifndef COFFER_LOCAL_HUB_H
#define COFFER_LOCAL_HUB_H

#include "base/bytes.h"
#include "coffer.h"
#include "proto/link_id.h"

#include <uv.h>

typedef struct Hub Hub;

Hub *hub_create(void);
void hub_release(Hub *hub);

// ---- For clients

extern const CofferTransport ENDPOINT_TRANSPORT;

// A context for that transport.
void *hub_make_endpoint(Hub *hub);

// ---- For the server

// The handle is woken whenever something arrives. Dials fail before the open and after the close.
void hub_open(Hub *hub, uv_async_t *has_arrivals);
void hub_close(Hub *hub);

typedef struct {
    CofferLinkEventType type;
    LinkId link;
    Slice message;
} Arrival;

// Replaces the buffer's contents with all that has arrived, oldest first, for arrival_next.
void hub_take_arrivals(Hub *hub, Buffer *arrivals);
bool arrival_next(Reader *arrivals, Arrival *arrival);

// As a Transport's.
void hub_send(Hub *hub, LinkId link, Slice message);
uint64_t hub_delivered(Hub *hub, LinkId link);
void hub_hang_up(Hub *hub, LinkId link, CofferReason reason);

#endif
