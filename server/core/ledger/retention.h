// Keeps the ledger bounded. A round reads the oldest spans, then their pages, then the balances of
// the owners in them. In one commit it adds the records to the balances, and forgets them.
// Records whose page or balance is damaged stay until a repair, and the round goes on past them.
#ifndef COFFER_RETENTION_H
#define COFFER_RETENTION_H

#include "balances.h"
#include "spans.h"

typedef enum { ROUND_NONE, ROUND_SPANS, ROUND_PAGES, ROUND_BALANCES } RoundStage;

typedef struct {
    RoundStage stage;
    size_t jobs;
    bool has_failed;
    int64_t last_closed; // the last record whose span can no longer change
    LIST(Span) spans;
    Map loaded; // cells by key: the pages, and then the balances too

    // What it has chosen.
    LIST(RecordId) records;
    int64_t record_bytes;
    LIST(int64_t) emptied_spans;
    int64_t passed_over; // as below
    Map changes;         // by a balance's key, and then by item
} RetentionRound;

// Times are on the world clock.
typedef struct {
    int64_t rests_until_ms; // after a round that got nowhere
    int64_t none_too_old_until_ms;
    int64_t passed_over; // the last span that is kept because of damage
    RetentionRound round;
} Retention;

void retention_tick(Core *core);
// Returns false if the job is another's.
bool retention_job_done(Core *core, const StoreJob *job);
void retention_free(Retention *retention);

#endif
