// Encrypts and authenticates the messages of one connection. Each direction has its own keys, and a
// tag covers the message's number, so one that was altered, repeated, reflected or taken from
// another connection does not open. The login alone is only authenticated: the keys come from it.
#ifndef COFFER_SEAL_H
#define COFFER_SEAL_H

#include "proto/digest.h"

enum { SEAL_TAG_BYTES = 16 };

typedef enum { END_CLIENT, END_SERVER } End;

typedef struct {
    Mac *mac;
    Cipher *cipher;
    End sender;
    uint64_t counter; // of the next message
} SealDirection;

// All zeros is a seal without keys.
typedef struct {
    SealDirection sending;
    SealDirection receiving;
} Seal;

// Appends the server's first message. `nonce` must be fresh random bytes.
void seal_put_challenge(Buffer *out, Slice nonce);
// The connection's key. `challenge` is that whole message, and `login` the client's first without
// its tag.
Digest seal_key(const Digest *ticket_signature, Slice challenge, Slice login);

void seal_start(Seal *seal, End end, const Digest *key);
void seal_stop(Seal *seal);
bool seal_has_keys(const Seal *seal);

// Encrypts the sections that fill `out` from `start` on, and appends their tag.
void seal_close(Seal *seal, Buffer *out, size_t start);
// Checks the tag and, only if it is right, puts the sections in place of what `sections` held.
bool seal_open(Seal *seal, Slice message, Buffer *sections);

#endif
