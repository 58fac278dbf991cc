#include "digest.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>

Digest digest_sha256(Slice bytes) {
    Digest digest;
    int done = EVP_Digest(bytes.data, bytes.size, digest.bytes, NULL, EVP_sha256(), NULL);
    REQUIRE(done);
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
    char algorithm[] = "SHA256";
    OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, algorithm, 0),
        OSSL_PARAM_construct_end(),
    };
    EVP_MAC *hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
    REQUIRE(hmac != NULL && key.size > 0);
    Mac *mac = EVP_MAC_CTX_new(hmac);
    EVP_MAC_free(hmac);
    bool ready = mac && EVP_MAC_init(mac, key.data, key.size, parameters);
    REQUIRE(ready);
    return mac;
}

void mac_destroy(Mac *mac) {
    EVP_MAC_CTX_free(mac);
}

Digest mac_sign(Mac *mac, Slice head, Slice body) {
    Digest digest;
    size_t size = 0;
    // Starting again without a key keeps the one that is set.
    bool done = EVP_MAC_init(mac, NULL, 0, NULL) && EVP_MAC_update(mac, head.data, head.size) &&
                EVP_MAC_update(mac, body.data, body.size) &&
                EVP_MAC_final(mac, digest.bytes, &size, sizeof digest.bytes);
    REQUIRE(done);
    return digest;
}
