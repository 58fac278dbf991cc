// The path of every request: its id is looked up, then its form, role, catalog and guards are
// checked, then its handler runs in the core's transaction, which is committed or dropped whole.
#ifndef COFFER_REQUEST_H
#define COFFER_REQUEST_H

#include "connection.h"

typedef struct {
    Core *core;
    Connection *connection;
    WireGuard guards[GUARDS_MAX];
    size_t guard_count; // of those not yet checked
    Section operation;
    WireAnswer answer;
    Buffer attached; // sections that follow the answer
} Request;

// `rest` follows the request section. Returns false if the message must be tried again.
bool request_handle(Connection *connection, const WireRequest *header, Reader rest,
                    int64_t arrived_us);

// A handler gets every owner that it needs before it changes anything but slots, and passes on any
// reason but REASON_OK. The first owner that the game's request gets is the one that it may guard.

// The owner, which need not exist.
Reason request_owner(Request *request, OwnerKind kind, Slice name, Owner **owner);
// One that exists.
Reason request_existing(Request *request, OwnerKind kind, Slice name, Owner **owner);
// One whose slots are to change: a chest that exists, or a player, who is born if need be.
Reason request_holder(Request *request, OwnerName name, Owner **owner);

// Passes `then` new units of the item, with those tags or, for NULL, the item's own.
Reason request_with_units(Request *request, int64_t item, int64_t count, const Packed *tags,
                          Reason (*then)(Request *, Stack units));

typedef enum { FOR_PLAYERS = 1 << ROLE_PLAYER, FOR_GAME = 1 << ROLE_GAME, FOR_BOTH = 3 } Audience;

typedef struct {
    Audience audience;
    Reason (*run)(Request *request);
} Handler;

// NULL for a type that is no operation.
const Handler *handler_for(int type);

#endif
