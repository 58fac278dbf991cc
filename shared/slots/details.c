#include "slots/details.h"

#include "base/json_value.h"
#include "base/text.h"

struct Data {
    size_t references;
    size_t size;
    Buffer value; // empty until it is needed
    uint8_t text[];
};

Data *data_create(Slice text) {
    REQUIRE(text.size <= STACK_DATA_BYTES_MAX);
    if (text.size == 0) {
        return NULL;
    }
    Data *data = alloc_zeroed(1, sizeof *data + text.size + 1);
    data->references = 1;
    data->size = text.size;
    memcpy(data->text, text.data, text.size);
    return data;
}

Reason data_accept(Slice given, Data **data, Problem *problem) {
    *data = NULL;
    if (given.size == 0) {
        return REASON_OK;
    }
    slice_strip(&given, "\xEF\xBB\xBF"); // a byte order mark, if it came from a file
    given = text_trim(given);
    if (given.size > STACK_DATA_BYTES_MAX) {
        fail(problem, "data must have at most %d bytes", STACK_DATA_BYTES_MAX);
        return REASON_OUT_OF_RANGE;
    }
    Buffer value = {0};
    bool is_sound = json_put_canonical(&value, given, problem);
    buffer_free(&value); // few stacks are ever compared, and it would double their memory
    if (!is_sound) {
        fail(problem, "data, line %s", problem->text);
        return REASON_BAD_DATA;
    }
    *data = slice_is(given, "null") ? NULL : data_create(given);
    return REASON_OK;
}

const Data *data_retain(const Data *data) {
    if (data) {
        ((Data *)data)->references++;
    }
    return data;
}

void data_release(const Data *data) {
    Data *own = (Data *)data;
    if (own && --own->references == 0) {
        buffer_free(&own->value);
        free(own);
    }
}

Slice data_text(const Data *data) {
    return data ? (Slice){data->text, data->size} : (Slice){0};
}

Slice data_value(const Data *data) {
    if (data == NULL) {
        return (Slice){0};
    }
    Buffer *value = &((Data *)data)->value;
    // Only damage, or a server that is not Coffer, can give a text that is no JSON.
    if (value->size == 0 && !json_put_canonical(value, data_text(data), &(Problem){0})) {
        buffer_append(value, data_text(data));
    }
    return buffer_slice(value);
}

static bool data_has_same_text(const Data *a, const Data *b) {
    return a == b || slice_equal(data_text(a), data_text(b));
}

static int data_compare(const Data *a, const Data *b) {
    if (a == NULL || b == NULL) {
        return (a != NULL) - (b != NULL);
    }
    return data_has_same_text(a, b) ? 0 : slice_compare(data_value(a), data_value(b));
}

bool details_are_plain(Details details) {
    return details.tags.count == 0 && details.data == NULL;
}

int64_t details_data_bytes(Details details) {
    size_t bytes = data_text(details.data).size;
    for (size_t i = 0; i < details.tags.count; i++) {
        bytes += strlen(details.tags.at[i].name);
    }
    return (int64_t)bytes;
}

int details_compare(Details a, Details b) {
    int order = tags_compare(a.tags, b.tags);
    if (order == 0) {
        order = data_compare(a.data, b.data);
    }
    return order ? order : slice_compare(a.bound_to, b.bound_to);
}

bool details_are_equal(Details a, Details b) {
    return tags_compare(a.tags, b.tags) == 0 && data_has_same_text(a.data, b.data) &&
           slice_equal(a.bound_to, b.bound_to);
}

void details_put_key(Buffer *out, Details details) {
    buffer_put(out, details.tags.count, 1);
    for (size_t i = 0; i < details.tags.count; i++) {
        buffer_put_sized(out, slice_of(details.tags.at[i].name), 1);
        buffer_put(out, (uint64_t)details.tags.at[i].value, 4);
    }
    buffer_put_sized(out, details.bound_to, 1);
    buffer_append(out, data_value(details.data));
}

// The most of that tag which says nothing about a unit but how worn it is; 0 if any says more.
static int64_t ordinary_most(const Item *item, const char *tag) {
    int64_t starting = tags_get(item->tags, slice_of(tag));
    return starting == 0 && names_have(&item->breaks_at_zero, tag) ? COUNT_MAX : starting;
}

bool details_are_ordinary(const Item *item, Details details) {
    for (size_t i = 0; i < details.tags.count; i++) {
        if (details.tags.at[i].value > ordinary_most(item, details.tags.at[i].name)) {
            return false;
        }
    }
    return details.data == NULL;
}

bool details_show_only_wear(const Item *item, Details before, Details after) {
    for (size_t i = 0; i < after.tags.count; i++) {
        if (after.tags.at[i].value > tags_get(before.tags, slice_of(after.tags.at[i].name))) {
            return false;
        }
    }
    for (size_t i = 0; i < before.tags.count; i++) {
        const Tag *tag = &before.tags.at[i];
        if (tags_get(after.tags, slice_of(tag->name)) != tag->value &&
            ordinary_most(item, tag->name) == 0) {
            return false;
        }
    }
    return data_compare(before.data, after.data) == 0 &&
           slice_equal(before.bound_to, after.bound_to);
}
