// Preloaded into both ends of a benchmark, it makes their cipher a plain copy. The difference to a
// usual run is what encryption costs.
#include <dlfcn.h>
#include <openssl/evp.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

typedef int Update(EVP_CIPHER_CTX *, unsigned char *, int *, const unsigned char *, int);

// libcrypto's generator of random bytes encrypts too, and must go on doing so. It starts its
// contexts in another way.
static _Thread_local const EVP_CIPHER_CTX *coffers_context;

EXPORTED int EVP_EncryptInit_ex2(EVP_CIPHER_CTX *ctx, const EVP_CIPHER *cipher,
                                 const unsigned char *key, const unsigned char *iv,
                                 const OSSL_PARAM params[]) {
    coffers_context = ctx;
    (void)cipher;
    (void)key;
    (void)iv;
    (void)params;
    return 1;
}

EXPORTED int EVP_EncryptUpdate(EVP_CIPHER_CTX *ctx, unsigned char *out, int *outl,
                               const unsigned char *in, int inl) {
    if (ctx != coffers_context) {
        Update *real = NULL;
        *(void **)&real = dlsym(RTLD_NEXT, "EVP_EncryptUpdate");
        return real(ctx, out, outl, in, inl);
    }
    memmove(out, in, (size_t)inl);
    *outl = inl;
    return 1;
}
