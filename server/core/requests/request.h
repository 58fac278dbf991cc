// The path of every request: its id is looked up, then its form, role, catalog and guards are
// checked, then its handler runs in the core's transaction, which is committed or dropped whole.
#ifndef COFFER_REQUEST_H
#define COFFER_REQUEST_H

#include "connection.h"
#include "outlines.h"

typedef struct Request Request;

// Something other than slots that a request changes. It is applied only once all of the request has
// succeeded, and cannot fail. So a handler never has anything to undo, in a batch or a dry run.
typedef struct Effect {
    void (*apply)(Request *request, const struct Effect *effect);
    Owner *owner;
    Owner *other;
    int64_t number;
    Inventory *next;     // destroyed if the effect is dropped
    Section operation;   // the one that was running, unless it is given
    bool changes_rights; // the owner's
} Effect;

struct Request {
    Core *core;
    Connection *connection;

    // What was asked.
    Slice body; // all that follows the request section
    WireGuard guards[GUARDS_MAX];
    size_t guard_count; // of those not yet checked
    bool is_dry_run;
    bool allows_similar_name;
    const Outline *outline; // of the catalog that it was made under
    Slice key;
    Slice note;
    Section operation;
    Reader rest;  // after the operation
    int64_t step; // of a batch, from 1, while one is at hand

    // What comes of it.
    WireAnswer answer;
    char container[NAME_BYTES_MAX + 1]; // for the answer to name
    Buffer attached;                    // sections that follow the answer
    Buffer detail;                      // the cause of a refusal, for a person
    bool is_repeated;
    LIST(Effect) effects;
    Buffer events;
    int64_t event_count; // that need room
    int64_t pile_count;
};

// `rest` follows the request section. Returns false if the message must be tried again.
bool request_handle(Connection *connection, const WireRequest *header, Reader rest,
                    int64_t arrived_us);

// request_decoding.c
bool is_option(int type);
// Reads the options and the operation, and checks a batch's steps.
Reason request_decode(Request *request);
// Reads a batch's next guards and operation.
Reason request_decode_step(Request *request);

#endif
