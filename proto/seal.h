// Authenticates the messages of one connection. A tag covers direction, counter and bytes, so a
// message that was altered, repeated, reflected or taken from another connection does not open.
#ifndef COFFER_SEAL_H
#define COFFER_SEAL_H

#include "proto/digest.h"

enum { SEAL_TAG_BYTES = 16 };

typedef enum { END_CLIENT, END_SERVER } End;

// All zeros is a seal without a key.
typedef struct {
    Mac *mac;
    End end;
    uint64_t sent;
    uint64_t received;
} Seal;

// `login` is the login message without its tag.
Digest seal_key(const Digest *ticket_signature, Slice challenge_nonce, Slice login);

void seal_start(Seal *seal, End end, const Digest *key);
void seal_stop(Seal *seal);

// Appends the tag of the message that fills `out` from `start` on.
void seal_close(Seal *seal, Buffer *out, size_t start);
// Checks the tag and takes it off.
bool seal_open(Seal *seal, Slice *message);

#endif
