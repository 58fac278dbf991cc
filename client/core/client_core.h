// The client without its I/O. The link's events and the time go in; dials and messages come out.
// All of coffer.h but create, destroy, connect, socket and poll is implemented on this. A message
// that makes no sense ends its link, and the client dials again.
#ifndef COFFER_CLIENT_CORE_H
#define COFFER_CLIENT_CORE_H

#include "base/bytes.h"
#include "coffer.h"
#include "proto/reasons.h"
#include "proto/wire_limits.h"

// No callback may call back into the client.
typedef struct {
    void *context;
    // Starts a link, which ends in client_link_up or client_link_down unless it is hung up.
    void (*dial)(void *context);
    void (*send)(void *context, Slice message);
    // Nothing more of this link may reach the client.
    void (*hang_up)(void *context);
    // It sends in rounds, and calls client_flush before each. So requests can wait to share a
    // message.
    bool is_flushed;
} ClientHost;

CofferClient *client_create(ClientHost host);
void client_destroy(CofferClient *client);
void *client_context(const CofferClient *client);
int64_t client_timeout_ms(const CofferClient *client);

// Gives up any session, and starts a new login at the next tick.
Reason client_start(CofferClient *client, const char *ticket);
// `now_ms` is on any steady clock.
void client_tick(CofferClient *client, int64_t now_ms);
// The dial is busy with something slow, such as a name's look-up, so the server's silence has not
// begun. It still has a deadline.
void client_dial_goes_on(CofferClient *client);
// `nonce` must be fresh random bytes.
void client_link_up(CofferClient *client, const uint8_t nonce[NONCE_BYTES]);
// It is done with `message` before it calls the host, which may then free those bytes.
void client_receive(CofferClient *client, Slice message);
void client_flush(CofferClient *client);
// `reason` is the link's own word, which proves nothing.
void client_link_down(CofferClient *client, Reason reason);

// NULL if there is none. It is valid until the next call.
const CofferEvent *client_next_event(CofferClient *client);

#endif
