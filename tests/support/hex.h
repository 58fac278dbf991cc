#ifndef COFFER_TEST_HEX_H
#define COFFER_TEST_HEX_H

#include "base/require.h"

#include <stdint.h>
#include <string.h>

// Writes one byte for each two digits, and returns how many. Anything else ends the test.
static inline size_t hex_to_bytes(const char *hex, uint8_t *bytes, size_t room) {
    size_t size = strlen(hex) / 2;
    REQUIRE(size <= room && strspn(hex, "0123456789abcdefABCDEF") == 2 * size && !hex[2 * size]);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return size;
}

#endif
