// One client of a server engine. It seals what it is given, and checks all that it hears.
#ifndef COFFER_FUZZ_CALLER_H
#define COFFER_FUZZ_CALLER_H

#include "dispatch/engine.h"
#include "proto/seal.h"
#include "samples.h"

typedef struct {
    Engine *engine;
    LinkId link; // 0 while it has none
    uint8_t nonce[NONCE_BYTES];
    Seal seal;
    uint64_t bytes_heard;

    // The latest of each that it has heard.
    uint8_t session[SESSION_ID_BYTES];
    int64_t catalog;
    int64_t answer_reason;
    int64_t answer_value;

    int64_t sequence;
} Caller;

void caller_hear(Caller *caller, Slice message);

// Appends a login with a good ticket, which resumes the caller's session if it has one.
void caller_put_login(const Caller *caller, Buffer *out, const char *name, Role role);
// Sends it with the tag that the secret's holder would make for the claims in it.
void caller_prove(Caller *caller, Slice login);

// These do nothing without a link and a key.
void caller_send(Caller *caller, Slice sections);
void caller_join(Caller *caller);
// Puts the header of the next request before the sections.
void caller_request(Caller *caller, Slice sections);

#endif
