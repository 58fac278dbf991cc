// Reads the fields that name items and kinds, and suggests what a misspelt one may mean.
#include "catalog/entry.h"

#include "base/text.h"

// A suggestion looks at every item, so a catalog that is wrong throughout gets only a few.
enum { SUGGESTED_FAULTS_MAX = 50 };

static void report_unknown(const Entry *entry, const char *field, const char *name, bool is_kind) {
    const Parse *parse = entry->parse;
    Suggestion suggestion = suggestion_for(name);
    if (parse->faults->errors < SUGGESTED_FAULTS_MAX) {
        const Map *names = is_kind ? &parse->catalog->kinds : &parse->catalog->items_by_key;
        MAP_EACH (known, *names) {
            suggestion_offer(&suggestion,
                             is_kind ? map_value(known) : ((const Item *)map_value(known))->key);
        }
    }
    const char *what = is_kind ? "type or slot tag" : "item";
    if (suggestion_is_close(&suggestion)) {
        entry_fault(entry, "\"%s\" names the unknown %s \"%.100s\"; did you mean \"%s\"?", field,
                    what, name, suggestion.nearest);
    } else {
        entry_fault(entry, "\"%s\" names the unknown %s \"%.100s\"", field, what, name);
    }
}

static const Item *entry_item(const Entry *entry, const char *field, const char *key) {
    const Item *item = catalog_item(entry->parse->catalog, slice_of(key));
    if (item == NULL) {
        report_unknown(entry, field, key, false);
    }
    return item;
}

const Item *entry_named_item(Entry *entry, const char *field) {
    char *key = entry_name(entry, field, NAME_BYTES_MAX);
    const Item *item = key ? entry_item(entry, field, key) : NULL;
    if (!json_member(entry->json, field)) {
        entry_fault(entry, "\"%s\" is missing", field);
    }
    free(key);
    return item;
}

// Returns the catalog's own text of it, or NULL after a fault.
static const char *check_kind(const Entry *entry, const char *field, const char *kind) {
    const char *known = map_get(&entry->parse->catalog->kinds, slice_of(kind));
    if (known == NULL) {
        report_unknown(entry, field, kind, true);
    }
    return known;
}

void entry_kinds(Entry *entry, const char *field, Names *kinds) {
    entry_names(entry, field, WORDS_MAX, NAME_BYTES_MAX, kinds);
    LIST_EACH (i, *kinds) {
        check_kind(entry, field, kinds->at[i]);
    }
}

static const cJSON *first_member(const Entry *entry, const char *field, const cJSON *object) {
    const char *repeated = json_repeated_member(object, false);
    if (repeated) {
        entry_fault(entry, "\"%s\" gives \"%.100s\" twice", field, repeated);
    }
    return object->child;
}

// The first member of {"name": count, ...}, or NULL.
static const cJSON *open_counts(Entry *entry, const char *field, bool required, int most) {
    const cJSON *object = entry_get(entry, field);
    if (object == NULL && !required) {
        return NULL;
    }
    if (object == NULL || !cJSON_IsObject(object) || (required && object->child == NULL) ||
        cJSON_GetArraySize(object) > most) {
        entry_fault(entry, "\"%s\" must give counts of %d to %d items, such as {\"wood\": 2}",
                    field, required, most);
        return NULL;
    }
    return first_member(entry, field, object);
}

// 0 after a fault.
static int64_t read_count(const Entry *entry, const char *field, const cJSON *member) {
    int64_t count = 0;
    if (json_int(member, 1, COUNT_MAX, &count)) {
        return count;
    }
    entry_fault(entry, "in \"%s\", the count of \"%.100s\" must be a whole number from 1 to %d",
                field, member->string, COUNT_MAX);
    return 0;
}

void entry_amounts(Entry *entry, const char *field, bool required, Amounts *amounts) {
    for (const cJSON *member = open_counts(entry, field, required, AMOUNTS_MAX); member;
         member = member->next) {
        const Item *item = entry_item(entry, field, member->string);
        int64_t count = read_count(entry, field, member);
        if (item && count) {
            LIST_ADD(*amounts, (Amount){item, count});
        }
    }
}

void entry_kind_amounts(Entry *entry, const char *field, KindAmounts *amounts) {
    const cJSON *object = entry_get(entry, field);
    if (object == NULL) {
        return;
    }
    if (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > AMOUNTS_MAX) {
        entry_fault(entry, "\"%s\" must give counts of up to %d kinds, such as {\"plank\": 8}",
                    field, AMOUNTS_MAX);
        return;
    }
    for (const cJSON *member = first_member(entry, field, object); member; member = member->next) {
        const char *kind = check_kind(entry, field, member->string);
        int64_t count = read_count(entry, field, member);
        if (kind && count) {
            LIST_ADD(*amounts, (KindAmount){kind, count});
        }
    }
}

void entry_caps(Entry *entry, ContainerPlan *plan) {
    for (int is_kind = 0; is_kind <= 1; is_kind++) {
        const char *field = is_kind ? "max_kinds" : "max_items";
        for (const cJSON *member =
                 open_counts(entry, field, false, is_kind ? WORDS_MAX : AMOUNTS_MAX);
             member; member = member->next) {
            if (is_kind) {
                check_kind(entry, field, member->string);
            } else {
                entry_item(entry, field, member->string);
            }
            int64_t most = read_count(entry, field, member);
            LIST_ADD(plan->caps, (Cap){alloc_text(member->string), is_kind, most});
        }
    }
}
