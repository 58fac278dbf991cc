#include "traits.h"

#include "edition.h"
#include "proto/codec.h"

#include <string.h>

const char *const TAG_KEYS[SHEAF] = {"age",  "charge", "dye",  "edge", "fuel",
                                     "glow", "heat",   "luck", "wear"};

static const char SHEAF_KEYS[SHEAF_TAGS][3] = {
    "za", "zb", "zc", "zd", "ze", "zf", "zg", "zh", "zi", "zj", "zk", "zl",
    "zm", "zn", "zo", "zp", "zq", "zr", "zs", "zt", "zu", "zv", "zw", "zx",
};

// A double cannot tell the two ids apart.
static const char *const DATA_TEXTS[DATA_SPELLINGS + 1] = {
    [NO_DATA] = "",
    [DATA_EMPTY_TEXT] = "\"\"",
    [DATA_AXE] = "\"axe\"",
    [DATA_AXE_ESCAPED] = "\"\\u0061xe\"",
    [DATA_BOW] = "\"b\xc3\xb6w\"",
    [DATA_LOWER_ID] = "{\"id\":9007199254740992,\"speed\":-0.25}",
    [DATA_HIGHER_ID] = "{\"id\":9007199254740993,\"speed\":-0.25}",
    [DATA_HIGHER_ID_RESPELT] = "{ \"speed\": -25.0e-2,\n\"id\": 9007199254740993 }",
    [DATA_UNKNOWN] = "(unknown)",
};

int tag_count(const TagValues *tags) {
    int count = tags->of[SHEAF] ? SHEAF_TAGS : 0;
    for (int tag = 0; tag < SHEAF; tag++) {
        count += tags->of[tag] != 0;
    }
    return count;
}

bool tags_are_equal(const TagValues *a, const TagValues *b) {
    return memcmp(a->of, b->of, sizeof a->of) == 0;
}

void tags_spell_out(const TagValues *tags, TagList *list) {
    list->count = 0;
    for (int tag = 0; tag < SHEAF; tag++) {
        if (tags->of[tag]) {
            list->at[list->count++] = (WireTag){slice_of(TAG_KEYS[tag]), tags->of[tag]};
        }
    }
    for (int i = 0; tags->of[SHEAF] && i < SHEAF_TAGS; i++) {
        list->at[list->count++] = (WireTag){slice_of(SHEAF_KEYS[i]), tags->of[SHEAF]};
    }
}

TagValues tags_gather(const TagList *list) {
    TagValues tags = {{0}};
    int in_sheaf = 0;
    for (const WireTag *tag = list->at; tag < list->at + list->count; tag++) {
        if (tag->name.data[0] != (uint8_t)SHEAF_KEYS[0][0]) {
            tags.of[key_index(TAG_KEYS, SHEAF, tag->name)] = (int32_t)tag->value;
        } else if (in_sheaf == 0 || tag->value == tags.of[SHEAF]) {
            tags.of[SHEAF] = (int32_t)tag->value;
            in_sheaf++;
        }
    }
    if (in_sheaf && in_sheaf != SHEAF_TAGS) {
        tags.of[SHEAF] = -1;
    }
    return tags;
}

TagValues tag_values_of(Packed list) {
    TagList tags;
    tags.count = 0;
    while (tags.count <= TAGS_MAX && wire_unpack(&list, FIELD_TAGS, &tags.at[tags.count])) {
        tags.count++;
    }
    return tags_gather(&tags);
}

const char *text_of_data(int data) {
    static char longest[STACK_DATA_BYTES_MAX + 1]; // too long for a literal
    if (longest[0] == 0) {
        memset(longest, 'z', STACK_DATA_BYTES_MAX);
        longest[0] = longest[STACK_DATA_BYTES_MAX - 1] = '"';
    }
    return data == DATA_LONGEST ? longest : DATA_TEXTS[data];
}

int data_spelt(Slice text) {
    if (text.size == 0) {
        return NO_DATA;
    }
    if (text.size == STACK_DATA_BYTES_MAX) {
        return slice_is(text, text_of_data(DATA_LONGEST)) ? DATA_LONGEST : DATA_UNKNOWN;
    }
    for (int data = NO_DATA + 1; data < DATA_SPELLINGS; data++) {
        if (data != DATA_LONGEST && slice_is(text, DATA_TEXTS[data])) {
            return data;
        }
    }
    return DATA_UNKNOWN;
}

int value_of_data(int data) {
    return data == DATA_AXE_ESCAPED || data == DATA_HIGHER_ID_RESPELT ? data - 1 : data;
}

Reason data_given(Slice text, int *data) {
    while (text.size && text.data[0] == ' ') {
        text = slice_from(text, 1);
    }
    while (text.size && text.data[text.size - 1] == '\n') {
        text.size--;
    }
    *data = slice_is(text, "null") ? NO_DATA : data_spelt(text);
    return *data == DATA_UNKNOWN ? REASON_BAD_DATA : REASON_OK;
}
