// Takes the files kind by kind, and joins their entries into the one text that is published.
#include "base/text.h"
#include "catalog/entry.h"
#include "catalog/read_loot.h"
#include "proto/digest.h"
#include "proto/wire_limits.h"

#include <string.h>

const EntryKind ENTRY_KINDS[ENTRY_KIND_COUNT] = {
    {"items", read_item},
    {"recipes", read_recipe},
    {"combines", read_combine},
    {"layouts", read_layout},
    {"chest_layouts", read_chest_layout},
    {"shops", read_shop},
    {"letters", read_letters},
};

typedef struct {
    const char *path;
    cJSON *json;
    bool is_single_item;
} Document;

// Takes "12" and "iron_sword" from ".../12_iron_sword.json".
static bool split_item_file_name(const char *path, int64_t *id, Slice *key) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    size_t digits = strspn(name, "0123456789");
    const char *extension = strrchr(name, '.');
    if (digits == 0 || name[digits] != '_' || extension == NULL) {
        return false;
    }
    *key = (Slice){(const uint8_t *)name + digits + 1, (size_t)(extension - name) - digits - 1};
    return text_to_int((Slice){(const uint8_t *)name, digits}, id);
}

static void take_from_file_name(const Entry *entry, const char *field, cJSON *value) {
    const cJSON *written = json_member(entry->json, field);
    if (written == NULL) {
        cJSON_AddItemToObject(entry->json, field, value);
        return;
    }
    if (!cJSON_Compare(written, value, true)) {
        entry_fault(entry, "\"%s\" differs from the one in the file's name", field);
    }
    cJSON_Delete(value);
}

// Turns a file that holds one item into an ordinary document.
static void wrap_if_single_item(Document *document, const Entry *top) {
    int64_t id = 0;
    Slice key;
    document->is_single_item =
        split_item_file_name(document->path, &id, &key) && !json_member(top->json, "loot_tables");
    for (size_t i = 0; i < ENTRY_KIND_COUNT; i++) {
        document->is_single_item &= json_member(top->json, ENTRY_KINDS[i].name) == NULL;
    }
    if (document->is_single_item) {
        char *key_text = slice_alloc_text(key);
        take_from_file_name(top, "id", cJSON_CreateNumber((double)id));
        take_from_file_name(top, "key", cJSON_CreateString(key_text));
        free(key_text);
        document->json = cJSON_CreateObject();
        cJSON_AddItemToArray(cJSON_AddArrayToObject(document->json, "items"), top->json);
    }
}

static Document open_document(Parse *parse, const CatalogFile *file) {
    Problem problem;
    Document document = {.path = file->path, .json = json_parse(file->text, &problem)};
    Entry top;
    if (document.json == NULL) {
        faults_add_error(parse->faults, "%s:%s", file->path, problem.text);
    } else if (entry_open(&top, parse, file->path, document.json, "the top level")) {
        wrap_if_single_item(&document, &top);
        top.json = document.json;
        for (size_t i = 0; i < ENTRY_KIND_COUNT; i++) {
            entry_array(&top, ENTRY_KINDS[i].name);
        }
        entry_array(&top, "loot_tables");
        entry_get(&top, "$schema");
        entry_close(&top);
    }
    return document;
}

// Reads a document's entries of one kind, and moves them to the end of `joined`.
static void read_kind(Parse *parse, const Document *document, EntryKind kind, cJSON *joined) {
    cJSON *list = json_member(document->json, kind.name);
    for (size_t index = 0; cJSON_IsArray(list) && list->child; index++) {
        cJSON *json = cJSON_DetachItemViaPointer(list, list->child);
        cJSON_AddItemToArray(joined, json);
        Entry entry;
        if (document->is_single_item
                ? entry_open(&entry, parse, document->path, json, "the item")
                : entry_open(&entry, parse, document->path, json, "%s[%zu]", kind.name, index)) {
            kind.read(&entry);
            if (parse->loot) {
                parse->loot->read_mention(&entry);
            }
            entry_close(&entry);
        }
    }
}

static void ensure_default_layout(Parse *parse, cJSON *joined) {
    if (catalog_layout(parse->catalog, slice_of(DEFAULT_LAYOUT)) == NULL) {
        cJSON *layout = cJSON_CreateObject();
        cJSON_AddStringToObject(layout, "key", DEFAULT_LAYOUT);
        cJSON_AddItemToArray(json_member(joined, "layouts"), layout);
        read_layout(&(Entry){.parse = parse, .json = layout, .path = "the built-in layout"});
    }
}

static void warn_of_unworn_items(const Parse *parse) {
    LIST_EACH (i, parse->catalog->items) {
        const Item *item = parse->catalog->items.at[i];
        if (item->equip && strcmp(item->equip, HAND_CONTAINER) != 0 &&
            !map_get(&parse->worn_slots, slice_of(item->equip))) {
            faults_add_warning(parse->faults,
                               "\"%s\" is made for the slot \"%s\", which no layout has", item->key,
                               item->equip);
        }
    }
}

// Each entry has a line to itself, so that a client can read the text as it arrives.
static void print_by_lines(Buffer *out, const cJSON *joined) {
    buffer_printf(out, "{\n");
    for (const cJSON *list = joined->child; list; list = list->next) {
        buffer_printf(out, "\"%s\":[\n", list->string);
        for (const cJSON *entry = list->child; entry; entry = entry->next) {
            json_print(out, entry);
            buffer_printf(out, "%s\n", entry->next ? "," : "");
        }
        buffer_printf(out, "]%s\n", list->next ? "," : "");
    }
    buffer_printf(out, "}\n");
}

static void publish(const Parse *parse, cJSON *joined) {
    Catalog *catalog = parse->catalog;
    cJSON *json = json_member(joined, "items")->child;
    for (size_t i = 0; json; json = json->next, i++) {
        if (!json_member(json, "id")) {
            cJSON_AddNumberToObject(json, "id", catalog->items.at[i]->id);
        }
    }
    print_by_lines(&catalog->published, joined);
    if (catalog->published.size > CATALOG_BYTES_MAX) {
        faults_add_error(parse->faults, "the catalog is over %d bytes", CATALOG_BYTES_MAX);
    }
}

// A catalog without any is published without the list, and so keeps the hash that it had.
static void read_loot_tables(Parse *parse, const Document *documents, size_t count, cJSON *joined) {
    cJSON *list = cJSON_AddArrayToObject(joined, "loot_tables");
    for (size_t i = 0; i < count; i++) {
        read_kind(parse, &documents[i], (EntryKind){"loot_tables", parse->loot->read_table}, list);
    }
    parse->loot->finish(parse);
    if (cJSON_GetArraySize(list) == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(joined, list));
    }
}

static cJSON *read_files(Parse *parse, const CatalogFile *files, size_t count) {
    Document *documents = alloc_zeroed(count, sizeof *documents);
    for (size_t i = 0; i < count; i++) {
        documents[i] = open_document(parse, &files[i]);
    }
    cJSON *joined = cJSON_CreateObject();
    for (size_t kind = 0; kind < ENTRY_KIND_COUNT; kind++) {
        cJSON *list = cJSON_AddArrayToObject(joined, ENTRY_KINDS[kind].name);
        for (size_t i = 0; i < count; i++) {
            read_kind(parse, &documents[i], ENTRY_KINDS[kind], list);
        }
    }
    if (parse->loot) {
        read_loot_tables(parse, documents, count, joined);
    }
    for (size_t i = 0; i < count; i++) {
        cJSON_Delete(documents[i].json);
    }
    free(documents);
    return joined;
}

void parse_free(Parse *parse) {
    map_clear(&parse->first_places, free);
    map_clear(&parse->worn_slots, NULL);
    free(parse->bags.at);
    free(parse->spoiling.at);
}

static Catalog *parse_files(Parse parse, const CatalogFile *files, size_t count) {
    parse.catalog = NEW(Catalog);
    cJSON *joined = read_files(&parse, files, count);
    finish_items(&parse);
    ensure_default_layout(&parse, joined);
    if (parse.is_published) {
        buffer_append(&parse.catalog->published, files->text);
    } else if (parse.faults->errors == 0) {
        warn_of_unworn_items(&parse);
        publish(&parse, joined);
    }
    cJSON_Delete(joined);
    parse_free(&parse);
    if (parse.faults->errors) {
        catalog_destroy(parse.catalog);
        return NULL;
    }
    parse.catalog->hash = digest_short(buffer_slice(&parse.catalog->published));
    return parse.catalog;
}

Catalog *catalog_parse(const CatalogFile *files, size_t count, Faults *faults) {
    return parse_files((Parse){.faults = faults, .loot = &LOOT_READER}, files, count);
}

Catalog *catalog_parse_published(Slice text) {
    Faults faults = {0};
    Parse parse = {.faults = &faults, .is_published = true};
    Catalog *catalog = parse_files(parse, &(CatalogFile){"published", text}, 1);
    buffer_free(&faults.lines);
    return catalog;
}
