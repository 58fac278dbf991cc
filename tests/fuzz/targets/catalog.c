// The catalog's parser. What it publishes must parse again, for a client and for a server alike.
#include "catalog/catalog_reader.h"
#include "fuzz.h"
#include "samples.h"

#include <string.h>

static void require_same_items(const Catalog *catalog, const Catalog *again) {
    REQUIRE(again && again->hash == catalog->hash && again->items.count == catalog->items.count &&
            again->recipes.count == catalog->recipes.count);
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        const Item *twin = catalog_item_by_id(again, item->id);
        REQUIRE(twin && strcmp(twin->key, item->key) == 0 && twin->max_stack == item->max_stack);
    }
}

// As a client does, from pieces that end anywhere.
static Catalog *read_in_pieces(Slice text, int64_t hash) {
    CatalogReader *reader = catalog_reader_create();
    size_t piece_bytes = 1 + text.size % 97;
    for (Reader pieces = reader_of(text); pieces.rest.size;) {
        catalog_reader_take(reader, reader_bytes(&pieces, MIN_OF(pieces.rest.size, piece_bytes)));
    }
    Catalog *catalog = catalog_reader_finish(reader, hash);
    catalog_reader_destroy(reader);
    return catalog;
}

static void parse(const CatalogFile *files, size_t count) {
    Faults faults = {0};
    Catalog *catalog = catalog_parse(files, count, &faults);
    REQUIRE((catalog == NULL) == (faults.errors > 0));
    require_printable_lines(buffer_slice(&faults.lines));
    if (catalog) {
        Slice published = buffer_slice(&catalog->published);
        Catalog *clients = catalog_parse_published(published);
        require_same_items(catalog, clients);
        catalog_destroy(clients);
        clients = read_in_pieces(published, catalog->hash);
        require_same_items(catalog, clients);
        catalog_destroy(clients);

        Catalog *servers = catalog_parse(&(CatalogFile){"again.json", published}, 1, &faults);
        REQUIRE(servers && servers->items.count == catalog->items.count);
        catalog_destroy(servers);
    }
    catalog_destroy(catalog);
    buffer_free(&faults.lines);
}

// What follows a NUL is a second file, named as one that holds a single item.
void fuzz_one(Slice input) {
    CatalogFile files[2] = {{"catalog.json", input}, {"items/12_sword.json"}};
    const uint8_t *nul = input.size ? memchr(input.data, '\0', input.size) : NULL;
    if (nul) {
        files[0].text.size = (size_t)(nul - input.data);
        files[1].text = slice_from(input, files[0].text.size + 1);
    }
    parse(files, nul ? 2 : 1);
    catalog_destroy(catalog_parse_published(input));
    catalog_destroy(read_in_pieces(input, 0));
}

void fuzz_write_seeds(void) {
    seed_save_text(SAMPLE_CATALOGS[0]);
    seed_save_text(
        "{\"$schema\":\"s\",\"items\":[{\"id\":7,\"key\":\"gem\",\"name\":\"G\\u00e9m\","
        "\"type\":\"t\",\"description\":\"d\",\"icon\":\"i\",\"weight\":0.25,\"size\":[1,2],"
        "\"can_use\":true,\"use_text\":\"u\",\"data\":{\"a\":[1.5e3,null]}}],"
        "\"layouts\":[{\"key\":\"mule\",\"containers\":[{\"key\":\"a\",\"grid\":[2,3]},"
        "{\"key\":\"b\",\"max_weight\":9.5}]}],"
        "\"letters\":[{\"from\":\"player\",\"seconds\":60}],"
        "\"shops\":[{\"key\":\"inn\",\"restock_seconds\":9,\"sells\":[{\"item\":\"gem\","
        "\"stock\":1,"
        "\"price\":{\"gem\":2}}]}]}");
    seed_save_text("{\"items\":[{\"key\":\"box\",\"loot\":\"a\",\"max_tags\":{\"wear\":9}}],"
                   "\"recipes\":[{\"key\":\"r\",\"inputs\":{\"box\":1},\"loot\":\"b\"}],"
                   "\"loot_tables\":[{\"key\":\"a\",\"rolls\":[0,2],\"entries\":[{\"weight\":4},"
                   "{\"table\":\"b\",\"count\":[1,3]}]},{\"key\":\"b\",\"entries\":["
                   "{\"item\":\"box\",\"always\":true,\"tags\":{\"wear\":[0,9]}}]}]}");
    Catalog *catalog = sample_catalog(0);
    seed_save_text(buffer_text(&catalog->published));
    catalog_destroy(catalog);
    Buffer seed = {0};
    buffer_printf(&seed, "%s%c{\"id\":12,\"equip\":\"head\"}", SAMPLE_CATALOGS[1], '\0');
    seed_save(&seed);
}
