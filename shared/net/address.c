#include "net/address.h"

#include "base/text.h"
#include "net/enet_link.h"

#include <string.h>

enum { HOST_NAME_BYTES_MAX = 253, LABEL_BYTES_MAX = 63 };

bool address_split(const char *text, Slice *host, uint16_t *port) {
    const char *colon = text ? strrchr(text, ':') : NULL;
    int64_t number = 0;
    if (colon == NULL || colon == text || !text_to_int(slice_of(colon + 1), &number) ||
        number < 0 || number > UINT16_MAX) {
        return false;
    }
    *host = (Slice){(const uint8_t *)text, (size_t)(colon - text)};
    *port = (uint16_t)number;
    return true;
}

// Not isalnum, which follows the game's locale.
static bool is_label_byte(uint8_t byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '-' || byte == '_';
}

bool is_host_name(Slice host) {
    if (host.size && host.data[host.size - 1] == '.') { // the root, which ends a full name
        host.size--;
    }
    size_t label_bytes = 0;
    for (size_t i = 0; i < host.size; i++) {
        if (host.data[i] == '.' && label_bytes) {
            label_bytes = 0;
        } else if (!is_label_byte(host.data[i]) || ++label_bytes > LABEL_BYTES_MAX) {
            return false;
        }
    }
    return label_bytes && host.size <= HOST_NAME_BYTES_MAX;
}

bool host_from_numbers(const char *text, uint32_t *host) {
    ENetAddress read = {0};
    if (enet_address_set_host_ip(&read, text) != 0) {
        return false;
    }
    *host = read.host;
    return true;
}

bool address_parse(const char *text, Address *address, Problem *problem) {
    Slice name;
    uint16_t port = 0;
    if (!address_split(text, &name, &port)) {
        return fail(problem, "\"%s\" is not HOST:PORT", text ? text : "");
    }
    char *host = slice_alloc_text(name);
    ENetAddress found = {0};
    bool is_found = enet_address_set_host(&found, host) == 0;
    if (is_found) {
        *address = (Address){found.host, port};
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
