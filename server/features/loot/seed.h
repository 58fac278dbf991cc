// The world's secret seed. It is saved before anyone is served, so no crash can lose it after a
// roll has used it.
#ifndef COFFER_SEED_H
#define COFFER_SEED_H

#include "common/context.h"
#include "crypto/crypto.h"

extern const WorldList SEED_LIST;

// Gives a world that has no seed the host's fresh secret.
void seed_ensure(Engine *engine);
// The engine owns it.
Mac *seed_of(Engine *engine);

#endif
