// Preloaded into both ends of a benchmark, it makes their cipher a plain copy. The difference to a
// usual run is what encryption costs.
#include <openssl/evp.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int EVP_EncryptInit_ex2(EVP_CIPHER_CTX *ctx, const EVP_CIPHER *cipher,
                                 const unsigned char *key, const unsigned char *iv,
                                 const OSSL_PARAM params[]) {
    (void)ctx;
    (void)cipher;
    (void)key;
    (void)iv;
    (void)params;
    return 1;
}

EXPORTED int EVP_EncryptUpdate(EVP_CIPHER_CTX *ctx, unsigned char *out, int *outl,
                               const unsigned char *in, int inl) {
    (void)ctx;
    memmove(out, in, (size_t)inl);
    *outl = inl;
    return 1;
}
