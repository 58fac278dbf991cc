// Every feature of Coffer, for a host to give its engine.
#ifndef COFFER_FEATURES_H
#define COFFER_FEATURES_H

#include "dispatch/engine.h"

extern const Feature *const ALL_FEATURES[];

#endif
