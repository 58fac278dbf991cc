// AES-128 in counter mode, from libcrypto. A failure of that library aborts the program.
#ifndef COFFER_CIPHER_H
#define COFFER_CIPHER_H

#include "base/bytes.h"

enum { CIPHER_KEY_BYTES = 16, CIPHER_BLOCK_BYTES = 16 };

// A key that has been prepared for many messages.
typedef struct Cipher Cipher;

Cipher *cipher_create(const uint8_t key[CIPHER_KEY_BYTES]);
void cipher_destroy(Cipher *cipher);

// Encrypts or decrypts, which are the same. `out` has room for as many bytes, and may be where
// they lie. Two texts under one key must never share a counter block.
void cipher_apply(Cipher *cipher, const uint8_t first_counter[CIPHER_BLOCK_BYTES], Slice text,
                  uint8_t *out);

#endif
