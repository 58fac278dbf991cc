// The back end for Linux and its kin: OpenSSL's libcrypto.
#include "crypto/crypto.h"

#include "base/alloc.h"

#include <limits.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <stdatomic.h>

struct Mac {
    EVP_MAC_CTX *context;
};

static uint8_t secret[PROCESS_SECRET_BYTES];
static atomic_bool has_secret; // which is much quicker to ask than OpenSSL

void random_bytes(uint8_t *bytes, size_t size) {
    REQUIRE(size <= INT_MAX);
    int is_random = RAND_bytes(bytes, (int)size);
    REQUIRE(is_random == 1);
}

static void make_secret(void) {
    random_bytes(secret, sizeof secret);
    has_secret = true;
}

const uint8_t *process_secret(void) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    if (!has_secret) {
        int has_run = CRYPTO_THREAD_run_once(&once, make_secret);
        REQUIRE(has_run);
    }
    return secret;
}

bool secret_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    return CRYPTO_memcmp(a, b, size) == 0;
}

void secret_wipe(void *bytes, size_t size) {
    OPENSSL_cleanse(bytes, size);
}

Digest digest_sha256(Slice bytes) {
    Digest digest;
    int is_done = EVP_Digest(bytes.data, bytes.size, digest.bytes, NULL, EVP_sha256(), NULL);
    REQUIRE(is_done);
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

// A Cipher is libcrypto's context under another name, which spares each message a cache miss.
static EVP_CIPHER_CTX *context_of(Cipher *cipher) {
    return (EVP_CIPHER_CTX *)cipher;
}

Cipher *cipher_create(const uint8_t key[CIPHER_KEY_BYTES]) {
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    bool is_keyed = context && EVP_EncryptInit_ex2(context, EVP_aes_128_ctr(), key, NULL, NULL);
    REQUIRE(is_keyed);
    return (Cipher *)context;
}

void cipher_destroy(Cipher *cipher) {
    EVP_CIPHER_CTX_free(context_of(cipher));
}

void cipher_apply(Cipher *cipher, const uint8_t first_counter[CIPHER_BLOCK_BYTES], Slice text,
                  uint8_t *out) {
    REQUIRE(text.size <= INT_MAX);
    int size = 0;
    // Without a cipher and a key, it keeps those that it has prepared.
    bool is_done = EVP_EncryptInit_ex2(context_of(cipher), NULL, NULL, first_counter, NULL) &&
                   EVP_EncryptUpdate(context_of(cipher), out, &size, text.data, (int)text.size);
    REQUIRE(is_done && (size_t)size == text.size);
}

void base64_encode(Slice bytes, uint8_t *out) {
    REQUIRE(bytes.size <= INT_MAX / 2);
    EVP_EncodeBlock(out, bytes.data, (int)bytes.size);
}

void base64_decode(Slice digits, uint8_t *out) {
    REQUIRE(digits.size <= INT_MAX && digits.size % 4 == 0);
    int size = digits.size ? EVP_DecodeBlock(out, digits.data, (int)digits.size) : 0;
    REQUIRE((size_t)size == digits.size / 4 * 3);
}
