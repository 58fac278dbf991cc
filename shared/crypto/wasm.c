// The back end for WebAssembly: Mbed TLS, and the host's crypto.getRandomValues. The rest of the
// host's Web Crypto answers only later, in a promise, and is missing on pages without HTTPS.
#include "crypto/crypto.h"

#include "base/alloc.h"

#include <mbedtls/aes.h>
#include <mbedtls/base64.h>
#include <mbedtls/constant_time.h>
#include <mbedtls/md.h>
#include <mbedtls/platform_util.h>
#include <mbedtls/sha256.h>

struct Mac {
    mbedtls_md_context_t context;
};

struct Cipher {
    mbedtls_aes_context context;
};

// As many as getRandomValues gives at once.
enum { RANDOM_BYTES_MAX = 65536 };

__attribute__((import_module("host"), import_name("random"))) void host_random(uint8_t *bytes,
                                                                               size_t size);

void random_bytes(uint8_t *bytes, size_t size) {
    REQUIRE(size <= RANDOM_BYTES_MAX);
    host_random(bytes, size);
}

// An instance has one thread.
const uint8_t *process_secret(void) {
    static uint8_t secret[PROCESS_SECRET_BYTES];
    static bool has_secret;
    if (!has_secret) {
        random_bytes(secret, sizeof secret);
        has_secret = true;
    }
    return secret;
}

bool secret_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    return mbedtls_ct_memcmp(a, b, size) == 0;
}

void secret_wipe(void *bytes, size_t size) {
    mbedtls_platform_zeroize(bytes, size);
}

Digest digest_sha256(Slice bytes) {
    Digest digest;
    int error = mbedtls_sha256(bytes.data, bytes.size, digest.bytes, false);
    REQUIRE(!error);
    return digest;
}

Mac *mac_create(Slice key) {
    REQUIRE(key.size > 0);
    Mac *mac = NEW(Mac);
    mbedtls_md_init(&mac->context);
    bool is_keyed =
        !mbedtls_md_setup(&mac->context, mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), true) &&
        !mbedtls_md_hmac_starts(&mac->context, key.data, key.size);
    REQUIRE(is_keyed);
    return mac;
}

void mac_destroy(Mac *mac) {
    if (mac) {
        mbedtls_md_free(&mac->context);
        free(mac);
    }
}

Digest mac_sign(Mac *mac, Slice head, Slice body) {
    Digest digest;
    bool is_signed = !mbedtls_md_hmac_reset(&mac->context) &&
                     !mbedtls_md_hmac_update(&mac->context, head.data, head.size) &&
                     !mbedtls_md_hmac_update(&mac->context, body.data, body.size) &&
                     !mbedtls_md_hmac_finish(&mac->context, digest.bytes);
    REQUIRE(is_signed);
    return digest;
}

Cipher *cipher_create(const uint8_t key[CIPHER_KEY_BYTES]) {
    Cipher *cipher = NEW(Cipher);
    mbedtls_aes_init(&cipher->context);
    int error = mbedtls_aes_setkey_enc(&cipher->context, key, CIPHER_KEY_BYTES * 8);
    REQUIRE(!error);
    return cipher;
}

void cipher_destroy(Cipher *cipher) {
    if (cipher) {
        mbedtls_aes_free(&cipher->context);
        free(cipher);
    }
}

void cipher_apply(Cipher *cipher, const uint8_t first_counter[CIPHER_BLOCK_BYTES], Slice text,
                  uint8_t *out) {
    uint8_t counter[CIPHER_BLOCK_BYTES];
    uint8_t stream[CIPHER_BLOCK_BYTES];
    size_t offset = 0;
    memcpy(counter, first_counter, sizeof counter);
    int error = mbedtls_aes_crypt_ctr(&cipher->context, text.size, &offset, counter, stream,
                                      text.data, out);
    REQUIRE(!error);
}

void base64_encode(Slice bytes, uint8_t *out) {
    size_t size = 0;
    int error =
        mbedtls_base64_encode(out, BASE64_DIGITS(bytes.size) + 1, &size, bytes.data, bytes.size);
    REQUIRE(!error);
    out[size] = '\0'; // which the library leaves out for no bytes
}

void base64_decode(Slice digits, uint8_t *out) {
    size_t room = digits.size / 4 * 3;
    size_t size = 0;
    int error = mbedtls_base64_decode(out, room, &size, digits.data, digits.size);
    REQUIRE(!error && size == room);
}
