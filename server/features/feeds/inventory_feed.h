// The feed of one inventory. A change only marks it as due, so however many come before its next
// turn, they cost one snapshot. It keeps its owner in memory, and ends if another world wants them.
#ifndef COFFER_INVENTORY_FEED_H
#define COFFER_INVENTORY_FEED_H

#include "feeds/feed.h"

extern const FeedType INVENTORY_FEED;

// The feature's hooks. The first finds the changes among the open group's patches, so that no
// request has to look for feeds.
void inventory_feeds_note_patches(Engine *engine);
void inventory_feeds_note_mail(Engine *engine, Slice player, Slice sender);
void inventory_feeds_mark_all(Engine *engine);
void inventory_feeds_dismiss(Engine *engine, Owner *owner, Reason reason);

#endif
