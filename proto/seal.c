#include "proto/seal.h"

#include <openssl/crypto.h>

Digest seal_key(const Digest *ticket_signature, Slice challenge_nonce, Slice login) {
    Buffer input = {0};
    buffer_append(&input, slice_of("coffer connection key"));
    buffer_append(&input, challenge_nonce);
    buffer_append(&input, login);
    Digest key = digest_hmac(SLICE_OF_ARRAY(ticket_signature->bytes), buffer_slice(&input));
    buffer_free(&input);
    return key;
}

void seal_start(Seal *seal, End end, const Digest *key) {
    seal_stop(seal);
    *seal = (Seal){.mac = mac_create(SLICE_OF_ARRAY(key->bytes)), .end = end};
}

void seal_stop(Seal *seal) {
    mac_destroy(seal->mac);
    *seal = (Seal){0};
}

static Digest tag_of(const Seal *seal, End sender, uint64_t counter, Slice message) {
    uint8_t head[9] = {(uint8_t)sender};
    for (size_t i = 0; i < 8; i++) {
        head[1 + i] = (uint8_t)(counter >> (8 * i));
    }
    return mac_sign(seal->mac, SLICE_OF_ARRAY(head), message);
}

void seal_close(Seal *seal, Buffer *out, size_t start) {
    Digest tag = tag_of(seal, seal->end, seal->sent++, slice_from(buffer_slice(out), start));
    buffer_append(out, (Slice){tag.bytes, SEAL_TAG_BYTES});
}

bool seal_open(Seal *seal, Slice *message) {
    if (message->size < SEAL_TAG_BYTES) {
        return false;
    }
    Slice body = {message->data, message->size - SEAL_TAG_BYTES};
    End sender = seal->end == END_CLIENT ? END_SERVER : END_CLIENT;
    Digest tag = tag_of(seal, sender, seal->received, body);
    if (CRYPTO_memcmp(tag.bytes, body.data + body.size, SEAL_TAG_BYTES) != 0) {
        return false;
    }
    seal->received++;
    *message = body;
    return true;
}
