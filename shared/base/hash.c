#include "base/hash.h"

#include "base/random.h"

#include <openssl/crypto.h>
#include <stdatomic.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

// A whole secret, since XXH3 has inputs that collide under every mere seed.
static uint8_t secret[XXH3_SECRET_SIZE_MIN];
static atomic_bool has_secret; // which is much quicker to ask than OpenSSL

static void make_secret(void) {
    random_bytes(secret, sizeof secret);
    has_secret = true;
}

uint32_t slice_hash(Slice slice) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    if (!has_secret) {
        int has_run = CRYPTO_THREAD_run_once(&once, make_secret);
        REQUIRE(has_run);
    }
    return (uint32_t)XXH3_64bits_withSecret(slice.data, slice.size, secret, sizeof secret);
}
