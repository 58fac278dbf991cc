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

SSL_CTX *tls_context_create(void) {
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    REQUIRE(context != NULL && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION));
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set1_cert_store(context, system_store());
    return context;
}

SSL *tls_start(SSL_CTX *context, const char *host, int socket) {
    SSL *tls = SSL_new(context);
    REQUIRE(tls != NULL && SSL_set_fd(tls, socket) == 1);
    SSL_set_connect_state(tls);
    X509_VERIFY_PARAM *wanted = SSL_get0_param(tls);
    X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    if (!X509_VERIFY_PARAM_set1_ip_asc(wanted, host)) {
        REQUIRE(X509_VERIFY_PARAM_set1_host(wanted, host, 0));
        REQUIRE(SSL_set_tlsext_host_name(tls, host));
    }
    return tls;
}
