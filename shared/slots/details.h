// What tells two units of one item apart: their tags, their data and the name that they are bound
// to.
#ifndef COFFER_DETAILS_H
#define COFFER_DETAILS_H

#include "catalog/catalog.h"

// JSON text, as the game gave it. It never changes, so stacks share it by counting references. NULL
// is no data, and every call accepts that.
typedef struct Data Data;

// From a text that has been checked before. NULL for an empty one.
Data *data_create(Slice text);
// Checks what the game gives, and keeps it without the white space around it. `null` is no data.
Reason data_accept(Slice given, Data **data, Problem *problem);
const Data *data_retain(const Data *data);
void data_release(const Data *data);
// A NUL follows it.
Slice data_text(const Data *data);
// Bytes that are equal just for equal values. They are worked out when first needed.
Slice data_value(const Data *data);

// All borrowed. All zeros is a plain, free unit.
typedef struct {
    Tags tags;
    const Data *data;
    Slice bound_to;
} Details;

bool details_are_plain(Details details); // it may still be bound
// What counts towards an inventory's limit: the data, and the names of the tags.
int64_t details_data_bytes(Details details);
// By tags, then data as a value, then binding.
int details_compare(Details a, Details b);
// Byte for byte.
bool details_are_equal(Details a, Details b);
// Appends bytes that are equal just if details_compare gives 0, for a map's key.
void details_put_key(Buffer *out, Details details);

// Whether units of the item are new or worn, and no more than that.
bool details_are_ordinary(const Item *item, Details details);
// Whether all that has changed is that tags which the item starts with, or breaks by, have fallen.
bool details_show_only_wear(const Item *item, Details before, Details after);

#endif
