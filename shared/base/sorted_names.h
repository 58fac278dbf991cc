// A set of byte strings in bytewise order, for lists that are read a page at a time. It copies
// them. Adding, removing and finding a place take logarithmic time.
#ifndef COFFER_SORTED_NAMES_H
#define COFFER_SORTED_NAMES_H

#include "base/bytes.h"

typedef struct SortedName SortedName;

// All zeros is the empty set.
typedef struct {
    SortedName *head;
    uint64_t added; // ever
} SortedNames;

// The name must be absent for the first, and may be for the second.
void sorted_names_add(SortedNames *names, Slice name);
void sorted_names_remove(SortedNames *names, Slice name);
void sorted_names_clear(SortedNames *names);

// The first that is not below that name, or is above it. These three give NULL at the end.
const SortedName *sorted_names_from(const SortedNames *names, Slice name);
const SortedName *sorted_names_after(const SortedNames *names, Slice name);
const SortedName *sorted_name_next(const SortedName *entry);
Slice sorted_name_text(const SortedName *entry);

#endif
