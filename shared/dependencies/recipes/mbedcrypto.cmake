coffer_unpack(m/mbedtls/mbedtls_3.6.6.orig.tar.bz2
              8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a
              */include */library */LICENSE)
# Only what shared/crypto/wasm.c uses.
set(config ${CMAKE_BINARY_DIR}/dependencies/mbedtls_config.h)
file(CONFIGURE OUTPUT ${config} CONTENT "#define MBEDTLS_AES_C
#define MBEDTLS_BASE64_C
#define MBEDTLS_BLOCK_CIPHER_NO_DECRYPT
#define MBEDTLS_CIPHER_MODE_CTR
#define MBEDTLS_MD_C
#define MBEDTLS_SHA256_C
")
coffer_pinned_library(mbedcrypto HEADERS include LICENCE LICENSE
                      SOURCES library/aes.c library/base64.c library/constant_time.c library/md.c
                              library/platform_util.c library/sha256.c
                      PUBLIC_DEFINES MBEDTLS_CONFIG_FILE="${config}")
