// The transport that coffer_create gives a client: ENet, to an address of the form HOST:PORT.
#include "base/alloc.h"
#include "coffer.h"
#include "net/udp_link.h"

typedef struct {
    UdpLink *link;        // NULL between links, and after a dial that failed
    CofferReason failure; // of that dial
} EnetTransport;

static bool find_server(const char *address, Address *server) {
    return address_parse(address, server, &(Problem){""}) && server->port != 0;
}

static CofferReason check_address(void *context, const char *address) {
    (void)context;
    return find_server(address, &(Address){0}) ? COFFER_OK : COFFER_BAD_ADDRESS;
}

static void dial(void *context, const char *address) {
    EnetTransport *enet = context;
    Address server;
    bool is_found = find_server(address, &server);
    enet->link = is_found ? udp_link_dial(server) : NULL;
    enet->failure = is_found ? COFFER_UNREACHABLE : COFFER_BAD_ADDRESS;
}

static void hang_up(void *context) {
    EnetTransport *enet = context;
    if (enet->link) {
        udp_link_hang_up(enet->link);
        enet->link = NULL;
    }
}

static void send_message(void *context, const uint8_t *bytes, size_t size) {
    const EnetTransport *enet = context;
    udp_link_send(enet->link, (Slice){bytes, size});
}

static void next_event(void *context, CofferLinkEvent *event) {
    static const CofferLinkEventType TYPES[] = {[UDP_LINK_NOTHING] = COFFER_LINK_NOTHING,
                                                [UDP_LINK_OPENED] = COFFER_LINK_OPENED,
                                                [UDP_LINK_RECEIVED] = COFFER_LINK_MESSAGE,
                                                [UDP_LINK_CLOSED] = COFFER_LINK_CLOSED};
    const EnetTransport *enet = context;
    if (enet->link == NULL) {
        *event = (CofferLinkEvent){COFFER_LINK_CLOSED, enet->failure};
        return;
    }
    UdpLinkEvent next = udp_link_next_event(enet->link);
    *event = (CofferLinkEvent){TYPES[next.type], (CofferReason)next.reason, next.message.data,
                               next.message.size};
}

static int32_t read_socket(void *context, int64_t ping_ms) {
    const EnetTransport *enet = context;
    return enet->link && udp_link_read(enet->link, ping_ms);
}

static void flush(void *context) {
    const EnetTransport *enet = context;
    if (enet->link) {
        udp_link_flush(enet->link);
    }
}

static int64_t socket_of(void *context) {
    const EnetTransport *enet = context;
    return enet->link ? udp_link_socket(enet->link) : -1;
}

static void destroy(void *context) {
    free(context);
    udp_links_stop();
}

CofferClient *coffer_create(void) {
    static const CofferTransport ENET = {.size = sizeof ENET,
                                         .dial = dial,
                                         .hang_up = hang_up,
                                         .send = send_message,
                                         .next_event = next_event,
                                         .read = read_socket,
                                         .flush = flush,
                                         .socket = socket_of,
                                         .check_address = check_address,
                                         .destroy = destroy};
    return udp_links_start() ? coffer_create_with_transport(&ENET, NEW(EnetTransport)) : NULL;
}
