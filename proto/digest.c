#include "proto/digest.h"

#include "base/alloc.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>

struct Mac {
    EVP_MAC_CTX *context;
};

Digest digest_sha256(Slice bytes) {
    Digest digest;
    int is_done = EVP_Digest(bytes.data, bytes.size, digest.bytes, NULL, EVP_sha256(), NULL);
    REQUIRE(is_done);
    return digest;
}

int64_t digest_short(Slice bytes) {
    Digest digest = digest_sha256(bytes);
    Reader reader = reader_of(SLICE_OF_ARRAY(digest.bytes));
    return (int64_t)(reader_int(&reader, 8) & INT64_MAX);
}

Digest digest_hmac(Slice key, Slice bytes) {
    Mac *mac = mac_create(key);
    Digest digest = mac_sign(mac, (Slice){0}, bytes);
    mac_destroy(mac);
    return digest;
}

Mac *mac_create(Slice key) {
    REQUIRE(key.size > 0);
    EVP_MAC *hmac = EVP_MAC_fetch(NULL, OSSL_MAC_NAME_HMAC, NULL);
    REQUIRE(hmac != NULL);
    Mac *mac = NEW(Mac);
    mac->context = EVP_MAC_CTX_new(hmac);
    EVP_MAC_free(hmac);
    char hash[] = OSSL_DIGEST_NAME_SHA2_256;
    OSSL_PARAM settings[] = {OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, hash, 0),
                             OSSL_PARAM_construct_end()};
    bool is_keyed = mac->context && EVP_MAC_init(mac->context, key.data, key.size, settings);
    REQUIRE(is_keyed);
    return mac;
}

void mac_destroy(Mac *mac) {
    if (mac) {
        EVP_MAC_CTX_free(mac->context);
        free(mac);
    }
}

Digest mac_sign(Mac *mac, Slice head, Slice body) {
    Digest digest;
    size_t size = 0;
    // Without a key, it starts again from the one that it has prepared.
    bool is_signed = EVP_MAC_init(mac->context, NULL, 0, NULL) &&
                     EVP_MAC_update(mac->context, head.data, head.size) &&
                     EVP_MAC_update(mac->context, body.data, body.size) &&
                     EVP_MAC_final(mac->context, digest.bytes, &size, sizeof digest.bytes);
    REQUIRE(is_signed && size == sizeof digest.bytes);
    return digest;
}
