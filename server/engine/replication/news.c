#include "replication/news.h"

#include "proto/codec.h"

typedef struct {
    Listeners listeners;
    Buffer untold;
} News;

static void release_news(void *state) {
    News *news = state;
    free(news->listeners.at);
    buffer_free(&news->untold);
}

static const AttachmentType NEWS = {sizeof(News), release_news};

static News *news_of(Engine *engine) {
    return attachment_get(&engine->attachments, &NEWS);
}

void news_listen(Connection *connection) {
    News *news = news_of(connection->engine);
    LIST_EACH (i, news->listeners) {
        if (news->listeners.at[i] == connection) {
            return;
        }
    }
    LIST_ADD(news->listeners, connection);
}

void news_stop_listening(Connection *connection) {
    News *news = news_of(connection->engine);
    LIST_REMOVE_VALUE(news->listeners, connection);
}

const Listeners *news_listeners(Engine *engine) {
    return &news_of(engine)->listeners;
}

void news_tell(const Connection *player, NewsKind kind, const Owner *chest, Reason reason) {
    News *news = news_of(player->engine);
    if (news->listeners.count) {
        WIRE_PUT(&news->untold, NEWS, news, kind, slice_of(player->actor.name),
                 chest ? cached_name(&chest->cached) : (Slice){0}, .reason = reason);
    }
}

void news_announce(Engine *engine) {
    News *news = news_of(engine);
    // Backwards, since a listener that has fallen behind leaves the list.
    for (size_t i = news->listeners.count; news->untold.size && i-- > 0;) {
        connection_send(news->listeners.at[i], buffer_slice(&news->untold));
    }
    news->untold.size = 0;
}
