// The back end for Windows: its own CNG, and crypt32 for base64.
#include "crypto/crypto.h"

#include "base/alloc.h"

#include <string.h>
#include <windows.h>
// After the one that they need.
#include <bcrypt.h>
#include <wincrypt.h>

enum { BLOCKS_AT_ONCE = 64 };

struct Mac {
    BCRYPT_HASH_HANDLE hash;
};

struct Cipher {
    BCRYPT_KEY_HANDLE key;
};

// A provider is slow to open and any thread may use it, so each is opened once and kept.
typedef struct {
    BCRYPT_ALG_HANDLE sha256;
    BCRYPT_ALG_HANDLE hmac;
    BCRYPT_ALG_HANDLE aes;
    uint8_t secret[PROCESS_SECRET_BYTES];
} Shared;

static void check(NTSTATUS status) {
    REQUIRE(BCRYPT_SUCCESS(status));
}

static ULONG length_of(Slice bytes) {
    REQUIRE(bytes.size <= MAXLONG);
    return (ULONG)bytes.size;
}

void random_bytes(uint8_t *bytes, size_t size) {
    check(BCryptGenRandom(NULL, bytes, length_of((Slice){bytes, size}),
                          BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}

static BOOL CALLBACK set_up(INIT_ONCE *once, void *argument, void **unused) {
    (void)once;
    (void)unused;
    Shared *made = argument;
    check(BCryptOpenAlgorithmProvider(&made->sha256, BCRYPT_SHA256_ALGORITHM, NULL, 0));
    check(BCryptOpenAlgorithmProvider(&made->hmac, BCRYPT_SHA256_ALGORITHM, NULL,
                                      BCRYPT_ALG_HANDLE_HMAC_FLAG));
    check(BCryptOpenAlgorithmProvider(&made->aes, BCRYPT_AES_ALGORITHM, NULL, 0));
    check(BCryptSetProperty(made->aes, BCRYPT_CHAINING_MODE, (UCHAR *)BCRYPT_CHAIN_MODE_ECB,
                            sizeof BCRYPT_CHAIN_MODE_ECB, 0));
    random_bytes(made->secret, sizeof made->secret);
    return TRUE;
}

static const Shared *shared(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static Shared only;
    BOOL has_run = InitOnceExecuteOnce(&once, set_up, &only, NULL);
    REQUIRE(has_run);
    return &only;
}

const uint8_t *process_secret(void) {
    return shared()->secret;
}

// Windows has no such call. The compiler may not skip a volatile read, so it cannot stop early.
bool secret_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    const volatile uint8_t *left = a;
    const volatile uint8_t *right = b;
    int difference = 0;
    for (size_t i = 0; i < size; i++) {
        difference |= left[i] ^ right[i];
    }
    return difference == 0;
}

void secret_wipe(void *bytes, size_t size) {
    SecureZeroMemory(bytes, size);
}

static void feed(BCRYPT_HASH_HANDLE hash, Slice bytes) {
    if (bytes.size) {
        check(BCryptHashData(hash, (UCHAR *)bytes.data, length_of(bytes), 0));
    }
}

static Digest finish(BCRYPT_HASH_HANDLE hash) {
    Digest digest;
    check(BCryptFinishHash(hash, digest.bytes, sizeof digest.bytes, 0));
    return digest;
}

Digest digest_sha256(Slice bytes) {
    BCRYPT_HASH_HANDLE hash = NULL;
    check(BCryptCreateHash(shared()->sha256, &hash, NULL, 0, NULL, 0, 0));
    feed(hash, bytes);
    Digest digest = finish(hash);
    BCryptDestroyHash(hash);
    return digest;
}

Mac *mac_create(Slice key) {
    REQUIRE(key.size > 0);
    Mac *mac = NEW(Mac);
    check(BCryptCreateHash(shared()->hmac, &mac->hash, NULL, 0, (UCHAR *)key.data, length_of(key),
                           BCRYPT_HASH_REUSABLE_FLAG));
    return mac;
}

void mac_destroy(Mac *mac) {
    if (mac) {
        BCryptDestroyHash(mac->hash);
        free(mac);
    }
}

Digest mac_sign(Mac *mac, Slice head, Slice body) {
    feed(mac->hash, head);
    feed(mac->hash, body);
    return finish(mac->hash);
}

Cipher *cipher_create(const uint8_t key[CIPHER_KEY_BYTES]) {
    Cipher *cipher = NEW(Cipher);
    check(BCryptGenerateSymmetricKey(shared()->aes, &cipher->key, NULL, 0, (UCHAR *)key,
                                     CIPHER_KEY_BYTES, 0));
    return cipher;
}

void cipher_destroy(Cipher *cipher) {
    if (cipher) {
        BCryptDestroyKey(cipher->key);
        free(cipher);
    }
}

static void count_up(uint8_t counter[CIPHER_BLOCK_BYTES]) {
    for (size_t i = CIPHER_BLOCK_BYTES; i > 0 && ++counter[i - 1] == 0; i--) {
    }
}

// CNG has no counter mode, so it encrypts the counter blocks one by one, which is the key stream.
void cipher_apply(Cipher *cipher, const uint8_t first_counter[CIPHER_BLOCK_BYTES], Slice text,
                  uint8_t *out) {
    uint8_t counter[CIPHER_BLOCK_BYTES];
    memcpy(counter, first_counter, sizeof counter);
    uint8_t stream[BLOCKS_AT_ONCE * CIPHER_BLOCK_BYTES];
    for (size_t done = 0; done < text.size; done += sizeof stream) {
        size_t size = MIN_OF(text.size - done, sizeof stream);
        ULONG filled = 0;
        for (; filled < size; filled += CIPHER_BLOCK_BYTES) {
            memcpy(stream + filled, counter, sizeof counter);
            count_up(counter);
        }
        ULONG made = 0;
        check(BCryptEncrypt(cipher->key, stream, filled, NULL, NULL, 0, stream, filled, &made, 0));
        REQUIRE(made == filled);
        for (size_t i = 0; i < size; i++) {
            out[done + i] = text.data[done + i] ^ stream[i];
        }
    }
}

void base64_encode(Slice bytes, uint8_t *out) {
    DWORD digits = BASE64_DIGITS(length_of(bytes));
    DWORD size = digits + 1;
    out[0] = '\0'; // the call refuses an empty text
    bool is_done =
        bytes.size == 0 ||
        (CryptBinaryToStringA(bytes.data, length_of(bytes),
                              CRYPT_STRING_BASE64 | CRYPT_STRING_NOCRLF, (char *)out, &size) &&
         size == digits);
    REQUIRE(is_done);
}

void base64_decode(Slice digits, uint8_t *out) {
    REQUIRE(digits.size % 4 == 0);
    DWORD size = length_of(digits) / 4 * 3;
    // A length of 0 would mean "up to the NUL".
    bool is_done =
        digits.size == 0 || CryptStringToBinaryA((const char *)digits.data, length_of(digits),
                                                 CRYPT_STRING_BASE64, out, &size, NULL, NULL);
    REQUIRE(is_done && size == digits.size / 4 * 3);
}
