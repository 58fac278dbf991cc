// Keeps the ledger bounded. A round reads the oldest spans, then their pages, then the balances of
// the owners in them. In one commit it adds the records to the balances, and forgets them.
// Records whose page or balance is damaged stay until a repair, and the round goes on past them.
#ifndef COFFER_RETENTION_H
#define COFFER_RETENTION_H

#include "documents/waiters.h"

// Starts a round, if one is due.
void retention_tick(Engine *engine);
// For the one other task that changes pages and balances. No round starts between these two. The
// first gives STILL_WAITING while one is under way; the second may be called without it.
Reason retention_pause(Engine *engine, Waiter *waiter);
void retention_resume(Engine *engine);

#endif
