// The requests that have no answer yet. Each is kept as it was first encoded and is sent again on
// every new link, so that its meaning never changes.
#ifndef COFFER_PENDING_H
#define COFFER_PENDING_H

#include "events.h"
#include "reasons.h"

enum { PENDING_MAX = 65536 };

typedef struct {
    int64_t sequence;
    int64_t catalog;
    bool verifies;
    bool is_own;   // the library's, so its answer is no event
    Buffer body;   // guards and operation
    Buffer upload; // goes ahead of it
} Pending;

typedef struct {
    LIST(Pending) queue;
    size_t first; // those before it are answered
    size_t sent;  // on the present link, from `first` on
    int64_t last_sequence;
    struct {
        Buffer guards;
        size_t guard_count;
        bool has_tags;
        Packer tags;
        Buffer upload;
        Reason fault;
    } next; // what the game has said about its next request
} Requests;

// Queues the operation, or answers it at once if `fault` or a check refuses it.
CofferRequest requests_make(CofferClient *client, const Section *operation, Reason fault);
void requests_make_own(CofferClient *client, const Section *operation);
const Pending *requests_at(const Requests *requests, size_t index);
void requests_send_more(CofferClient *client);

// Answers come in order, so only the first pending request can have one.
bool requests_await(const Requests *requests, int64_t sequence);
// NULL for a request of the library's own.
QueuedEvent *requests_answered(CofferClient *client, const WireAnswer *answer);
// Answers all as REASON_OUTCOME_UNKNOWN.
void requests_abandon(CofferClient *client);
void requests_free(Requests *requests);

#endif
