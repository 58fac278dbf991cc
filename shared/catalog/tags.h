// The stat tags of one stack: named counts, ordered by name. A tag beyond the limit is not set.
#ifndef COFFER_TAGS_H
#define COFFER_TAGS_H

#include "base/json.h"
#include "proto/codec.h"

typedef struct {
    char name[TAG_NAME_BYTES_MAX + 1];
    int64_t value;
} Tag;

// Borrowed. All zeros is none.
typedef struct {
    size_t count;
    const Tag *at;
} Tags;

// Room to put tags together in. It starts with a count of 0.
typedef struct {
    size_t count;
    Tag at[TAGS_MAX];
} TagSet;

#define TAG_NAME_RULE "1 to 31 bytes, without spaces or any of {}=,"

bool is_tag_name(Slice name);

static inline Tags tags_of(const TagSet *set) {
    return (Tags){set->count, set->at};
}

// 0 for one that is not there.
int64_t tags_get(Tags tags, Slice name);
int tags_compare(Tags a, Tags b);
void tags_pack(Packer *list, Tags tags);

// These three replace what the set holds. The last reads {"wear": 100}, from the named field.
void tags_copy(Tags tags, TagSet *set);
Reason tags_unpack(Packed list, TagSet *set);
bool tags_from_json(const cJSON *json, const char *field, TagSet *set, Problem *problem);
// A value of 0 removes the tag. Returns false if there is no room for a new one.
bool tags_set(TagSet *set, Slice name, int64_t value);

#endif
