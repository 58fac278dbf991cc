#include "web/tls.h"

#include "os/file.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

enum { PEM_BYTES_MAX = 1024 * 1024 };

typedef struct {
    X509 *certificate;
    STACK_OF(X509) * chain;
    EVP_PKEY *key;
} Pair;

struct Tls {
    const char *certificate_path;
    const char *key_path;
    Pair pair;
};

static void pair_free(Pair *pair) {
    X509_free(pair->certificate);
    sk_X509_pop_free(pair->chain, X509_free);
    EVP_PKEY_free(pair->key);
}

// Without a password of some kind, OpenSSL would ask for one at the terminal.
static char no_password[] = "";

static bool parse_certificates(BIO *pem, Pair *pair) {
    pair->certificate = PEM_read_bio_X509(pem, NULL, NULL, no_password);
    pair->chain = sk_X509_new_null();
    REQUIRE(pair->chain != NULL);
    for (X509 *next;
         pair->certificate && (next = PEM_read_bio_X509(pem, NULL, NULL, no_password));) {
        sk_X509_push(pair->chain, next);
    }
    // Any other error is a damaged certificate, as in a file that is still being written.
    return pair->certificate && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
}

static bool parse_key(BIO *pem, Pair *pair) {
    pair->key = PEM_read_bio_PrivateKey(pem, NULL, NULL, no_password);
    return pair->key != NULL;
}

static bool read_pem(const char *path, bool (*parse)(BIO *, Pair *), const char *wanted, Pair *pair,
                     Problem *problem) {
    Buffer text = {0};
    bool is_read = file_read(path, PEM_BYTES_MAX, &text, problem);
    if (is_read) {
        BIO *pem = BIO_new_mem_buf(buffer_text(&text), (int)text.size);
        REQUIRE(pem != NULL);
        is_read = parse(pem, pair) || fail(problem, "%s does not hold %s", path, wanted);
        BIO_free(pem);
        OPENSSL_cleanse(text.data, text.size);
    }
    buffer_free(&text);
    return is_read;
}

// What OpenSSL would refuse in each handshake, such as a key that is too short, is refused at once.
static bool check_pair(const Tls *tls, const Pair *pair, Problem *problem) {
    if (X509_check_private_key(pair->certificate, pair->key) != 1) {
        return fail(problem, "%s is not the key of the first certificate in %s", tls->key_path,
                    tls->certificate_path);
    }
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    REQUIRE(trial != NULL);
    bool is_usable =
        SSL_CTX_use_cert_and_key(trial, pair->certificate, pair->key, pair->chain, 1) == 1 ||
        fail(problem, "%s cannot be used: %s", tls->certificate_path,
             ERR_reason_error_string(ERR_peek_last_error()));
    SSL_CTX_free(trial);
    return is_usable;
}

bool tls_reload(Tls *tls, Problem *problem) {
    Pair read = {0};
    bool is_read = read_pem(tls->certificate_path, parse_certificates, "whole certificates in PEM",
                            &read, problem) &&
                   read_pem(tls->key_path, parse_key, "a private key in PEM without a password",
                            &read, problem) &&
                   check_pair(tls, &read, problem);
    ERR_clear_error();
    pair_free(is_read ? &tls->pair : &read);
    tls->pair = is_read ? read : tls->pair;
    return is_read;
}

Tls *tls_open(const char *certificate_path, const char *key_path, Problem *problem) {
    Tls *tls = NEW(Tls);
    *tls = (Tls){certificate_path, key_path};
    if (!tls_reload(tls, problem)) {
        free(tls);
        return NULL;
    }
    return tls;
}

// The connection takes references of its own, so a reload cannot pull the pair from under it.
static int present_pair(SSL *connection, void *tls) {
    const Pair *pair = &((Tls *)tls)->pair;
    return SSL_use_cert_and_key(connection, pair->certificate, pair->key, pair->chain, 1);
}

static int choose_protocol(SSL *connection, const uint8_t **chosen, uint8_t *chosen_size,
                           const uint8_t *offered, unsigned offered_size, void *context) {
    (void)connection;
    (void)context;
    static const uint8_t SPOKEN[] = "\x08http/1.1";
    int outcome = SSL_select_next_proto((uint8_t **)chosen, chosen_size, SPOKEN, sizeof SPOKEN - 1,
                                        offered, offered_size);
    return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

SSL_CTX *tls_make_context(Tls *tls) {
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    REQUIRE(context != NULL);
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
    SSL_CTX_set_cert_cb(context, present_pair, tls);
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_CIPHER_SERVER_PREFERENCE);
    // The client chooses. The other groups cost far more, and some ciphers lack forward secrecy.
    REQUIRE(SSL_CTX_set1_groups_list(context, "X25519:P-256:P-384") == 1);
    REQUIRE(SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1);
    // Clients resume by tickets, which cost the server no memory.
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    // Or else one read would last for as long as a client sends records without data.
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS); // most links are quiet
    return context;
}

void tls_close(Tls *tls) {
    if (tls) {
        pair_free(&tls->pair);
        free(tls);
    }
}
