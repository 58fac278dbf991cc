// The wire's uses of SHA-256, for those who have only one message.
#ifndef COFFER_DIGEST_H
#define COFFER_DIGEST_H

#include "crypto/crypto.h"

// The first 8 bytes of the SHA-256, little-endian, without their top bit.
int64_t digest_short(Slice bytes);
Digest digest_hmac(Slice key, Slice bytes);

#endif
