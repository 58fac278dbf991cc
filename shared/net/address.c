#include "net/address.h"

#include "base/text.h"
#include "net/enet_link.h"

#include <string.h>

bool address_parse(const char *text, Address *address, Problem *problem) {
    const char *colon = text ? strrchr(text, ':') : NULL;
    int64_t port = 0;
    if (colon == NULL || colon == text || !text_to_int(slice_of(colon + 1), &port) || port < 0 ||
        port > UINT16_MAX) {
        return fail(problem, "\"%s\" is not HOST:PORT", text ? text : "");
    }
    char *host = slice_alloc_text((Slice){(const uint8_t *)text, (size_t)(colon - text)});
    ENetAddress found = {0};
    bool is_found = enet_address_set_host(&found, host) == 0;
    if (is_found) {
        *address = (Address){found.host, (uint16_t)port};
    } else {
        fail(problem, "\"%s\" has no IPv4 address", host);
    }
    free(host);
    return is_found;
}

void address_text(Address address, char text[ADDRESS_TEXT_BYTES]) {
    char host[16];
    enet_address_get_host_ip(&(ENetAddress){address.host}, host, sizeof host);
    snprintf(text, ADDRESS_TEXT_BYTES, "%s:%u", host, address.port);
}

bool address_is_loopback(Address address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}
