// What handlers are made of. A handler changes slots in the core's transaction, leaves all else to
// effects, and passes on any reason but REASON_OK. Only a reload, being no transaction, acts at
// once.
#ifndef COFFER_HANDLING_H
#define COFFER_HANDLING_H

#include "request.h"
#include "scope.h"

// Gives the refusal its cause, and returns the reason.
PRINTF_LIKE(3) Reason request_refuse(Request *request, Reason reason, const char *format, ...);
// The same for REASON_LIMIT_REACHED, with what there may be only so many of.
Reason request_limit(Request *request, const char *things, int64_t most);

Reason request_check_guards(Request *request, const Reach *reach);

// The first owner that one of the game's operations gets is the one that it may guard.
// The owner, which need not exist.
Reason request_owner(Request *request, OwnerKind kind, Slice name, Owner **owner);
// One that exists.
Reason request_existing(Request *request, OwnerKind kind, Slice name, Owner **owner);
// One whose slots are to change: a chest that exists, or a player, who is born if need be.
Reason request_holder(Request *request, OwnerName name, Owner **owner);
// For a name that is to get something, which no player has: REASON_SIMILAR_NAME if it looks like a
// slip for one that a player does have.
Reason request_check_spelling(Request *request, Slice name);
// Call before a player who does not exist is born.
Reason request_prepare_birth(Request *request, Owner *player);
// A part of such a one.
Reason request_scope(Request *request, const Target *target, Scope *scope);

// See names.h. With a set, it adds any load to that, and does not wait.
Reason request_generation(Request *request, Slice name, LoadSet *set, int64_t *generation);

// The rules' view of a player's request. It points at `reach`, which this fills in.
Play request_play(const Request *request, Reach *reach);

// Passes `then` new units of the item, with those tags or, for NULL, the item's own.
Reason request_with_units(Request *request, int64_t item, int64_t count, const Packed *tags,
                          Reason (*then)(Request *, Stack units));

// Returns REASON_OK, for a handler to end with.
Reason request_later(Request *request, Effect effect);
// The stack may be empty.
void request_event(Request *request, WireEvent event, Stack stack);

// Makes a pile in the transaction, and gives its number as the answer's value.
Reason request_pile(Request *request, uint32_t slots, Owner **pile);
// The same, of the units, which must all fit.
Reason request_pile_of(Request *request, Stack units, Owner **pile);
// Ends the making of a pile that holds what `source` dropped. `count` is the event's, or 0 for that
// of its first stack; `seconds` is as for pile_finish.
void request_dropped(Request *request, Owner *pile, const Inventory *source, int64_t count,
                     int64_t seconds);

// Starts the scan, which it takes, and returns STILL_WAITING. On the next try the connection has
// it.
Reason request_scan(Request *request, StoreJob *job);
// REASON_LOAD_FAILED if that scan failed, or passed over a damaged document that the answer needs.
Reason request_check_scan(Request *request, bool (*is_needed)(const Request *request, Slice key));

#endif
