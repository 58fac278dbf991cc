// Keeps the ledger bounded. A round reads the oldest records, then the balances of their owners,
// and then, in one commit, adds the first to the second and forgets them.
#ifndef COFFER_RETENTION_H
#define COFFER_RETENTION_H

#include "core.h"
#include "lines.h"

// Followed by an owner's key. Each cell is an item's key, and an i64.
#define BALANCE_PREFIX "balance/"

typedef struct {
    bool is_busy;
    int64_t rests_until_ms; // after a round that got nowhere
    int64_t none_too_old_until_ms;

    // The round's.
    LIST(RecordId) records;
    int64_t record_bytes;
    Map balances; // by key
    size_t loading;
    bool has_failed;
} Retention;

void retention_tick(Core *core);
// Returns false if the job is another's.
bool retention_job_done(Core *core, const StoreJob *job);
void retention_free(Retention *retention);

#endif
