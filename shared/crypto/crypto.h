// All that Coffer takes from a cryptographic library. Each other file of this folder implements it
// for one platform, and a build has one of them. A failure of the library aborts the program.
#ifndef COFFER_CRYPTO_H
#define COFFER_CRYPTO_H

#include "base/bytes.h"

enum { PROCESS_SECRET_BYTES = 136, CIPHER_KEY_BYTES = 16, CIPHER_BLOCK_BYTES = 16 };

// They are fit for keys.
void random_bytes(uint8_t *bytes, size_t size);
// PROCESS_SECRET_BYTES random bytes, the same for every call and thread of this process.
const uint8_t *process_secret(void);

// The time that it takes does not tell where the two differ.
bool secret_equal(const uint8_t *a, const uint8_t *b, size_t size);
// Zeroes the bytes, even if the compiler sees that nothing reads them again.
void secret_wipe(void *bytes, size_t size);

typedef struct {
    uint8_t bytes[32];
} Digest;

Digest digest_sha256(Slice bytes);

// A key for HMAC-SHA256 that has been prepared for many messages.
typedef struct Mac Mac;

// The key is not empty.
Mac *mac_create(Slice key);
// Takes NULL too.
void mac_destroy(Mac *mac);
// The HMAC of `head` followed by `body`.
Digest mac_sign(Mac *mac, Slice head, Slice body);

// A key for AES-128 in counter mode that has been prepared for many messages.
typedef struct Cipher Cipher;

Cipher *cipher_create(const uint8_t key[CIPHER_KEY_BYTES]);
// Takes NULL too.
void cipher_destroy(Cipher *cipher);
// Encrypts or decrypts, which are the same. The counter block counts up as one big-endian number.
// `out` has room for as many bytes as the text, and may be where they lie. Two texts under one key
// must never share a counter block.
void cipher_apply(Cipher *cipher, const uint8_t first_counter[CIPHER_BLOCK_BYTES], Slice text,
                  uint8_t *out);

#define BASE64_DIGITS(byte_count) (((byte_count) + 2) / 3 * 4)

// Writes BASE64_DIGITS(bytes.size) digits, padding included, and a NUL.
void base64_encode(Slice bytes, uint8_t *out);
// Writes three bytes for each four digits. Libraries differ in what they let pass, so the caller
// has made sure of whole groups of four, with only digits and no padding.
void base64_decode(Slice digits, uint8_t *out);

#endif
