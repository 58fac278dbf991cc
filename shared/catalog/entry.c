#include "catalog/entry.h"

#include "base/text.h"
#include "proto/wire_limits.h"

#include <inttypes.h>
#include <string.h>

enum {
    PROSE_BYTES_MAX = 4096,
    GRID_SIDE_MAX = 64,
    WEIGHT_MAX = 1000000,
};

// To prose "" is a text like any other, and `data` may be any JSON.
static bool is_unset(const cJSON *member) {
    static const char *const PROSE[] = {"description", "icon", "use_text"};
    for (size_t i = 0; i < COUNT_OF(PROSE); i++) {
        if (strcmp(member->string, PROSE[i]) == 0) {
            return cJSON_IsNull(member);
        }
    }
    return json_is_unset(member) && strcmp(member->string, "data") != 0;
}

static void drop_unset_members(cJSON *object) {
    for (cJSON *member = object->child, *next = NULL; member; member = next) {
        next = member->next;
        if (is_unset(member)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
        }
    }
}

bool entry_open(Entry *entry, Parse *parse, const char *path, cJSON *json, const char *place, ...) {
    *entry = (Entry){.parse = parse, .json = json, .path = path};
    va_list arguments;
    va_start(arguments, place);
    vsnprintf(entry->place, sizeof entry->place, place, arguments);
    va_end(arguments);
    if (!cJSON_IsObject(json)) {
        entry_fault(entry, "must be an object, {...}");
        return false;
    }
    const char *repeated = parse->is_published ? NULL : json_repeated_member(json, false);
    snprintf(entry->repeated, sizeof entry->repeated, "%s", repeated ? repeated : "");
    drop_unset_members(json);
    return true;
}

static void report_if_unknown(const Entry *entry, const char *member) {
    Suggestion suggestion = suggestion_for(member);
    for (size_t i = 0; i < entry->asked_count; i++) {
        if (strcmp(member, entry->asked[i]) == 0) {
            return;
        }
    }
    for (size_t i = 0; i < entry->asked_count; i++) {
        suggestion_offer(&suggestion, entry->asked[i]);
    }
    entry_fault(entry,
                suggestion_is_close(&suggestion)
                    ? "unknown field \"%.100s\"; did you mean \"%s\"?"
                    : "unknown field \"%.100s\"; the nearest known one is \"%s\"",
                member, suggestion.nearest);
}

void entry_close(Entry *entry) {
    if (entry->parse->is_published) {
        return;
    }
    if (*entry->repeated) {
        entry_fault(entry, "\"%s\" is given twice", entry->repeated);
    }
    for (const cJSON *member = entry->json->child; member; member = member->next) {
        report_if_unknown(entry, member->string);
    }
}

bool entry_open_field(Entry *parent, const char *field, Entry *entry) {
    cJSON *json = entry_get(parent, field);
    return json &&
           entry_open(entry, parent->parse, parent->path, json, "%s %s", parent->place, field);
}

void entry_each(Entry *parent, const char *field, size_t most, void (*read)(Entry *, void *),
                void *context) {
    const cJSON *list = entry_array(parent, field);
    if (list && (size_t)cJSON_GetArraySize(list) > most) {
        entry_fault(parent, "\"%s\" may list at most %zu", field, most);
        return;
    }
    size_t index = 0;
    for (cJSON *json = list ? list->child : NULL; json; json = json->next, index++) {
        Entry entry;
        if (entry_open(&entry, parent->parse, parent->path, json, "%s %s[%zu]", parent->place,
                       field, index)) {
            read(&entry, context);
            entry_close(&entry);
        }
    }
}

void entry_fault(const Entry *entry, const char *format, ...) {
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    faults_add_error(entry->parse->faults, "%s: %s: %s", entry->path, entry->place,
                     buffer_text(&cause));
    buffer_free(&cause);
}

cJSON *entry_get(Entry *entry, const char *field) {
    REQUIRE(entry->asked_count < COUNT_OF(entry->asked));
    entry->asked[entry->asked_count++] = field;
    return json_member(entry->json, field);
}

cJSON *entry_array(Entry *entry, const char *field) {
    cJSON *value = entry_get(entry, field);
    if (value && !cJSON_IsArray(value)) {
        entry_fault(entry, "\"%s\" must be a list, [...]", field);
        return NULL;
    }
    return value;
}

bool entry_bool(Entry *entry, const char *field, bool absent) {
    const cJSON *value = entry_get(entry, field);
    if (value && !cJSON_IsBool(value)) {
        entry_fault(entry, "\"%s\" must be true or false", field);
    }
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : absent;
}

int64_t entry_int(Entry *entry, const char *field, int64_t least, int64_t most, int64_t absent) {
    const cJSON *value = entry_get(entry, field);
    int64_t number = absent;
    if (value && !json_int(value, least, most, &number)) {
        entry_fault(entry, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, field,
                    least, most);
        return absent;
    }
    return number;
}

int64_t entry_weight(Entry *entry, const char *field) {
    const cJSON *value = entry_get(entry, field);
    bool valid =
        cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble <= WEIGHT_MAX;
    if (value && !valid) {
        entry_fault(entry, "\"%s\" must be a number from 0 to %d", field, WEIGHT_MAX);
    }
    return valid ? ((int64_t)(value->valuedouble * WEIGHT_UNITS * 2) + 1) / 2 : 0;
}

void entry_size(Entry *entry, const char *field, uint32_t size[2]) {
    const cJSON *value = entry_get(entry, field);
    int64_t width = 0;
    int64_t height = 0;
    if (cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 &&
        json_int(value->child, 1, GRID_SIDE_MAX, &width) &&
        json_int(value->child->next, 1, GRID_SIDE_MAX, &height)) {
        size[0] = (uint32_t)width;
        size[1] = (uint32_t)height;
    } else if (value) {
        entry_fault(entry, "\"%s\" must be [width, height], each from 1 to %d", field,
                    GRID_SIDE_MAX);
    }
}

char *entry_name(Entry *entry, const char *field, size_t bytes_max) {
    const cJSON *value = entry_get(entry, field);
    Slice text = slice_of(cJSON_GetStringValue(value));
    if (text.size > 0 && text.size <= bytes_max && text_is_printable(text)) {
        return slice_alloc_text(text);
    }
    if (value) {
        entry_fault(entry, "\"%s\" must be text of 1 to %zu bytes without control characters",
                    field, bytes_max);
    }
    return NULL;
}

char *entry_prose(Entry *entry, const char *field) {
    const cJSON *value = entry_get(entry, field);
    if (cJSON_IsString(value) && strlen(value->valuestring) <= PROSE_BYTES_MAX) {
        return alloc_text(value->valuestring);
    }
    if (value) {
        entry_fault(entry, "\"%s\" must be text of at most %d bytes", field, PROSE_BYTES_MAX);
    }
    return NULL;
}

char *entry_key(Entry *entry, size_t bytes_max) {
    char *key = entry_name(entry, "key", bytes_max);
    if (key) {
        size_t used = strlen(entry->place);
        snprintf(entry->place + used, sizeof entry->place - used, " \"%s\"", key);
    } else if (!json_member(entry->json, "key")) {
        entry_fault(entry, "\"key\" is missing");
    }
    return key;
}

bool entry_claim(Entry *entry, const char *kind, const char *value) {
    Buffer claim = {0};
    buffer_printf(&claim, "%s %s", kind, value);
    const char *first = map_get(&entry->parse->first_places, buffer_slice(&claim));
    if (first) {
        entry_fault(entry, "the %s is used twice; first by %s", buffer_text(&claim), first);
    } else {
        Buffer place = {0};
        buffer_printf(&place, "%s in %s", entry->place, entry->path);
        map_put(&entry->parse->first_places, buffer_slice(&claim), buffer_text(&place));
    }
    buffer_free(&claim);
    return first == NULL;
}

void entry_names(Entry *entry, const char *field, size_t most, size_t bytes_max, Names *names) {
    const cJSON *list = entry_array(entry, field);
    if (list && (size_t)cJSON_GetArraySize(list) > most) {
        entry_fault(entry, "\"%s\" may list at most %zu", field, most);
        return;
    }
    for (const cJSON *json = list ? list->child : NULL; json; json = json->next) {
        Slice name = slice_of(cJSON_GetStringValue(json));
        if (!is_name(name) || name.size > bytes_max) {
            entry_fault(entry,
                        "\"%s\" must list texts of 1 to %zu bytes without control characters",
                        field, bytes_max);
        } else if (names_have(names, json->valuestring)) {
            entry_fault(entry, "\"%s\" lists \"%s\" twice", field, json->valuestring);
        } else {
            LIST_ADD(*names, slice_alloc_text(name));
        }
    }
}
