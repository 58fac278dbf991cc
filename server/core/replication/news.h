// Who comes and goes, and opens and closes chests. News is about links, so it is not saved.
#ifndef COFFER_NEWS_H
#define COFFER_NEWS_H

#include "connection.h"

// Only notes it, since a message may be half written. `chest` may be NULL.
void news_tell(const Connection *player, NewsKind kind, const Owner *chest, Reason reason);
void news_announce(Core *core);

#endif
