#include "stream/upgrade_key.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

void upgrade_key_accept(Slice key, char accept[UPGRADE_ACCEPT_BYTES + 1]) {
    Buffer text = {0};
    buffer_append(&text, key);
    buffer_append(&text, slice_of("258EAFA5-E914-47DA-95CA-C5AB0DC85B11"));
    uint8_t digest[SHA_DIGEST_LENGTH];
    REQUIRE(EVP_Digest(text.data, text.size, digest, NULL, EVP_sha1(), NULL));
    REQUIRE(EVP_EncodeBlock((uint8_t *)accept, digest, sizeof digest) == UPGRADE_ACCEPT_BYTES);
    buffer_free(&text);
}
