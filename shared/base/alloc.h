// Memory and growing arrays. Every size is bounded by a limit, so running out of memory aborts.
#ifndef COFFER_ALLOC_H
#define COFFER_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

void *alloc_zeroed(size_t count, size_t size);
char *alloc_text(const char *text);

// Returns `array`, moved if need be, with room for `needed` elements.
void *alloc_room(void *array, size_t needed, size_t *room, size_t size);

#define NEW(Type) ((Type *)alloc_zeroed(1, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

// A growing array. All zeros is the empty list; `free(list.at)` releases it.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *at;                                                                                  \
        size_t count;                                                                              \
        size_t room;                                                                               \
    }

#define LIST_ADD(list, ...)                                                                        \
    ((list).at = (list).at && (list).count < (list).room                                           \
                     ? (list).at                                                                   \
                     : alloc_room((list).at, (list).count + 1, &(list).room, sizeof *(list).at),   \
     (list).at[(list).count] = (__VA_ARGS__), (list).count++)

// The last element takes its place.
#define LIST_REMOVE_VALUE(list, value)                                                             \
    for (size_t index_ = (list).count; index_-- > 0;) {                                            \
        if ((list).at[index_] == (value)) {                                                        \
            (list).at[index_] = (list).at[--(list).count];                                         \
        }                                                                                          \
    }

#define LIST_EACH(index, list) for (size_t index = 0; (index) < (list).count; (index)++)

#endif
