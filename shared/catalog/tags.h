// The stat tags of one stack: named counts, ordered by name. A tag beyond the limit is not set.
#ifndef COFFER_TAGS_H
#define COFFER_TAGS_H

#include "base/json.h"
#include "proto/codec.h"

typedef struct {
    char name[TAG_NAME_BYTES_MAX + 1];
    int64_t value;
} Tag;

// All zeros is none.
typedef struct {
    size_t count;
    Tag at[TAGS_MAX];
} Tags;

#define TAG_NAME_RULE "1 to 31 bytes, without spaces or any of {}=,"

bool is_tag_name(Slice name);

// 0 for one that is not there.
int64_t tags_get(const Tags *tags, Slice name);
// A value of 0 removes the tag. Returns false if there is no room for a new one.
bool tags_set(Tags *tags, Slice name, int64_t value);
int tags_compare(const Tags *a, const Tags *b);

void tags_pack(Packer *list, const Tags *tags);
Reason tags_unpack(Packed list, Tags *tags);
// Reads {"wear": 100}.
bool tags_from_json(const cJSON *json, Tags *tags, Problem *problem);

#endif
