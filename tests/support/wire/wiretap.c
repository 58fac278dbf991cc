#include "wiretap.h"

#include "base/alloc.h"
#include "proto/codec.h"

static Slice open_with(Wiretap *tap, Seal *seal, Slice message) {
    bool opens = seal_has_keys(seal) && seal_open(seal, message, &tap->sections);
    return opens ? buffer_slice(&tap->sections) : (Slice){0};
}

Slice wiretap_from_server(Wiretap *tap, Slice message) {
    if (tap->challenge.size == 0) {
        buffer_append(&tap->challenge, message);
        return buffer_slice(&tap->challenge);
    }
    return open_with(tap, &tap->as_client, message);
}

static void learn_keys(Wiretap *tap, Slice message) {
    Slice login = {message.data, message.size - MIN_OF(message.size, SEAL_TAG_BYTES)};
    Reader reader = reader_of(login);
    Section first;
    if (wire_get(&reader, &first) || first.type != SECTION_LOGIN) {
        return;
    }
    Digest signature = digest_hmac(slice_of(tap->secret), first.login.claims);
    Digest key = seal_key(&signature, buffer_slice(&tap->challenge), login);
    seal_start(&tap->as_server, END_SERVER, &key);
    seal_start(&tap->as_client, END_CLIENT, &key);
}

Slice wiretap_from_client(Wiretap *tap, Slice message) {
    if (!seal_has_keys(&tap->as_server)) {
        learn_keys(tap, message);
    }
    return open_with(tap, &tap->as_server, message);
}

void wiretap_reset(Wiretap *tap) {
    buffer_free(&tap->challenge);
    buffer_free(&tap->sections);
    seal_stop(&tap->as_server);
    seal_stop(&tap->as_client);
}
