// A certificate with its chain and its key, which can be replaced while connections are served.
#ifndef COFFER_TLS_H
#define COFFER_TLS_H

#include "base/problem.h"

#include <openssl/types.h>

typedef struct Tls Tls;

// Both files are PEM. The paths must outlive it. NULL if they are no usable pair.
Tls *tls_open(const char *certificate_path, const char *key_path, Problem *problem);
// Reads both files again, for the handshakes that follow. If it fails, nothing changes.
bool tls_reload(Tls *tls, Problem *problem);
// A server's context, which presents whichever pair is the latest. It must not outlive `tls`.
SSL_CTX *tls_make_context(Tls *tls);
// Accepts NULL.
void tls_close(Tls *tls);

#endif
