// The transport that coffer_create gives a client: ENet, to an address of the form HOST:PORT.
#include "base/alloc.h"
#include "coffer.h"
#include "net/dialler.h"

typedef struct {
    Dialler *dialler;    // for the last address
    DialOutcome outcome; // of the present dial
    uint64_t sent;       // messages on its link
} EnetTransport;

static CofferReason check_address(void *context, const char *address) {
    (void)context;
    return dialler_accepts(address) ? COFFER_OK : COFFER_BAD_ADDRESS;
}

static void dial(void *context, const char *address) {
    EnetTransport *enet = context;
    if (enet->dialler == NULL || strcmp(dialler_address(enet->dialler), address) != 0) {
        dialler_destroy(enet->dialler);
        enet->dialler = dialler_create(address);
    }
    dialler_start(enet->dialler);
}

static void hang_up(void *context) {
    EnetTransport *enet = context;
    dialler_stop(enet->dialler);
    if (enet->outcome.link) {
        udp_link_hang_up(enet->outcome.link);
        if (enet->sent <= 1) { // the client sends more than its login once it is welcomed
            dialler_pass_over(enet->dialler);
        }
    }
    *enet = (EnetTransport){enet->dialler};
}

static void send_message(void *context, const uint8_t *bytes, size_t size) {
    EnetTransport *enet = context;
    enet->sent++;
    udp_link_send(enet->outcome.link, (Slice){bytes, size});
}

static void next_event(void *context, CofferLinkEvent *event) {
    static const CofferLinkEventType TYPES[] = {[UDP_LINK_NOTHING] = COFFER_LINK_NOTHING,
                                                [UDP_LINK_OPENED] = COFFER_LINK_OPENED,
                                                [UDP_LINK_RECEIVED] = COFFER_LINK_MESSAGE,
                                                [UDP_LINK_CLOSED] = COFFER_LINK_CLOSED};
    const EnetTransport *enet = context;
    if (enet->outcome.link) {
        UdpLinkEvent next = udp_link_next_event(enet->outcome.link);
        *event = (CofferLinkEvent){TYPES[next.type], (CofferReason)next.reason, next.message.data,
                                   next.message.size};
    } else if (enet->outcome.failure) {
        *event = (CofferLinkEvent){COFFER_LINK_CLOSED, (CofferReason)enet->outcome.failure};
    }
}

static int32_t read_socket(void *context, int64_t ping_ms) {
    EnetTransport *enet = context;
    if (enet->outcome.link) {
        return udp_link_read(enet->outcome.link, ping_ms);
    }
    enet->outcome = dialler_advance(enet->dialler, ping_ms);
    return enet->outcome.link != NULL || dialler_awaits_resolver(enet->dialler);
}

static void flush(void *context) {
    const EnetTransport *enet = context;
    if (enet->outcome.link) {
        udp_link_flush(enet->outcome.link);
    }
}

static int64_t socket_of(void *context) {
    const EnetTransport *enet = context;
    return enet->outcome.link ? udp_link_socket(enet->outcome.link) : dialler_socket(enet->dialler);
}

static void destroy(void *context) {
    EnetTransport *enet = context;
    dialler_destroy(enet->dialler);
    free(enet);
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
