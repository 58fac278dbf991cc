// The server chooses when a letter to all players is delivered, and may tell nobody. The simulator
// hears of it through a feature of its own.
#ifndef COFFER_SIM_DELIVERIES_H
#define COFFER_SIM_DELIVERIES_H

#include "dispatch/engine.h"
#include "economy.h"

// `held` counts the outputs that the engine made before it, and has
// yet to release.
typedef void Delivered(void *context, Delivery delivery, int64_t held);

extern const Feature DELIVERIES_ONLOOKER;

void deliveries_watch(Engine *engine, Delivered *tell, void *context);

#endif
