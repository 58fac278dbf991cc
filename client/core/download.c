// Gets the catalog that the server announces, unless the client has it, and then joins. The old one
// stays in use until the first snapshot in the new one's ids.
#include "catalog/catalog_parse.h"
#include "core/client.h"
#include "proto/codec.h"

static bool has_hash(const Catalog *catalog, int64_t hash) {
    return catalog && catalog->hash == hash;
}

static void fetch_or_join(CofferClient *client) {
    Download *download = &client->download;
    if (has_hash(client->catalog, download->hash) || has_hash(download->next, download->hash)) {
        buffer_free(&download->text);
        download->size = 0;
        WIRE_PUT(&client->message, JOIN, join, download->hash,
                 (client->update_choices & COFFER_MERGED) != 0,
                 .changes_only = (client->update_choices & COFFER_CHANGES_ONLY) != 0);
    } else {
        WIRE_PUT(&client->message, FETCH, fetch, .hash = download->hash,
                 .offset = (int64_t)download->text.size);
    }
    client_send(client);
}

bool download_announced(CofferClient *client, const WireCatalog *announced) {
    if (client->phase < PHASE_JOINING) {
        return false;
    }
    client->phase = PHASE_JOINING;
    client->download.hash = announced->hash;
    client->download.size = (size_t)announced->size;
    client->download.text.size = 0;
    fetch_or_join(client);
    return true;
}

bool download_part(CofferClient *client, const WireCatalogPart *part) {
    Download *download = &client->download;
    if (client->phase != PHASE_JOINING || part->hash != download->hash ||
        (size_t)part->offset != download->text.size || download->size == 0) {
        return true; // asked for before a reload
    }
    buffer_append(&download->text, part->bytes);
    if (download->text.size >= download->size) {
        catalog_destroy(download->next);
        download->next = catalog_parse_published(buffer_slice(&download->text));
        if (!has_hash(download->next, download->hash)) {
            connecting_end(client, REASON_BAD_CATALOG);
            return true;
        }
    }
    fetch_or_join(client);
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
