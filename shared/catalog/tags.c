#include "catalog/tags.h"

#include <string.h>

bool is_tag_name(Slice name) {
    bool is_sound = is_name(name) && name.size <= TAG_NAME_BYTES_MAX;
    for (size_t i = 0; is_sound && i < name.size; i++) {
        is_sound = strchr(" {}=,", name.data[i]) == NULL;
    }
    return is_sound;
}

int64_t tags_get(Tags tags, Slice name) {
    for (size_t i = 0; i < tags.count; i++) {
        if (slice_is(name, tags.at[i].name)) {
            return tags.at[i].value;
        }
    }
    return 0;
}

bool tags_set(TagSet *set, Slice name, int64_t value) {
    Tag *tag = set->at;
    Tag *end = set->at + set->count;
    while (tag < end && slice_compare(slice_of(tag->name), name) < 0) {
        tag++;
    }
    if (tag < end && slice_is(name, tag->name)) {
        memmove(tag, tag + 1, (size_t)(--end - tag) * sizeof *tag);
        set->count--;
    }
    if (value == 0 || set->count == TAGS_MAX) {
        return value == 0;
    }
    memmove(tag + 1, tag, (size_t)(end - tag) * sizeof *tag);
    set->count++;
    slice_copy_text(name, tag->name, sizeof tag->name);
    tag->value = value;
    return true;
}

int tags_compare(Tags a, Tags b) {
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        int order = strcmp(a.at[i].name, b.at[i].name);
        if (order) {
            return order;
        }
        if (a.at[i].value != b.at[i].value) {
            return a.at[i].value < b.at[i].value ? -1 : 1;
        }
    }
    return (a.count > b.count) - (a.count < b.count);
}

void tags_pack(Packer *list, Tags tags) {
    for (size_t i = 0; i < tags.count; i++) {
        wire_pack(list, FIELD_TAGS, &(WireTag){slice_of(tags.at[i].name), tags.at[i].value});
    }
}

void tags_copy(Tags tags, TagSet *set) {
    REQUIRE(tags.count <= TAGS_MAX);
    for (set->count = 0; set->count < tags.count; set->count++) {
        set->at[set->count] = tags.at[set->count];
    }
}

Reason tags_unpack(Packed list, TagSet *set) {
    set->count = 0;
    for (WireTag tag; wire_unpack(&list, FIELD_TAGS, &tag);) {
        if (!is_tag_name(tag.name)) {
            return REASON_BAD_NAME;
        }
        if (tags_get(tags_of(set), tag.name) || !tags_set(set, tag.name, tag.value)) {
            return REASON_MALFORMED;
        }
    }
    return REASON_OK;
}

bool tags_from_json(const cJSON *json, const char *field, TagSet *set, Problem *problem) {
    set->count = 0;
    if (!cJSON_IsObject(json)) {
        return fail(problem, "\"%s\" must give counts, such as {\"wear\": 100}", field);
    }
    for (const cJSON *member = json->child; member; member = member->next) {
        Slice name = slice_of(member->string);
        int64_t value = 0;
        if (!is_tag_name(name)) {
            return fail(problem, "a tag's name must be " TAG_NAME_RULE);
        }
        if (!json_int(member, 1, COUNT_MAX, &value)) {
            return fail(problem, "the tag \"%s\" must be a whole number from 1 to %d",
                        member->string, COUNT_MAX);
        }
        if (tags_get(tags_of(set), name)) {
            return fail(problem, "the tag \"%s\" is given twice", member->string);
        }
        if (!tags_set(set, name, value)) {
            return fail(problem, "a stack has at most %d tags", TAGS_MAX);
        }
    }
    return true;
}
