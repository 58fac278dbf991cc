// Tells a person at the prompt what their client hears.
#ifndef COFFER_NARRATION_H
#define COFFER_NARRATION_H

#include "base/bytes.h"
#include "coffer.h"

const char *cue_name(CofferCue cue);
const char *game_event_name(CofferEventType type);
// A purchase, a sale or a trade.
bool event_is_exchange(const CofferEvent *event);
// "gave", "got" or "inside".
const char *goods_name(const CofferEntry *goods);
void narrate(Buffer *out, const CofferClient *client, const CofferEvent *event);

#endif
