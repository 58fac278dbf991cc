#include "proto/cipher.h"

#include <limits.h>
#include <openssl/evp.h>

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
