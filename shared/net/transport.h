// A way for clients to reach a server. It carries whole messages, in order, over links that it
// names. A link that fails is closed; nothing is ever delivered in part, twice or out of order.
// No call blocks, and all come from one thread.
#ifndef COFFER_TRANSPORT_H
#define COFFER_TRANSPORT_H

#include "base/bytes.h"
#include "net/address.h"
#include "proto/link_id.h"
#include "proto/reasons.h"

// A transport that has work to do needs a call about this often.
enum { NET_SERVICE_MS = 20 };

// What a transport tells its user. These may call the transport's `send` and `hang_up`.
typedef struct {
    void *context;
    void (*opened)(void *context, LinkId link);
    void (*received)(void *context, LinkId link, Slice message);
    void (*closed)(void *context, LinkId link); // unless the user has hung up
} LinkEvents;

// An implementation embeds this first. The calls that take a link accept one that has gone.
typedef struct Transport Transport;
struct Transport {
    Address address;
    int64_t socket;      // that is readable when `read` has something to do
    int64_t players_max; // for whom it has room

    void (*read)(Transport *transport);
    // Sends what is queued. Call it before sleeping.
    void (*flush)(Transport *transport);
    // Resends, and times out. Returns the milliseconds until the next call, or 0 if it has no link.
    int64_t (*tick)(Transport *transport);

    void (*send)(Transport *transport, LinkId link, Slice message);
    // The bytes that the other end has acknowledged, in all.
    uint64_t (*delivered)(const Transport *transport, LinkId link);
    // These close links after what was sent on them.
    void (*hang_up)(Transport *transport, LinkId link, Reason reason);
    void (*hang_up_all)(Transport *transport, Reason reason);
    void (*destroy)(Transport *transport);
};

#endif
