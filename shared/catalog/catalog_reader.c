#include "catalog/catalog_reader.h"

#include "catalog/entry.h"

#include <string.h>

struct CatalogReader {
    Parse parse;
    Faults faults;
    size_t line_start;     // in the catalog's `published`, of the first line that has not been read
    const EntryKind *kind; // of the list that is open; NULL if that is unknown, or none is
    bool has_ended;
    LIST(cJSON *) bags; // the items that `parse` has yet to finish
};

CatalogReader *catalog_reader_create(void) {
    CatalogReader *reader = NEW(CatalogReader);
    reader->parse = (Parse){NEW(Catalog), &reader->faults, .is_published = true};
    return reader;
}

void catalog_reader_destroy(CatalogReader *reader) {
    if (reader == NULL) {
        return;
    }
    LIST_EACH (i, reader->bags) {
        cJSON_Delete(reader->bags.at[i]);
    }
    free(reader->bags.at);
    catalog_destroy(reader->parse.catalog);
    parse_free(&reader->parse);
    buffer_free(&reader->faults.lines);
    free(reader);
}

bool catalog_reader_dismantle(CatalogReader *reader) {
    return map_clear_some(&reader->parse.first_places, free, DISMANTLED_AT_ONCE) &&
           (reader->parse.catalog == NULL || catalog_dismantle(reader->parse.catalog));
}

// `line` is such as: "items":[
static const EntryKind *kind_opened_by(Slice line) {
    for (size_t i = 0; i < ENTRY_KIND_COUNT; i++) {
        Slice rest = slice_from(line, 1);
        if (slice_strip(&rest, ENTRY_KINDS[i].name) && slice_is(rest, "\":[")) {
            return &ENTRY_KINDS[i];
        }
    }
    return NULL;
}

static void read_entry(CatalogReader *reader, Slice line) {
    line.size -= line.data[line.size - 1] == ',';
    cJSON *json = json_parse(line, &(Problem){0});
    size_t bags_before = reader->parse.bags.count;
    Entry entry;
    if (entry_open(&entry, &reader->parse, "published", json, "%s", reader->kind->name)) {
        reader->kind->read(&entry);
    }
    if (reader->parse.bags.count > bags_before) {
        LIST_ADD(reader->bags, json);
    } else {
        cJSON_Delete(json);
    }
}

static void read_line(CatalogReader *reader, Slice line) {
    if (slice_starts_with(line, "\"")) {
        reader->kind = kind_opened_by(line);
    } else if (slice_starts_with(line, "]")) {
        reader->kind = NULL;
    } else if (reader->kind && line.size) {
        read_entry(reader, line);
    }
    reader->has_ended = slice_is(line, "}");
}

bool catalog_reader_take(CatalogReader *reader, Slice bytes) {
    Buffer *text = &reader->parse.catalog->published;
    size_t searched = text->size; // a long line is not searched again for each of its pieces
    buffer_append(text, bytes);
    while (searched < text->size && reader->faults.errors == 0) {
        const uint8_t *end = memchr(text->data + searched, '\n', text->size - searched);
        if (end == NULL) {
            break;
        }
        const uint8_t *start = text->data + reader->line_start;
        read_line(reader, (Slice){start, (size_t)(end - start)});
        searched = reader->line_start = (size_t)(end - text->data) + 1;
    }
    return reader->faults.errors == 0;
}

Catalog *catalog_reader_finish(CatalogReader *reader, int64_t hash) {
    Catalog *catalog = reader->parse.catalog;
    REQUIRE(catalog != NULL);
    finish_items(&reader->parse);
    bool is_whole = reader->has_ended && reader->line_start == catalog->published.size &&
                    catalog_layout(catalog, slice_of(DEFAULT_LAYOUT));
    if (!is_whole || reader->faults.errors) {
        return NULL;
    }
    reader->parse.catalog = NULL;
    catalog->hash = hash;
    return catalog;
}
