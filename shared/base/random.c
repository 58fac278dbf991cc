#include "base/random.h"

#include "base/require.h"

#include <openssl/rand.h>

void random_bytes(uint8_t *bytes, size_t size) {
    int is_random = RAND_bytes(bytes, (int)size);
    REQUIRE(is_random == 1);
}
