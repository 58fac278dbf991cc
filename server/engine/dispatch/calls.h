// Calls: requests that come one at a time and without a session, as those of the HTTP API do. Each
// is a link of the host's, which gets one message, or else a close. They run as all requests do,
// but in turns of their own, so that no crowd of them keeps the players waiting, nor one caller the
// rest.
#ifndef COFFER_CALLS_H
#define COFFER_CALLS_H

#include "common/context.h"
#include "proto/ticket.h"

// A request in the wire's form. The slices last as long as the call.
typedef struct {
    Slice sections;
    Slice upload;
    // For the operation and then each step: the key of its item or recipe as the caller wrote it,
    // or nothing, behind a byte for its length. By these a retry is known though the catalog has
    // changed.
    Slice catalog_keys;
} CallRequest;

typedef struct {
    void *context;
    bool is_query;
    size_t size; // of what `read` has to get through
    // Runs once, in the call's turn. If it gives no sections, no request runs.
    CallRequest (*read)(void *context, const Catalog *catalog);
    // Appends the message, which must not be empty. The sections are the answer's, or else none.
    void (*write)(void *context, Catalog *catalog, Slice sections, Buffer *message);
} CallHooks;

// The host has checked the ticket, which is not a player's. The hooks may run before this returns.
void call_begin(Engine *engine, LinkId link, const Claims *claims, CallHooks hooks);
// For a link that is gone. Its request may have run, and its hooks run no more. It need not be a
// call's.
void call_cancel(Engine *engine, LinkId link);

// For engine.c. The first returns whether any call was waiting for its turn.
bool calls_begin_round(Engine *engine);
void calls_end_all(Engine *engine, Reason reason);

#endif
