// Gets the catalog that the server announces, unless the client has it, and then joins. The old one
// stays in use until the first snapshot in the new one's ids. Each part is read as it comes, and
// the next is asked for only then, so no poll does more than one part's work.
#include "catalog/catalog_parse.h"
#include "core/client.h"
#include "proto/codec.h"
#include "proto/gzip.h"

static bool has_hash(const Catalog *catalog, int64_t hash) {
    return catalog && catalog->hash == hash;
}

static void stop_reading(Download *download) {
    if (download->reader) {
        catalog_reader_destroy(download->old_reader);
        download->old_reader = download->reader;
        download->reader = NULL;
    }
}

void download_discard(Download *download, Catalog *catalog) {
    if (catalog) {
        catalog_destroy(download->old_catalog);
        download->old_catalog = catalog;
    }
}

void download_tidy(Download *download) {
    if (download->old_reader && catalog_reader_dismantle(download->old_reader)) {
        catalog_reader_destroy(download->old_reader);
        download->old_reader = NULL;
    }
    if (download->old_catalog && catalog_dismantle(download->old_catalog)) {
        catalog_destroy(download->old_catalog);
        download->old_catalog = NULL;
    }
}

void download_free(Download *download) {
    catalog_reader_destroy(download->reader);
    catalog_reader_destroy(download->old_reader);
    catalog_destroy(download->next);
    catalog_destroy(download->old_catalog);
}

static void fetch_or_join(CofferClient *client) {
    const Download *download = &client->download;
    if (download->reader) {
        WIRE_PUT(&client->message, FETCH, fetch, .hash = download->hash,
                 .offset = (int64_t)download->fetched);
    } else {
        WIRE_PUT(&client->message, JOIN, join, download->hash,
                 (client->update_choices & COFFER_MERGED) != 0,
                 .changes_only = (client->update_choices & COFFER_CHANGES_ONLY) != 0);
    }
    client_send(client);
}

bool download_announced(CofferClient *client, const WireCatalog *announced) {
    if (client->phase < PHASE_JOINING) {
        return false;
    }
    Download *download = &client->download;
    client->phase = PHASE_JOINING;
    download->hash = announced->hash;
    download->size = (size_t)announced->size;
    download->fetched = 0;
    stop_reading(download);
    if (!has_hash(client->catalog, download->hash) && !has_hash(download->next, download->hash)) {
        download->reader = catalog_reader_create();
    }
    fetch_or_join(client);
    return true;
}

static bool read_part(Download *download, Slice packed) {
    size_t size = MIN_OF(download->size - download->fetched, CATALOG_PART_BYTES);
    Buffer text = {0};
    bool is_sound = gzip_inflate(&text, packed, size) &&
                    catalog_reader_take(download->reader, buffer_slice(&text));
    buffer_free(&text);
    download->fetched += size;
    if (!is_sound || download->fetched < download->size) {
        return is_sound;
    }
    download_discard(download, download->next);
    // The parts' tags have proved the text, so its hash need not be worked out again.
    download->next = catalog_reader_finish(download->reader, download->hash);
    stop_reading(download);
    return download->next != NULL;
}

bool download_part(CofferClient *client, const WireCatalogPart *part) {
    Download *download = &client->download;
    if (client->phase != PHASE_JOINING || download->reader == NULL ||
        part->hash != download->hash || (size_t)part->offset != download->fetched) {
        return true; // asked for before a reload
    }
    if (read_part(download, part->bytes)) {
        fetch_or_join(client);
    } else {
        stop_reading(download);
        connecting_end(client, REASON_BAD_CATALOG);
    }
    return true;
}

bool download_adopt(CofferClient *client) {
    Download *download = &client->download;
    if (has_hash(client->catalog, download->hash)) {
        return true;
    }
    if (!has_hash(download->next, download->hash)) {
        return false;
    }
    composing_keep_catalog(client);
    mirror_rebase(client, download->next);
    // Earlier events still point into the old one.
    event_add(client, COFFER_EVENT_CATALOG)->retired = client->catalog;
    client->catalog = download->next;
    download->next = NULL;
    return true;
}

const char *coffer_catalog_text(CofferClient *client) {
    return client->catalog ? buffer_text(&client->catalog->published) : NULL;
}

CofferReason coffer_offer_catalog(CofferClient *client, const char *text) {
    if (client->phase == PHASE_JOINING) {
        return COFFER_NOT_ALLOWED;
    }
    catalog_destroy(client->download.next);
    client->download.next = catalog_parse_published(slice_of(text));
    return client->download.next ? COFFER_OK : COFFER_BAD_CATALOG;
}
