// Whom a wss link trusts: a certificate for the URL's host, from an authority in the system's
// store. OpenSSL's variables SSL_CERT_FILE and SSL_CERT_DIR name another store.
#ifndef COFFER_WEBSOCKET_TLS_H
#define COFFER_WEBSOCKET_TLS_H

#include <openssl/ssl.h>

// Each check of a certificate leaves its X509_V_ code in `*verdict`. The caller frees the result.
SSL_CTX *tls_context_for(const char *host, int *verdict);

#endif
