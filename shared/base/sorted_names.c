// A skip list.
#include "base/sorted_names.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/map.h"

#include <string.h>

enum { LEVELS = 12 };

struct SortedName {
    Slice text; // which follows the links in memory
    SortedName *next[];
};

static SortedName *create_entry(Slice text, size_t levels) {
    size_t size = sizeof(SortedName) + levels * sizeof(SortedName *);
    uint8_t *bytes = alloc_zeroed(1, size + text.size);
    if (text.size) {
        memcpy(bytes + size, text.data, text.size);
    }
    SortedName *entry = (SortedName *)bytes;
    entry->text = (Slice){bytes + size, text.size};
    return entry;
}

// One in four entries reaches the next level. The names have no say, so they cannot unbalance it.
static size_t choose_levels(SortedNames *names) {
    names->added++;
    size_t levels = 1;
    for (uint64_t bits = slice_hash(MAP_KEY(names->added)); levels < LEVELS && bits % 4 == 0;
         bits /= 4) {
        levels++;
    }
    return levels;
}

// Finds, on each level, the last entry below the name.
static void find_before(SortedName *head, Slice name, SortedName *before[LEVELS]) {
    SortedName *entry = head;
    for (size_t level = LEVELS; level-- > 0;) {
        while (entry->next[level] && slice_compare(entry->next[level]->text, name) < 0) {
            entry = entry->next[level];
        }
        before[level] = entry;
    }
}

void sorted_names_add(SortedNames *names, Slice name) {
    if (names->head == NULL) {
        names->head = create_entry((Slice){0}, LEVELS);
    }
    SortedName *before[LEVELS];
    find_before(names->head, name, before);
    REQUIRE(!before[0]->next[0] || !slice_equal(before[0]->next[0]->text, name));
    size_t levels = choose_levels(names);
    SortedName *entry = create_entry(name, levels);
    for (size_t level = 0; level < levels; level++) {
        entry->next[level] = before[level]->next[level];
        before[level]->next[level] = entry;
    }
}

void sorted_names_remove(SortedNames *names, Slice name) {
    if (names->head == NULL) {
        return;
    }
    SortedName *before[LEVELS];
    find_before(names->head, name, before);
    SortedName *entry = before[0]->next[0];
    if (entry == NULL || !slice_equal(entry->text, name)) {
        return;
    }
    for (size_t level = 0; level < LEVELS && before[level]->next[level] == entry; level++) {
        before[level]->next[level] = entry->next[level];
    }
    free(entry);
}

void sorted_names_clear(SortedNames *names) {
    while (names->head) {
        SortedName *next = names->head->next[0];
        free(names->head);
        names->head = next;
    }
}

const SortedName *sorted_names_from(const SortedNames *names, Slice name) {
    if (names->head == NULL) {
        return NULL;
    }
    SortedName *before[LEVELS];
    find_before(names->head, name, before);
    return before[0]->next[0];
}

const SortedName *sorted_names_after(const SortedNames *names, Slice name) {
    const SortedName *entry = sorted_names_from(names, name);
    return entry && slice_equal(entry->text, name) ? entry->next[0] : entry;
}

const SortedName *sorted_name_next(const SortedName *entry) {
    return entry->next[0];
}

Slice sorted_name_text(const SortedName *entry) {
    return entry->text;
}
