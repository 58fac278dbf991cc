#include "base/hash.h"

#include "crypto/crypto.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// A whole secret, since XXH3 has inputs that collide under every mere seed.
_Static_assert(PROCESS_SECRET_BYTES >= XXH3_SECRET_SIZE_MIN, "XXH3 needs a longer secret");

uint32_t slice_hash(Slice slice) {
    return (uint32_t)XXH3_64bits_withSecret(slice.data, slice.size, process_secret(),
                                            PROCESS_SECRET_BYTES);
}
