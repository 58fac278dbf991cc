#include "base/hash.h"

#include "base/random.h"

#include <openssl/crypto.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

// A whole secret, since XXH3 has inputs that collide under every mere seed.
static uint8_t secret[XXH3_SECRET_SIZE_MIN];

static void make_secret(void) {
    random_bytes(secret, sizeof secret);
}

uint32_t slice_hash(Slice slice) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    int has_secret = CRYPTO_THREAD_run_once(&once, make_secret);
    REQUIRE(has_secret);
    return (uint32_t)XXH3_64bits_withSecret(slice.data, slice.size, secret, sizeof secret);
}
