#include "news.h"

#include "state.h"

void news_tell(const Connection *player, NewsKind kind, const Owner *chest, Reason reason) {
    Core *core = player->core;
    if (core->listeners.count) {
        WIRE_PUT(&core->news, NEWS, news, kind, slice_of(player->claims.name),
                 chest ? cached_name(&chest->cached) : (Slice){0}, .reason = reason);
    }
}

void news_announce(Core *core) {
    for (size_t i = core->listeners.count; core->news.size && i-- > 0;) {
        buffer_append(&core->message, buffer_slice(&core->news));
        connection_emit(core->listeners.at[i]);
    }
    core->news.size = 0;
}
