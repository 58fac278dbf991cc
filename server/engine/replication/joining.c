#include "replication/joining.h"

#include "proto/codec.h"
#include "proto/gzip.h"
#include "replication/news.h"
#include "replication/publish.h"
#include "sessions/budget.h"

// How many bytes of the catalog a connection has fetched.
static const AttachmentType FETCHED = {sizeof(size_t)};

// The catalog's parts as they are sent. Each is compressed for the first client that asks for it,
// so a reload does not hold up the world.
typedef struct {
    int64_t hash;
    LIST(Buffer) parts;
} PackedCatalog;

static void release_packed(void *state) {
    PackedCatalog *packed = state;
    LIST_EACH (i, packed->parts) {
        buffer_free(&packed->parts.at[i]);
    }
    free(packed->parts.at);
}

static const AttachmentType PACKED_CATALOG = {sizeof(PackedCatalog), release_packed};

// Every client fetches in order, so the parts before this one are there.
static Slice packed_part(Engine *engine, size_t index, Slice text) {
    PackedCatalog *packed = attachment_get(&engine->attachments, &PACKED_CATALOG);
    if (packed->hash != engine->catalog->hash) {
        release_packed(packed);
        *packed = (PackedCatalog){engine->catalog->hash};
    }
    REQUIRE(index <= packed->parts.count);
    if (index == packed->parts.count) {
        Buffer part = {0};
        gzip_compress(&part, text);
        LIST_ADD(packed->parts, part);
    }
    return buffer_slice(&packed->parts.at[index]);
}

// Appends the announcement to the message, sends that, and frees it.
static void announce_catalog(Connection *connection, Buffer *message) {
    const Catalog *catalog = connection->engine->catalog;
    Replica *replica = replica_of(connection);
    connection_set_stage(connection, STAGE_WELCOMED);
    map_clear(&replica->flags, NULL);
    replica->flags_due_ms = 0;
    size_t *fetched = attachment_find(&connection->attachments, &FETCHED);
    if (fetched) {
        *fetched = 0;
    }
    WIRE_PUT(message, CATALOG, catalog, .hash = catalog->hash,
             .size = (int64_t)catalog->published.size);
    connection_send(connection, buffer_slice(message));
    buffer_free(message);
}

void joining_welcome(Connection *connection) {
    const Session *session = connection->session;
    if (connection->actor.player) {
        news_tell(connection, NEWS_ARRIVED, NULL, REASON_OK);
    }
    int64_t life_seconds = (session->expires_at_ms - connection->engine->clock.now_ms) / 1000;
    Buffer message = {0};
    WIRE_PUT(&message, WELCOME, welcome, .session = cached_name(&session->cached),
             .life_seconds = MIN_OF(life_seconds, UINT32_MAX));
    announce_catalog(connection, &message);
}

void joining_announce_reload(Connection *connection) {
    if (connection->stage == STAGE_WELCOMED || connection->stage == STAGE_JOINED) {
        announce_catalog(connection, &(Buffer){0});
    }
}

void joining_fetch(Connection *connection, const WireFetch *fetch) {
    const Catalog *catalog = connection->engine->catalog;
    Slice text = buffer_slice(&catalog->published);
    size_t *fetched = attachment_get(&connection->attachments, &FETCHED);
    // A second request for the same bytes is passed over, which is why fetching needs no rate
    // limit.
    if (fetch->hash != catalog->hash || (size_t)fetch->offset != *fetched ||
        *fetched == text.size) {
        return;
    }
    Slice part = slice_from(text, *fetched);
    part.size = MIN_OF(part.size, CATALOG_PART_BYTES);
    Slice packed = packed_part(connection->engine, *fetched / CATALOG_PART_BYTES, part);
    *fetched += part.size;
    budget_charge_fetch(connection, part.size, text.size);
    Buffer message = {0};
    WIRE_PUT(&message, CATALOG_PART, catalog_part, .hash = fetch->hash, .offset = fetch->offset,
             .bytes = packed);
    connection_send(connection, buffer_slice(&message));
    buffer_free(&message);
}

void joining_join(Connection *connection, const WireJoin *join) {
    if (connection->stage != STAGE_WELCOMED || join->catalog != connection->engine->catalog->hash) {
        return;
    }
    Replica *replica = replica_of(connection);
    connection_set_stage(connection, STAGE_JOINED);
    replica->wants_merging = join->merges;
    replica->wants_changes_only = join->changes_only;
    replica_mark_all_followed(connection);
    publish_everything(connection, CAUSE_JOIN);
}
