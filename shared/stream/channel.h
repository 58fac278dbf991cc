// The bytes of one connection, through TLS if it has that. Nothing here blocks. With TLS,
// the program must ignore SIGPIPE.
#ifndef COFFER_CHANNEL_H
#define COFFER_CHANNEL_H

#include "base/bytes.h"

#include <openssl/types.h>
#include <sys/types.h>

enum {
    CHANNEL_ENDED = -1,
    // A whole record of TLS. Read this much, or the rest would wait where no poll can see it.
    CHANNEL_READ_BYTES = 16 * 1024,
};

typedef struct {
    int socket;
    SSL *tls; // NULL for none
} Channel;

// These return a count of bytes, 0 if the socket is not ready, or CHANNEL_ENDED. Both also
// carry a handshake on.
ssize_t channel_read(Channel channel, uint8_t *bytes, size_t room);
// After 0, the next call must have the same bytes.
ssize_t channel_write(Channel channel, Slice bytes);

bool channel_is_shaking_hands(Channel channel);
// Whether TLS cannot go on before the socket is writable.
bool channel_wants_to_write(Channel channel);
// Tells the peer that nothing more will come.
void channel_end_output(Channel channel);
void channel_close(Channel channel);

#endif
