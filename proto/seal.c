#include "proto/seal.h"

#include "proto/codec.h"

enum { COUNTER_BYTES = 8 };

static const struct {
    const char *cipher;
    const char *tag;
} LABELS[] = {
    [END_CLIENT] = {"client cipher", "client tag"},
    [END_SERVER] = {"server cipher", "server tag"},
};

void seal_put_challenge(Buffer *out, Slice nonce) {
    WIRE_PUT(out, CHALLENGE, challenge, .oldest_version = WIRE_VERSION,
             .newest_version = WIRE_VERSION, .nonce = nonce);
}

Digest seal_key(const Digest *ticket_signature, Slice challenge, Slice login) {
    Buffer input = {0};
    buffer_append(&input, slice_of("coffer connection key"));
    buffer_append(&input, challenge);
    buffer_append(&input, login);
    Digest key = digest_hmac(SLICE_OF_ARRAY(ticket_signature->bytes), buffer_slice(&input));
    buffer_free(&input);
    return key;
}

static SealDirection derive_direction(Mac *connection_key, End sender) {
    Digest tag_key = mac_sign(connection_key, (Slice){0}, slice_of(LABELS[sender].tag));
    Digest cipher_key = mac_sign(connection_key, (Slice){0}, slice_of(LABELS[sender].cipher));
    SealDirection direction = {mac_create(SLICE_OF_ARRAY(tag_key.bytes)),
                               cipher_create(cipher_key.bytes), sender};
    secret_wipe(&tag_key, sizeof tag_key);
    secret_wipe(&cipher_key, sizeof cipher_key);
    return direction;
}

void seal_start(Seal *seal, End end, const Digest *key) {
    seal_stop(seal);
    Mac *connection_key = mac_create(SLICE_OF_ARRAY(key->bytes));
    seal->sending = derive_direction(connection_key, end);
    seal->receiving = derive_direction(connection_key, end == END_CLIENT ? END_SERVER : END_CLIENT);
    mac_destroy(connection_key);
}

void seal_stop(Seal *seal) {
    mac_destroy(seal->sending.mac);
    mac_destroy(seal->receiving.mac);
    cipher_destroy(seal->sending.cipher);
    cipher_destroy(seal->receiving.cipher);
    *seal = (Seal){0};
}

bool seal_has_keys(const Seal *seal) {
    return seal->sending.mac != NULL;
}

static bool is_at_login(const SealDirection *direction) {
    return direction->sender == END_CLIENT && direction->counter == 0;
}

// The first half of a counter block is the message's number and the second counts its blocks, so no
// block is ever used twice.
static void apply_cipher(const SealDirection *direction, Slice text, uint8_t *out) {
    uint8_t first_counter[CIPHER_BLOCK_BYTES] = {0};
    bytes_set(first_counter, direction->counter, COUNTER_BYTES);
    cipher_apply(direction->cipher, first_counter, text, out);
}

static Digest tag_of(const SealDirection *direction, Slice body) {
    uint8_t counter[COUNTER_BYTES];
    bytes_set(counter, direction->counter, COUNTER_BYTES);
    return mac_sign(direction->mac, SLICE_OF_ARRAY(counter), body);
}

void seal_close(Seal *seal, Buffer *out, size_t start) {
    REQUIRE(seal_has_keys(seal));
    SealDirection *sending = &seal->sending;
    Slice body = slice_from(buffer_slice(out), start);
    if (body.size && !is_at_login(sending)) {
        apply_cipher(sending, body, out->data + start);
    }
    Digest tag = tag_of(sending, body);
    buffer_append(out, (Slice){tag.bytes, SEAL_TAG_BYTES});
    sending->counter++;
}

bool seal_open(Seal *seal, Slice message, Buffer *sections) {
    REQUIRE(seal_has_keys(seal));
    if (message.size < SEAL_TAG_BYTES) {
        return false;
    }
    SealDirection *receiving = &seal->receiving;
    Slice body = {message.data, message.size - SEAL_TAG_BYTES};
    Digest tag = tag_of(receiving, body);
    if (!secret_equal(tag.bytes, body.data + body.size, SEAL_TAG_BYTES)) {
        return false;
    }
    sections->size = 0;
    if (is_at_login(receiving)) {
        buffer_append(sections, body);
    } else {
        apply_cipher(receiving, body, buffer_extend(sections, body.size));
    }
    receiving->counter++;
    return true;
}
