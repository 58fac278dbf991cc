// Who comes and goes, and opens and closes chests. News is about links, so it is not saved, and a
// listener that is away misses it.
#ifndef COFFER_NEWS_H
#define COFFER_NEWS_H

#include "sessions/connection.h"

typedef LIST(Connection *) Listeners;

void news_listen(Connection *connection);
void news_stop_listening(Connection *connection);
const Listeners *news_listeners(Engine *engine);

// Only notes it, since a request may be half done. `chest` may be NULL.
void news_tell(const Connection *player, NewsKind kind, const Owner *chest, Reason reason);
void news_announce(Engine *engine);

#endif
