// Runs the client's core over a CofferTransport: the calls of coffer.h that touch a link or the
// clock. A link on which the server has been silent for the timeout is lost.
#include "base/alloc.h"
#include "clock/clock.h"
#include "core/client_core.h"
#include "crypto/crypto.h"

enum { PING_MS_MAX = 5000 };

typedef enum { LINK_NONE, LINK_DIALLED, LINK_OPEN } LinkState;

typedef struct {
    CofferTransport transport;
    void *context; // the transport's
    char *address;
    LinkState link;
    int64_t heard_ms;
    bool is_polling; // the link has been read in this round
} Driver;

static void dial(void *context) {
    Driver *driver = context;
    REQUIRE(driver->link == LINK_NONE);
    driver->link = LINK_DIALLED;
    driver->heard_ms = steady_ms();
    driver->transport.dial(driver->context, driver->address);
}

static void hang_up(void *context) {
    Driver *driver = context;
    REQUIRE(driver->link != LINK_NONE);
    driver->link = LINK_NONE;
    driver->transport.hang_up(driver->context);
}

static void send_message(void *context, Slice message) {
    Driver *driver = context;
    REQUIRE(driver->link == LINK_OPEN);
    driver->transport.send(driver->context, message.data, message.size);
}

CofferClient *coffer_create_with_transport(const CofferTransport *transport, void *context) {
    // The game may have been built with a shorter table than this one, or a longer.
    CofferTransport known = {0};
    if (transport) {
        memcpy(&known, transport, MIN_OF(transport->size, sizeof known));
    }
    if (!known.dial || !known.hang_up || !known.send || !known.next_event) {
        return NULL;
    }
    Driver *driver = NEW(Driver);
    *driver = (Driver){known, context};
    return client_create((ClientHost){driver, dial, send_message, hang_up, .is_flushed = true});
}

void coffer_destroy(CofferClient *client) {
    if (client == NULL) {
        return;
    }
    Driver *driver = client_context(client);
    client_destroy(client);
    if (driver->transport.destroy) {
        driver->transport.destroy(driver->context);
    }
    free(driver->address);
    free(driver);
}

CofferReason coffer_connect(CofferClient *client, const char *address, const char *ticket) {
    Driver *driver = client_context(client);
    CofferReason reason = address ? COFFER_OK : COFFER_BAD_ADDRESS;
    if (reason == COFFER_OK && driver->transport.check_address) {
        reason = driver->transport.check_address(driver->context, address);
    }
    if (reason == COFFER_OK) {
        reason = (CofferReason)client_start(client, ticket);
    }
    if (reason == COFFER_OK) {
        free(driver->address);
        driver->address = slice_alloc_text(slice_of(address));
    }
    return reason;
}

int64_t coffer_socket(const CofferClient *client) {
    const Driver *driver = client_context(client);
    bool has_socket = driver->link != LINK_NONE && driver->transport.socket;
    return has_socket ? driver->transport.socket(driver->context) : -1;
}

static void link_opened(CofferClient *client, Driver *driver) {
    uint8_t nonce[NONCE_BYTES];
    random_bytes(nonce, sizeof nonce);
    driver->link = LINK_OPEN;
    client_link_up(client, nonce);
}

static void link_closed(CofferClient *client, const Driver *driver, CofferReason given) {
    bool is_from_server = given >= COFFER_WRONG_VERSION && given < COFFER_UNREACHABLE;
    if (is_from_server || given == COFFER_BAD_ADDRESS) {
        client_link_down(client, (Reason)given);
    } else {
        client_link_down(client,
                         driver->link == LINK_OPEN ? REASON_CONNECTION_LOST : REASON_UNREACHABLE);
    }
}

// Passes on one event of the link. False if there is none.
static bool deliver_next(CofferClient *client, Driver *driver) {
    CofferLinkEvent event = {COFFER_LINK_NOTHING};
    if (driver->link != LINK_NONE) {
        driver->transport.next_event(driver->context, &event);
    }
    if (event.type == COFFER_LINK_NOTHING) {
        return false;
    }
    if (event.type == COFFER_LINK_OPENED && driver->link == LINK_DIALLED) {
        link_opened(client, driver);
    } else if (event.type == COFFER_LINK_MESSAGE && driver->link == LINK_OPEN &&
               event.size <= SERVER_MESSAGE_BYTES_MAX) {
        client_receive(client, (Slice){event.bytes, event.size});
    } else if (event.type == COFFER_LINK_CLOSED) {
        link_closed(client, driver, event.reason);
    } else {
        client_link_down(client, REASON_BAD_MESSAGE);
    }
    return true;
}

static void start_round(CofferClient *client, Driver *driver) {
    int64_t now_ms = steady_ms();
    int64_t timeout_ms = client_timeout_ms(client);
    client_tick(client, now_ms);
    if (driver->link == LINK_NONE) {
        return;
    }
    int64_t ping_ms = MIN_OF(timeout_ms / 4 + 1, PING_MS_MAX);
    // A transport that cannot say when the server is heard vouches for an open link.
    bool is_alive = driver->transport.read ? driver->transport.read(driver->context, ping_ms) != 0
                                           : driver->link == LINK_OPEN;
    if (is_alive && driver->link == LINK_DIALLED) {
        client_dial_goes_on(client);
    }
    if (deliver_next(client, driver) || is_alive) {
        driver->heard_ms = now_ms;
    } else if (now_ms - driver->heard_ms > timeout_ms) {
        link_closed(client, driver, COFFER_OK);
    }
}

static void end_round(CofferClient *client, Driver *driver) {
    if (driver->link == LINK_NONE) {
        return;
    }
    client_flush(client);
    if (driver->transport.flush) {
        driver->transport.flush(driver->context);
    }
}

// The next message is applied only once the game has seen the events of the last, so they always
// describe the present state. The link is read once in a round, so a round ends.
const CofferEvent *coffer_poll(CofferClient *client) {
    Driver *driver = client_context(client);
    while (true) {
        const CofferEvent *next = client_next_event(client);
        if (next) {
            return next;
        }
        if (!driver->is_polling) {
            driver->is_polling = true;
            start_round(client, driver);
        } else if (!deliver_next(client, driver)) {
            break;
        }
    }
    driver->is_polling = false;
    end_round(client, driver);
    return NULL;
}
