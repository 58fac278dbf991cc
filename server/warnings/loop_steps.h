// A loop's steps as a player does them. Choices are no steps to a player, so each craft spends the
// very items that were chosen for its kinds. Those that no craft needs simply stay with the player.
#ifndef COFFER_LOOP_STEPS_H
#define COFFER_LOOP_STEPS_H

#include "warnings/routes.h"

typedef struct {
    const Exchange *exchange;
    int64_t times;
    Terms spent; // in all those times; no kind is among them
    Terms made;
} LoopStep;

typedef LIST(LoopStep) LoopSteps;

LoopSteps loop_steps_of(const Economy *economy, const RouteSteps *loop);
void loop_steps_free(LoopSteps *steps);

#endif
