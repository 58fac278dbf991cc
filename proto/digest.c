#include "proto/digest.h"

#include "base/alloc.h"

// The EVP interface allocates for each message, which costs as much as hashing a short one.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/sha.h>

// HMAC's two hashes, each past its padded key.
struct Mac {
    SHA256_CTX inner;
    SHA256_CTX outer;
};

static Digest finish(SHA256_CTX *hash, Slice bytes) {
    Digest digest;
    SHA256_Update(hash, bytes.data, bytes.size);
    SHA256_Final(digest.bytes, hash);
    return digest;
}

Digest digest_sha256(Slice bytes) {
    SHA256_CTX hash;
    SHA256_Init(&hash);
    return finish(&hash, bytes);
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

static void start_with_key(SHA256_CTX *hash, Slice key, uint8_t pad) {
    uint8_t block[SHA256_CBLOCK];
    for (size_t i = 0; i < sizeof block; i++) {
        block[i] = (i < key.size ? key.data[i] : 0) ^ pad;
    }
    SHA256_Init(hash);
    SHA256_Update(hash, block, sizeof block);
    OPENSSL_cleanse(block, sizeof block);
}

Mac *mac_create(Slice key) {
    REQUIRE(key.size > 0);
    Digest shortened = key.size > SHA256_CBLOCK ? digest_sha256(key) : (Digest){{0}};
    key = key.size > SHA256_CBLOCK ? SLICE_OF_ARRAY(shortened.bytes) : key;
    Mac *mac = NEW(Mac);
    start_with_key(&mac->inner, key, 0x36);
    start_with_key(&mac->outer, key, 0x5c);
    return mac;
}

void mac_destroy(Mac *mac) {
    if (mac) {
        OPENSSL_cleanse(mac, sizeof *mac);
        free(mac);
    }
}

Digest mac_sign(Mac *mac, Slice head, Slice body) {
    Mac hashes = *mac;
    SHA256_Update(&hashes.inner, head.data, head.size);
    Digest inner = finish(&hashes.inner, body);
    return finish(&hashes.outer, SLICE_OF_ARRAY(inner.bytes));
}
