// libwebsockets' own checks are not used. They cut the host at its first colon, which breaks an
// IPv6 address, and find their link through a global that each new context changes.
#include "websocket/tls.h"

#include "base/require.h"

#include <openssl/x509v3.h>

// Reading it takes tens of milliseconds, so all links share it until the program ends.
static X509_STORE *system_store(void) {
    static X509_STORE *store;
    if (store == NULL) {
        store = X509_STORE_new();
        REQUIRE(store != NULL && X509_STORE_set_default_paths(store));
    }
    return store;
}

static int keep_verdict(int is_valid, X509_STORE_CTX *check) {
    (void)check;
    return is_valid;
}

static int check_chain(X509_STORE_CTX *check, void *verdict) {
    X509_STORE_CTX_set_verify_cb(check, keep_verdict);
    int result = X509_verify_cert(check);
    *(int *)verdict = X509_STORE_CTX_get_error(check);
    return result > 0;
}

SSL_CTX *tls_context_for(const char *host, int *verdict) {
    SSL_CTX *tls = SSL_CTX_new(TLS_client_method());
    REQUIRE(tls != NULL && SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION));
    SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_verify(tls, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set1_cert_store(tls, system_store());
    SSL_CTX_set_cert_verify_callback(tls, check_chain, verdict);
    X509_VERIFY_PARAM *wanted = SSL_CTX_get0_param(tls);
    X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    if (!X509_VERIFY_PARAM_set1_ip_asc(wanted, host)) {
        REQUIRE(X509_VERIFY_PARAM_set1_host(wanted, host, 0));
    }
    return tls;
}
