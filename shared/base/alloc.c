#include "base/alloc.h"

#include "base/require.h"

#include <stdint.h>
#include <string.h>

void *alloc_zeroed(size_t count, size_t size) {
    void *memory = calloc(MAX_OF(count, 1), size);
    REQUIRE(memory != NULL);
    return memory;
}

char *alloc_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(alloc_zeroed(size, 1), text, size);
}

void *alloc_room(void *array, size_t needed, size_t *room, size_t size) {
    if (array != NULL && needed <= *room) {
        return array;
    }
    REQUIRE(needed < SIZE_MAX / 2 / size);
    *room = MAX_OF(MAX_OF(needed, 2), *room * 2);
    void *grown = realloc(array, *room * size);
    REQUIRE(grown != NULL);
    return grown;
}
