// The model cannot know what the server draws. So the simulator watches each roll being drawn, and
// tells the judge of those whose request goes on to be committed, even if a crash then loses that.
#ifndef COFFER_SIM_DRAWING_H
#define COFFER_SIM_DRAWING_H

#include "common/feature.h"
#include "loot.h"

// The engine must have this among its features.
extern const Feature DRAWING_ONLOOKER;

typedef void RollDrawn(void *context, const DrawnRoll *roll);
// A process has one engine at a time.
void drawing_watch(const Engine *engine, RollDrawn *tell, void *context);

#endif
