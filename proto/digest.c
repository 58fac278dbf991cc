#include "proto/digest.h"

int64_t digest_short(Slice bytes) {
    Digest digest = digest_sha256(bytes);
    Reader reader = reader_of(SLICE_OF_ARRAY(digest.bytes));
    return (int64_t)(reader_int(&reader, 8) & INT64_MAX);
}

Digest digest_hmac(Slice key, Slice bytes) {
    Mac *mac = mac_create(key);
    Digest digest = mac_sign(mac, (Slice){0}, bytes);
    mac_destroy(mac);
    return digest;
}
