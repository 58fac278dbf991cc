#include "node/transport_pair.h"

#include "base/alloc.h"

typedef struct {
    Transport transport;
    Transport *first;
    Transport *second;
    LinkId mark;
} Pair;

static Transport *carrier_of(const Transport *transport, LinkId link) {
    const Pair *pair = (const Pair *)transport;
    return (link & pair->mark) == pair->mark ? pair->second : pair->first;
}

static void read_first(Transport *transport) {
    Transport *first = ((Pair *)transport)->first;
    first->read(first);
}

static void flush(Transport *transport) {
    Pair *pair = (Pair *)transport;
    pair->first->flush(pair->first);
    pair->second->flush(pair->second);
}

static int64_t tick(Transport *transport) {
    Pair *pair = (Pair *)transport;
    int64_t first_ms = pair->first->tick(pair->first);
    int64_t second_ms = pair->second->tick(pair->second);
    return first_ms && second_ms ? MIN_OF(first_ms, second_ms) : MAX_OF(first_ms, second_ms);
}

static void send_message(Transport *transport, LinkId link, Slice message) {
    Transport *carrier = carrier_of(transport, link);
    carrier->send(carrier, link, message);
}

static uint64_t delivered(const Transport *transport, LinkId link) {
    const Transport *carrier = carrier_of(transport, link);
    return carrier->delivered(carrier, link);
}

static void hang_up(Transport *transport, LinkId link, Reason reason) {
    Transport *carrier = carrier_of(transport, link);
    carrier->hang_up(carrier, link, reason);
}

static void hang_up_all(Transport *transport, Reason reason) {
    Pair *pair = (Pair *)transport;
    pair->first->hang_up_all(pair->first, reason);
    pair->second->hang_up_all(pair->second, reason);
}

static void destroy(Transport *transport) {
    Pair *pair = (Pair *)transport;
    pair->first->destroy(pair->first);
    pair->second->destroy(pair->second);
    free(pair);
}

Transport *transport_pair(Transport *first, Transport *second, LinkId mark) {
    Pair *pair = NEW(Pair);
    *pair = (Pair){*first, first, second, mark};
    pair->transport.read = read_first;
    pair->transport.flush = flush;
    pair->transport.tick = tick;
    pair->transport.send = send_message;
    pair->transport.delivered = delivered;
    pair->transport.hang_up = hang_up;
    pair->transport.hang_up_all = hang_up_all;
    pair->transport.destroy = destroy;
    return &pair->transport;
}
