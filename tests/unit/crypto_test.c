// The wire's primitives, against the test vectors that their standards publish.
#include "cmocka_all.h"
#include "hex.h"
#include "proto/digest.h"
#include "proto/gzip.h"

typedef struct {
    uint8_t bytes[200];
    size_t size;
} Bytes;

static Bytes from_hex(const char *hex) {
    Bytes parsed;
    parsed.size = hex_to_bytes(hex, parsed.bytes, sizeof parsed.bytes);
    return parsed;
}

static void assert_digest(Digest digest, const char *hex) {
    assert_memory_equal(digest.bytes, from_hex(hex).bytes, sizeof digest.bytes);
}

// NIST SP 800-38A, F.5.1. Each length starts afresh, wherever in a block the last one ended.
static void the_cipher_is_aes_128_in_counter_mode(void **state) {
    (void)state;
    Bytes key = from_hex("2b7e151628aed2a6abf7158809cf4f3c");
    Bytes counter = from_hex("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff");
    Bytes plain = from_hex("6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"
                           "30c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17ad2b417be66c3710");
    Bytes hidden = from_hex("874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"
                            "5ae4df3edbd5d35e5b4f09020db03eab1e031dda2fbe03d1792170a0f3009cee");
    Cipher *cipher = cipher_create(key.bytes);
    for (size_t size = 1; size <= plain.size; size++) {
        Bytes text = plain;
        cipher_apply(cipher, counter.bytes, (Slice){text.bytes, size}, text.bytes);
        assert_memory_equal(text.bytes, hidden.bytes, size);
    }
    cipher_destroy(cipher);
}

// The counter carries through all its bytes, and a long text is the same as its blocks one by one.
static void a_long_text_goes_on_counting(void **state) {
    (void)state;
    enum { BLOCKS = 200, BLOCKS_BEFORE_WRAP = 100 };
    Cipher *cipher = cipher_create(from_hex("2b7e151628aed2a6abf7158809cf4f3c").bytes);
    uint8_t whole[BLOCKS * CIPHER_BLOCK_BYTES] = {0};
    cipher_apply(cipher, from_hex("ffffffffffffffffffffffffffffff9c").bytes, SLICE_OF_ARRAY(whole),
                 whole);
    for (int i = 0; i < BLOCKS; i++) {
        uint8_t counter[CIPHER_BLOCK_BYTES];
        memset(counter, i < BLOCKS_BEFORE_WRAP ? 0xff : 0, sizeof counter);
        counter[CIPHER_BLOCK_BYTES - 1] = (uint8_t)(i - BLOCKS_BEFORE_WRAP);
        uint8_t block[CIPHER_BLOCK_BYTES] = {0};
        cipher_apply(cipher, counter, SLICE_OF_ARRAY(block), block);
        assert_memory_equal(block, &whole[i * CIPHER_BLOCK_BYTES], sizeof block);
    }
    cipher_destroy(cipher);
}

static void secrets_differ_by_any_bit(void **state) {
    (void)state;
    uint8_t one[16];
    uint8_t other[sizeof one];
    random_bytes(one, sizeof one);
    memcpy(other, one, sizeof one);
    for (size_t bit = 0; bit < 8 * sizeof one; bit++) {
        assert_true(secret_equal(one, other, sizeof one));
        other[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(secret_equal(one, other, sizeof one));
        other[bit / 8] = one[bit / 8];
    }
    random_bytes(other, sizeof other);
    assert_false(secret_equal(one, other, sizeof one));
}

// FIPS 180-2, B.1; and RFC 4231, cases 2 and 6.
static void the_digests_are_sha_256_and_its_hmac(void **state) {
    (void)state;
    assert_digest(digest_sha256(slice_of("abc")),
                  "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    Mac *mac = mac_create(slice_of("Jefe"));
    for (int use = 0; use < 2; use++) {
        assert_digest(mac_sign(mac, slice_of("what do ya want "), slice_of("for nothing?")),
                      "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    }
    mac_destroy(mac);
    uint8_t long_key[131];
    memset(long_key, 0xaa, sizeof long_key);
    assert_digest(digest_hmac(SLICE_OF_ARRAY(long_key),
                              slice_of("Test Using Larger Than Block-Size Key - Hash Key First")),
                  "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}

// RFC 4648, 10.
static void base64_is_the_standard_one(void **state) {
    (void)state;
    uint8_t text[16];
    base64_encode(slice_of("fooba"), text);
    assert_string_equal((char *)text, "Zm9vYmE=");
    base64_decode(slice_of("Zm9vYmFy"), text);
    assert_memory_equal(text, "foobar", 6);
}

static void gzip_inflates_only_to_the_size_that_is_expected(void **state) {
    (void)state;
    Buffer packed = {0};
    Buffer text = {0};
    gzip_compress(&packed, slice_of("wood wood wood"));
    assert_false(gzip_inflate(&text, buffer_slice(&packed), 13));
    assert_false(gzip_inflate(&text, buffer_slice(&packed), 15));
    assert_false(gzip_inflate(&text, (Slice){packed.data, packed.size - 1}, 14));
    assert_true(gzip_inflate(&text, buffer_slice(&packed), 14));
    buffer_put(&packed, 0, 1);
    assert_false(gzip_inflate(&text, buffer_slice(&packed), 14));
    assert_string_equal(buffer_text(&text), "wood wood wood");
    buffer_free(&packed);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cipher_is_aes_128_in_counter_mode),
        cmocka_unit_test(a_long_text_goes_on_counting),
        cmocka_unit_test(secrets_differ_by_any_bit),
        cmocka_unit_test(the_digests_are_sha_256_and_its_hmac),
        cmocka_unit_test(base64_is_the_standard_one),
        cmocka_unit_test(gzip_inflates_only_to_the_size_that_is_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
