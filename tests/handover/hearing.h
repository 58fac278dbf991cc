// Judges what a client hears, and how soon, and reacts as its game would.
#ifndef COFFER_HANDOVER_HEARING_H
#define COFFER_HANDOVER_HEARING_H

#include "actors.h"

void hear(Actor *actor, const CofferEvent *event);
void check_deadlines(Actor *actor);

#endif
