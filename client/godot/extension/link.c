#include "link.h"

typedef struct {
    void *endpoint;
    bool is_open;
} Link;

Variant link_dial(CofferServer *server) {
    void *instance = NULL;
    GDExtensionObjectPtr object = class_instantiate(&LINK_CLASS, &instance);
    Link *link = instance;
    link->endpoint = coffer_server_endpoint(server);
    coffer_server_transport()->dial(link->endpoint, COFFER_SERVER_LOCAL);
    return variant_of_object(object);
}

// Returns the next message, or the number of the reason for which the link has closed, or null.
static Variant link_receive(void *instance, const Argument *arguments) {
    (void)arguments;
    Link *link = instance;
    for (;;) {
        CofferLinkEvent event = {COFFER_LINK_NOTHING};
        coffer_server_transport()->next_event(link->endpoint, &event);
        switch (event.type) {
        case COFFER_LINK_NOTHING:
            return variant_nil();
        case COFFER_LINK_OPENED:
            link->is_open = true;
            break;
        case COFFER_LINK_MESSAGE:
            return variant_of_bytes(event.bytes, event.size);
        case COFFER_LINK_CLOSED:
            if (event.reason == COFFER_OK) {
                event.reason = link->is_open ? COFFER_CONNECTION_LOST : COFFER_UNREACHABLE;
            }
            link->is_open = false;
            return variant_of_int(event.reason);
        }
    }
}

// (message). If it is too long, the link closes.
static Variant link_send(void *instance, const Argument *arguments) {
    Link *link = instance;
    if (link->is_open && arguments[0].size > 0) {
        coffer_server_transport()->send(link->endpoint, arguments[0].bytes, arguments[0].size);
    }
    return variant_nil();
}

static void link_finish(void *instance) {
    Link *link = instance;
    coffer_server_transport()->hang_up(link->endpoint);
    coffer_server_transport()->destroy(link->endpoint);
}

static const Method METHODS[] = {
    {"receive", "", link_receive},
    {"send", "p", link_send},
    {NULL},
};

const Class LINK_CLASS = {.name = "CofferNativeLink",
                          .is_abstract = true,
                          .size = sizeof(Link),
                          .methods = METHODS,
                          .finish = link_finish};
