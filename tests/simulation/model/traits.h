// The tags and data that simulated stacks can have, and how they are spelt.
#ifndef COFFER_SIM_TRAITS_H
#define COFFER_SIM_TRAITS_H

#include "proto/reasons.h"
#include "proto/sections.h"

// Tags are sorted by name. SHEAF stands for many that come and go together, so that a small stack
// can reach the limit: all the names together are one more than it can have.
enum { CHARGE = 1, WEAR = 8, SHEAF, TAG_NAMES, SHEAF_TAGS = TAGS_MAX + 1 - SHEAF };

extern const char *const TAG_KEYS[SHEAF];

// 0 for a tag that is absent.
typedef struct {
    int32_t of[TAG_NAMES];
} TagValues;

// By name, with the sheaf spelt out. Each name ends with a zero byte.
typedef struct {
    size_t count;
    WireTag at[TAGS_MAX + 1];
} TagList;

int tag_count(const TagValues *tags);
bool tags_are_equal(const TagValues *a, const TagValues *b);
void tags_spell_out(const TagValues *tags, TagList *list);
// A sheaf that is not whole gets a value that no stack of the model has.
TagValues tags_gather(const TagList *list);
TagValues tag_values_of(Packed list);

// Each is one spelling of a JSON value.
enum {
    NO_DATA,
    DATA_EMPTY_TEXT,
    DATA_AXE,
    DATA_AXE_ESCAPED,
    DATA_BOW,
    DATA_LONGEST,
    DATA_LOWER_ID,
    DATA_HIGHER_ID,
    DATA_HIGHER_ID_RESPELT,
    DATA_SPELLINGS,
    DATA_UNKNOWN = DATA_SPELLINGS
};

const char *text_of_data(int data);
// Byte for byte.
int data_spelt(Slice text);
// The same for all spellings of a value, and rising as a sort orders the values.
int value_of_data(int data);
// What a stack gets from the text in a request. Clients send no other sound JSON than the above.
Reason data_given(Slice text, int *data);

#endif
