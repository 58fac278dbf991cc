// The feed of events, by rising number. Those that it has yet to send are kept while there is room,
// as a lossy consumer's are. Its answer's value is the number after which it starts.
#ifndef COFFER_EVENT_FEED_H
#define COFFER_EVENT_FEED_H

#include "feeds/feed.h"

extern const FeedType EVENT_FEED;

#endif
