// How a server shows that it has understood a request for a WebSocket (RFC 6455, section 4).
#ifndef COFFER_UPGRADE_KEY_H
#define COFFER_UPGRADE_KEY_H

#include "base/bytes.h"

enum { UPGRADE_KEY_BYTES = 24, UPGRADE_ACCEPT_BYTES = 28 };

// The value of Sec-WebSocket-Accept for that of Sec-WebSocket-Key.
void upgrade_key_accept(Slice key, char accept[UPGRADE_ACCEPT_BYTES + 1]);

#endif
