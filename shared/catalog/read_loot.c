// Reads loot tables, links them to each other, and refuses cycles and tables that cost too much.
#include "catalog/read_loot.h"

#include "base/text.h"
#include "catalog/loot_table.h"

#include <inttypes.h>
#include <string.h>

// A field that names a table, which may come later or in another file.
typedef struct LootMention {
    char *key;
    char *place; // with its file
    const char *field;
    LootEntries *entries; // that hold the entry, if it is one's
    size_t index;
} LootMention;

static char *place_of(const Entry *entry) {
    return alloc_printf("%s: %s", entry->path, entry->place);
}

static void mention(Entry *entry, const char *field, const char *key, LootEntries *entries) {
    LIST_ADD(entry->parse->loot_mentions, (LootMention){alloc_text(key), place_of(entry), field,
                                                        entries, entries ? entries->count : 0});
}

static void read_mention(Entry *entry) {
    const char *key = cJSON_GetStringValue(json_member(entry->json, "loot"));
    if (key) {
        mention(entry, "loot", key, NULL);
    }
}

static bool range_from_json(const cJSON *json, Range *range) {
    bool is_pair = cJSON_IsArray(json) && cJSON_GetArraySize(json) == 2;
    return json_int(is_pair ? json->child : json, 0, COUNT_MAX, &range->least) &&
           json_int(is_pair ? json->child->next : json, range->least, COUNT_MAX, &range->most);
}

static Range read_range(const Entry *entry, const char *name, const cJSON *json) {
    Range range;
    if (json && range_from_json(json, &range)) {
        return range;
    }
    if (json) {
        entry_fault(entry, "\"%s\" must be a whole number from 0 to %d, or [least, most]", name,
                    COUNT_MAX);
    }
    return (Range){1, 1};
}

static void check_tag_range(const Entry *entry, const Item *item, const TagRange *tag) {
    int64_t cap = item_max_tag(item, slice_of(tag->name));
    if (tag->value.most > cap) {
        entry_fault(entry, "the tag \"%s\" can be above its \"max_tags\" of %" PRId64, tag->name,
                    cap);
    }
    if (tag->value.least == 0 && names_have(&item->breaks_at_zero, tag->name)) {
        entry_fault(entry, "the tag \"%s\" can be 0, at which \"%s\" breaks", tag->name, item->key);
    }
}

static void read_tag_ranges(Entry *entry, LootEntry *read) {
    const cJSON *tags = entry_get(entry, "tags");
    if (tags == NULL || read->item == NULL) {
        return;
    }
    if (!cJSON_IsObject(tags) || cJSON_GetArraySize(tags) > TAGS_MAX ||
        json_repeated_member(tags, false)) {
        entry_fault(entry, "\"tags\" must give up to %d different tags, as {\"wear\": [50, 100]}",
                    TAGS_MAX);
        return;
    }
    TagSet all;
    tags_copy(read->item->tags, &all);
    for (const cJSON *member = tags->child; member; member = member->next) {
        Slice name = slice_of(member->string);
        if (!is_tag_name(name)) {
            entry_fault(entry, "a tag's name must be " TAG_NAME_RULE);
            return;
        }
        if (!tags_set(&all, name, 1)) {
            entry_fault(entry, "with the item's own, there are over %d tags", TAGS_MAX);
            return;
        }
        TagRange tag = {.value = read_range(entry, member->string, member)};
        slice_copy_text(name, tag.name, sizeof tag.name);
        check_tag_range(entry, read->item, &tag);
        LIST_ADD(read->tags, tag);
    }
}

static bool has(const Entry *entry, const char *field) {
    return json_member(entry->json, field) != NULL;
}

static void check_fields_agree(const Entry *entry, bool is_always) {
    if (has(entry, "item") && has(entry, "table")) {
        entry_fault(entry, "give \"item\" or \"table\", but not both");
    }
    if (has(entry, "tags") && !has(entry, "item")) {
        entry_fault(entry, "\"tags\" needs an \"item\"");
    }
    if (!has(entry, "item") && !has(entry, "table") && (is_always || has(entry, "count"))) {
        entry_fault(entry, "an entry without \"item\" or \"table\" can have only a \"weight\"");
    }
    if (is_always && has(entry, "weight")) {
        entry_fault(entry, "an entry with \"always\" is never picked, so it has no \"weight\"");
    }
}

static void read_entry(Entry *entry, void *context) {
    LootTable *table = context;
    LootEntry read = {0};
    if (entry_get(entry, "item")) {
        read.item = entry_named_item(entry, "item");
    }
    read.count = read_range(entry, "count", entry_get(entry, "count"));
    read.weight = entry_int(entry, "weight", 1, LOOT_WEIGHT_MAX, 1);
    read_tag_ranges(entry, &read);
    bool is_always = entry_bool(entry, "always", false);
    check_fields_agree(entry, is_always);

    LootEntries *entries = is_always ? &table->always : &table->weighted;
    char *inner = entry_name(entry, "table", NAME_BYTES_MAX);
    if (inner && table->key) {
        mention(entry, "table", inner, entries);
    }
    free(inner);
    int64_t before = entries->count ? entries->at[entries->count - 1].weight_up_to : 0;
    read.weight_up_to = before + read.weight;
    LIST_ADD(*entries, read);
}

static void read_table(Entry *entry) {
    Map *tables = &entry->parse->catalog->loot_tables;
    LootTable *table = NEW(LootTable);
    table->key = entry_key(entry, NAME_BYTES_MAX);
    if (table->key && !entry_claim(entry, "loot table key", table->key)) {
        free(table->key);
        table->key = NULL;
    }
    table->rolls = read_range(entry, "rolls", entry_get(entry, "rolls"));
    entry_each(entry, "entries", LOOT_ENTRIES_MAX, read_entry, table);
    if (cJSON_GetArraySize(json_member(entry->json, "entries")) == 0) {
        entry_fault(entry, "\"entries\" must list at least one");
    } else if (has(entry, "rolls") && table->always.count && table->weighted.count == 0) {
        entry_fault(entry, "\"rolls\" has nothing to pick, since every entry has \"always\"");
    }
    if (table->key == NULL) {
        loot_table_destroy(table);
        return;
    }
    table->place = place_of(entry);
    map_put(tables, slice_of(table->key), table);
    if (map_count(tables) == LOOT_TABLES_MAX + 1) {
        entry_fault(entry, "there may be at most %d loot tables", LOOT_TABLES_MAX);
    }
}

static void report_unknown(const Parse *parse, const LootMention *mention) {
    enum { SUGGESTED_FAULTS_MAX = 50 }; // since a suggestion looks at every table
    Suggestion suggestion = suggestion_for(mention->key);
    if (parse->faults->errors < SUGGESTED_FAULTS_MAX) {
        MAP_EACH (known, parse->catalog->loot_tables) {
            suggestion_offer(&suggestion, ((const LootTable *)map_value(known))->key);
        }
    }
    bool is_close = suggestion_is_close(&suggestion);
    faults_add_error(parse->faults, "%s: \"%s\" names the unknown loot table \"%.100s\"%s%s%s",
                     mention->place, mention->field, mention->key,
                     is_close ? "; did you mean \"" : "", is_close ? suggestion.nearest : "",
                     is_close ? "\"?" : "");
}

static void link_mentions(Parse *parse) {
    LIST_EACH (i, parse->loot_mentions) {
        LootMention *mention = &parse->loot_mentions.at[i];
        LootTable *table = map_get(&parse->catalog->loot_tables, slice_of(mention->key));
        if (table == NULL) {
            report_unknown(parse, mention);
        } else if (mention->entries) {
            mention->entries->at[mention->index].table = table;
        }
        free(mention->key);
        free(mention->place);
    }
    free(parse->loot_mentions.at);
}

// The tables that are being measured, each within the one before it.
typedef LIST(struct Visit {
    LootTable *table;
    size_t next; // of its entries
}) Path;

enum { DEPTH_ON_PATH = -1, DEPTH_AT_FAULT = -2 }; // one that has not been reached has 0

static void report(const Parse *parse, const LootTable *table, const char *cause) {
    faults_add_error(parse->faults, "%s: %s", table->place, cause);
}

static void report_cycle(const Parse *parse, const Path *path, const LootTable *again) {
    size_t first = path->count - 1;
    while (path->at[first].table != again) {
        first--;
    }
    Buffer cause = {0};
    buffer_printf(&cause, "loot tables form a cycle: ");
    for (size_t i = first; i < path->count; i++) {
        buffer_printf(&cause, "%s -> ", path->at[i].table->key);
    }
    buffer_printf(&cause, "%s", again->key);
    report(parse, again, buffer_text(&cause));
    buffer_free(&cause);
}

static bool check_limits(const Parse *parse, const LootTable *table) {
    const struct {
        const char *things;
        double worst;
        int most;
    } limits[] = {
        {"tables within each other", table->depth, LOOT_DEPTH_MAX},
        {"steps", table->worst.steps, LOOT_ROLL_STEPS_MAX},
        {"units", table->worst.units, COUNT_MAX},
        {"different items", loot_table_most_items(table, 1), LOOT_ITEMS_MAX},
        {"stacks", loot_table_most_stacks(table, 1), LOOT_ROLL_STACKS_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].worst > limits[i].most) {
            char *cause = alloc_printf("one roll can come to %.0f %s, and the most is %d",
                                       limits[i].worst, limits[i].things, limits[i].most);
            report(parse, table, cause);
            free(cause);
            return false;
        }
    }
    return true;
}

// Measures the tables within it first. It stops at a fault, which those on the path then share. The
// path is a list, since a chain of tables may be longer than the call stack allows.
static void measure_from(const Parse *parse, LootTable *first) {
    Path path = {0};
    first->depth = DEPTH_ON_PATH;
    LIST_ADD(path, (struct Visit){first});
    while (path.count) {
        LootTable *table = path.at[path.count - 1].table;
        size_t next = path.at[path.count - 1].next++;
        if (next == table->always.count + table->weighted.count) {
            loot_table_measure(table);
            if (!check_limits(parse, table)) {
                break;
            }
            path.count--;
            continue;
        }
        LootTable *inner = next < table->always.count
                               ? table->always.at[next].table
                               : table->weighted.at[next - table->always.count].table;
        if (inner && inner->depth == DEPTH_ON_PATH) {
            report_cycle(parse, &path, inner);
        }
        if (inner && inner->depth < 0) {
            break;
        }
        if (inner && inner->depth == 0) {
            inner->depth = DEPTH_ON_PATH;
            LIST_ADD(path, (struct Visit){inner});
        }
    }
    LIST_EACH (i, path) {
        path.at[i].table->depth = DEPTH_AT_FAULT;
    }
    free(path.at);
}

static void finish(Parse *parse) {
    link_mentions(parse);
    MAP_EACH (entry, parse->catalog->loot_tables) {
        LootTable *table = map_value(entry);
        if (table->depth == 0) {
            measure_from(parse, table);
        }
    }
}

const LootReader LOOT_READER = {read_table, read_mention, finish};
