// Whom a wss link trusts: a certificate for the URL's host, from an authority in the system's
// store. OpenSSL's variables SSL_CERT_FILE and SSL_CERT_DIR name another store.
#ifndef COFFER_WEBSOCKET_TLS_H
#define COFFER_WEBSOCKET_TLS_H

#include <openssl/ssl.h>

// The caller frees the result of each.
SSL_CTX *tls_context_create(void);
SSL *tls_start(SSL_CTX *context, const char *host, int socket);

#endif
