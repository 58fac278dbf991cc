// The tables of the engine's own layers, with which any list of features starts.
#ifndef COFFER_LAYERS_H
#define COFFER_LAYERS_H

#include "access/rights.h"
#include "replication/replication.h"
#include "sessions/login.h"
#include "transaction/ledger.h"

extern const Feature DISPATCH_LAYER;

#define ENGINE_LAYERS                                                                              \
    &LEDGER_LAYER, &ACCESS_LAYER, &SESSIONS_LAYER, &REPLICATION_LAYER, &DISPATCH_LAYER

#endif
