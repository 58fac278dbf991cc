#include "joining.h"

#include "codec.h"
#include "following.h"
#include "publish.h"
#include "state.h"

void joining_announce(Connection *connection) {
    Core *core = connection->core;
    connection_set_stage(connection, STAGE_WELCOMED);
    map_clear(&connection->flags, NULL);
    connection->flags_due_ms = 0;
    connection->catalog_fetched = 0;
    WIRE_PUT(&core->message, CATALOG, catalog, .hash = core->catalog->hash,
             .size = (int64_t)core->catalog->published.size);
    connection_emit(connection);
}

void joining_fetch(Connection *connection, const WireFetch *fetch) {
    Core *core = connection->core;
    Slice text = buffer_slice(&core->catalog->published);
    // What was asked before a reload is passed over. So is a second request for the same bytes,
    // which is why fetching needs no rate limit.
    if (fetch->hash != core->catalog->hash ||
        (size_t)fetch->offset != connection->catalog_fetched ||
        connection->catalog_fetched == text.size) {
        return;
    }
    Slice part = slice_from(text, connection->catalog_fetched);
    part.size = MIN_OF(part.size, CATALOG_PART_BYTES);
    connection->catalog_fetched += part.size;
    WIRE_PUT(&core->message, CATALOG_PART, catalog_part, .hash = fetch->hash,
             .offset = fetch->offset, .bytes = part);
    connection_emit(connection);
}

void joining_join(Connection *connection, const WireJoin *join) {
    if (connection->stage == STAGE_WELCOMED && join->catalog == connection->core->catalog->hash) {
        connection_set_stage(connection, STAGE_JOINED);
        connection->wants_merging = join->merges;
        connection->wants_changes_only = join->changes_only;
        follows_mark_whole(connection);
        publish_everything(connection, CAUSE_JOIN);
    }
}
