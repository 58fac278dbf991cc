// SHA-256 and HMAC-SHA256, from libcrypto. A failure of that library aborts the program.
#ifndef COFFER_DIGEST_H
#define COFFER_DIGEST_H

#include "base/bytes.h"

typedef struct {
    uint8_t bytes[32];
} Digest;

Digest digest_sha256(Slice bytes);
// The first 8 bytes of the SHA-256, little-endian, without their top bit.
int64_t digest_short(Slice bytes);
Digest digest_hmac(Slice key, Slice bytes);

// An HMAC key that has been prepared for many messages.
typedef struct Mac Mac;

Mac *mac_create(Slice key);
void mac_destroy(Mac *mac);
// The HMAC of `head` followed by `body`.
Digest mac_sign(Mac *mac, Slice head, Slice body);

#endif
