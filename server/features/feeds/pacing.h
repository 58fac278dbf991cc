// Feeds do their work at ticks, in turns, and together get a fifth of the loop's time. That is
// shared out as credit among subscribers, not feeds, so opening more gains nothing. One long
// message leaves a debt, which delays only the feeds of that subscriber, and outlasts them.
#ifndef COFFER_FEEDS_PACING_H
#define COFFER_FEEDS_PACING_H

#include "feeds/feed.h"

enum {
    PACING_SHARE = 5,                // one part in so many
    PACING_CREDIT_NS_MAX = 10000000, // also the most for one tick, but for its last step
};

// Ends the feeds whose time is up, and serves the rest.
void pacing_tick(Engine *engine);
// For work that was done outside a turn, since the engine's count stood at that.
void pacing_charge(Feed *feed, int64_t since_ns);

#endif
