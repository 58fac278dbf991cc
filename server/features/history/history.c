// The ledger's feature: searching it, undoing from it, and keeping it bounded. The engine writes
// it.
#include "history/balances.h"
#include "history/requests.h"
#include "history/retention.h"

const Feature HISTORY_FEATURE = {
    .requests = HISTORY_REQUESTS,
    .documents = (const DocumentKind[]){{BALANCE_PREFIX, balance_is_sound}, {0}},
    .tick = retention_tick,
};
