// One request while it runs, and the ways for its handler to refuse it or to put work off. A
// handler changes slots in the transaction, leaves all else to effects, and passes on any reason
// but REASON_OK. So it never has anything to undo, in a batch, in a dry run, or when it has to
// wait.
#ifndef COFFER_REQUEST_H
#define COFFER_REQUEST_H

#include "access/actor.h"
#include "common/shares.h"
#include "documents/outlines.h"
#include "proto/codec.h"
#include "transaction/transaction.h"

// Something other than slots that a request changes. It is applied only once all of the request has
// succeeded, and cannot fail. All members but the first are for the handler's own use.
typedef struct Effect {
    void (*apply)(Request *request, const struct Effect *effect);
    Owner *owner;
    Owner *other;
    int64_t number;
    const void *subject;
    Section operation;   // the one that was running, unless it is given
    bool changes_rights; // the owner's, which clients must then be told of
} Effect;

struct Request {
    Engine *engine;
    Actor *actor;
    Txn *txn;         // the transaction's slots
    Slice charged_to; // the player whose shares it uses, or all of support; empty for the game

    // What was asked.
    int64_t sequence; // in its session; 0 if it has none
    Slice body;
    Reason fault; // in its form
    int64_t catalog_hash;
    const Outline *old_outline; // of that catalog, unless it is the present one
    WireGuard guards[GUARDS_MAX];
    size_t guard_count; // of those not yet checked
    bool is_dry_run;
    bool allows_similar_name;
    Slice key;
    Slice note;
    Slice why;
    Slice upload;
    Slice catalog_keys; // a call's: see calls.h
    Section operation;
    Reader rest;  // after the operation
    int64_t step; // of a batch, from 1, while one is at hand
    int64_t step_count;

    // What comes of it.
    WireAnswer answer;
    char container[NAME_BYTES_MAX + 1]; // for the answer to name
    Buffer attached;                    // sections that follow the answer
    Buffer detail;                      // the cause of a refusal, for a person
    bool is_repeated;
    const Owner *about; // the first that it has named, or NULL
    LIST(Effect) effects;
    Buffer events;
    int64_t event_count; // that need room
};

void request_init(Request *request, Engine *engine, Actor *actor);
void request_free(Request *request);
Waiter *request_waiter(const Request *request);

// Gives the refusal its cause, and returns the reason.
PRINTF_LIKE(3) Reason request_refuse(Request *request, Reason reason, const char *format, ...);
// The same for REASON_LIMIT_REACHED, with what there may be only so many of.
Reason request_limit(Request *request, const char *things, int64_t most);

// Refuses it in that way unless the quota has room for `wanted` more, for whoever is charged.
Reason request_check_share(Request *request, const char *things, const Shares *shares, Quota quota,
                           int64_t wanted);
// The same for events. Every request is checked for its own at its end.
Reason request_check_room_for_events(Request *request, int64_t count);
// Returns REASON_OK, for a handler to end with.
Reason request_later(Request *request, Effect effect);
// Tells the game, if the request succeeds. The stack may be empty.
void request_event(Request *request, WireEvent event, Stack stack);

#endif
