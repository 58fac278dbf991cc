// A client in single steps, so that a test can leave one out, repeat it or spoil it. It checks the
// tag of all that the server sends. A step that cannot go on ends the test program.
#ifndef COFFER_RAW_CLIENT_H
#define COFFER_RAW_CLIENT_H

#include "raw_link.h"
#include "raw_operation.h"
#include "raw_wire.h"

typedef struct {
    RawLink link;
    uint8_t challenge_nonce[RAW_NONCE_BYTES];
    uint8_t session[RAW_SESSION_BYTES]; // set it before the login to resume
    RawKey key;
    uint64_t sent_count;
    uint64_t received_count;
    uint64_t catalog_hash;
    uint64_t catalog_size;
    uint64_t sequence; // of the latest request
    uint64_t floor;
    Buffer draft;     // the message being written
    unsigned goodbye; // its reason, or 0 if none came
    bool goodbye_is_final;
    uint8_t challenge[RAW_CHALLENGE_BYTES];
} RawClient;

typedef struct {
    uint64_t sequence;
    unsigned reason;
    uint64_t value;
    bool has_snapshot;
} RawAnswer;

// Connects, and takes the challenge.
RawClient raw_connect(RawDoor door);
// All the steps up to the first snapshot.
RawClient raw_enter(RawDoor door, const char *secret, const char *name, const char *role);
void raw_free(RawClient *client);

// These begin a new draft. The first also derives the key.
void raw_draft_login(RawClient *client, const RawTicket *ticket, unsigned version);
void raw_draft_fetch(RawClient *client, uint64_t offset);
void raw_draft_header(RawClient *client, uint64_t sequence);
void raw_draft_request(RawClient *client, RawOperation operation);
// Adds a section that no server knows, so that the message with its tag has this size.
void raw_pad_draft(RawClient *client, size_t size);

// The first encrypts the draft, unless it is the login, and appends its tag. The second sends the
// draft as it is. The third does both.
void raw_seal(RawClient *client);
void raw_send_draft(RawClient *client);
void raw_send(RawClient *client);

// Waits for the next message, or all parts of an update, and leaves its sections in
// `link.received`. False at a disconnect.
bool raw_receive(RawClient *client);
// Reads to the disconnect, and returns its reason.
unsigned raw_await_close(RawClient *client);

// True at the welcome, false once the server has closed the link.
bool raw_await_welcome(RawClient *client);
bool raw_log_in(RawClient *client, const RawTicket *ticket);
void raw_join(RawClient *client);

RawAnswer raw_await_answer(RawClient *client);
// Both send a request and wait for its answer.
RawAnswer raw_ask_draft(RawClient *client);
RawAnswer raw_ask(RawClient *client, RawOperation operation);

#endif
