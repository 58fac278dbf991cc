// The store that the worlds share, in memory, after store.h and the PostgreSQL schema.
#ifndef COFFER_HANDOVER_DATABASE_H
#define COFFER_HANDOVER_DATABASE_H

#include "run.h"
#include "store/store.h"

// One connection of a node's, from its JOB_OPEN on.
typedef struct {
    int node;
    int world;
    int64_t fence;     // 0 until it has the lease
    int64_t origin_ms; // of the node's steady clock
    int64_t kept_up_ms;
    bool is_broken;
} Tenure;

void database_run(Tenure *tenure, StoreJob *job);
// The store sees the connection end. One that is `orderly`, and still works, gives up the lease.
void database_hang_up(const Tenure *tenure, bool orderly);

// Ends all connections, and takes no new ones meanwhile.
void database_go_away(int64_t for_ms);
bool database_is_away(void);
// That world's next commit with patches fails, saved or not.
void database_fail_commit(int world);
void database_stop_failing(void);
bool database_has_leased(const Tenure *tenure);

// It only scans, and sees all worlds.
Store *database_inspect(void);
void database_free(void);

#endif
