// The feed of this world's records, by rising number. It reads slices from the store until it has
// caught up, and then the tail in memory. Its answer's value is the number after which it starts.
#ifndef COFFER_LEDGER_FEED_H
#define COFFER_LEDGER_FEED_H

#include "feeds/feed.h"

extern const FeedType LEDGER_FEED;

#endif
