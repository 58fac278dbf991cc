// The requests that have no answer yet. Each is kept as it was first encoded and is sent again on
// every new link, so that its meaning never changes.
#ifndef COFFER_PENDING_H
#define COFFER_PENDING_H

#include "core/events.h"
#include "proto/reasons.h"

enum { PENDING_MAX = 65536 };

typedef struct {
    int64_t sequence;
    CofferRequest repeats; // the query whose sequence it is sent under, or 0
    int64_t catalog;
    bool verifies;
    bool is_own;    // the library's, so its answer is no event
    int64_t follow; // the handle that it follows or unfollows, or 0
    Buffer body;    // options and operation
    Buffer upload;  // goes ahead of it
} Pending;

typedef LIST(Pending) PendingList;

// What the game has said about its next operation.
typedef struct {
    Buffer guards;
    size_t guard_count;
    bool has_tags;
    Packer tags;
    Buffer data;
    bool keeps_bound;
    Packer kept;
    bool with_session;
    Buffer upload;
    Reason fault;
} NextOperation;

// The same about its next request, which may be a batch of operations.
typedef struct {
    Buffer options;
    bool is_dry_run;
    bool allows_similar_name;
    bool is_batch;
    Catalog *catalog; // that the batch began under, if the client has since taken another
    Buffer steps;
    int64_t step_count;
    Reason fault;
    int64_t faulty_step;
    Reason explained; // the first fault that has a cause
    Buffer cause;
} NextRequest;

typedef struct {
    PendingList queue;
    size_t first; // those before it are answered
    size_t sent;  // on the present link, from `first` on
    int64_t last_sequence;
    CofferRequest refresh; // the latest
    NextOperation next;
    NextRequest whole;
} Requests;

// Queues the operation, or answers it at once if `fault` or a check refuses it.
CofferRequest requests_make(CofferClient *client, const Section *operation, Reason fault);
CofferRequest requests_make_own(CofferClient *client, const Section *operation);
// A query of the library's own, to go ahead of all others on a new link. There is no free sequence
// there, so it takes that of an earlier query, which the server then runs again.
Pending requests_repeat(const CofferClient *client, CofferRequest query, const Section *operation);
// Queues those, before anything is sent on the link. Frees the list.
void requests_put_first(Requests *requests, PendingList *repeats);
// Forgets them again, and what was sent.
void requests_link_lost(CofferClient *client);
// Whether the next operation is a request of its own, and no dry run.
bool requests_next_is_real(const Requests *requests);
// NULL if it has its answer, or was never queued.
Pending *requests_find_last(const Requests *requests, CofferRequest id);
bool requests_are_pending(const Requests *requests, CofferRequest id);
const Pending *requests_at(const Requests *requests, size_t index);
void requests_send_more(CofferClient *client);

// Asks for whole snapshots, unless that is under way.
void requests_refresh(CofferClient *client);

// Answers come in order, so the one at that index in a message is for that pending request.
bool requests_await(const Requests *requests, size_t index, int64_t sequence);
QueuedEvent *requests_add_answer(CofferClient *client, int64_t sequence, Reason reason);
void requests_drop_first(CofferClient *client);
// answers.c. NULL for a request of the library's own.
QueuedEvent *requests_answered(CofferClient *client, const WireAnswer *answer);
// Answers all as REASON_OUTCOME_UNKNOWN.
void requests_abandon(CofferClient *client);
void requests_free(Requests *requests);

// composing.c
// The catalog whose ids the next operation is to use. All steps of a batch use the same. May be
// NULL.
const Catalog *composing_catalog(const CofferClient *client);
// Call before the client takes another catalog.
void composing_keep_catalog(CofferClient *client);
// These are wire_try_put and wire_try_pack for the next request, whose answer then says what was
// out of range. The last two give any other fault its cause, and return the fault.
Reason composing_put(Requests *requests, Buffer *out, const Section *section);
Reason composing_pack(Requests *requests, Packer *list, FieldKind kind, const void *entry);
Reason composing_check_length(Requests *requests, const char *list, size_t length, int most);
PRINTF_LIKE(3) Reason composing_refuse(Requests *requests, Reason fault, const char *format, ...);
void composing_add_step(Requests *requests, const Section *operation, Reason fault);
// Why what the game has said cannot go with an operation of that type, or REASON_OK.
Reason composing_fault(const NextOperation *next, int type);
void composing_forget_request(Requests *requests);

#endif
