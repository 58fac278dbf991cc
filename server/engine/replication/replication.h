// How replication hears of commits, and of owners and connections that go, from the layers below.
#ifndef COFFER_REPLICATION_H
#define COFFER_REPLICATION_H

#include "common/feature.h"

extern const Feature REPLICATION_LAYER;

#endif
