#include "history/balances.h"

#include "documents/owner.h"

void balance_key(Buffer *out, OwnerName owner) {
    buffer_append(out, slice_of(BALANCE_PREFIX));
    owner_key(out, owner);
}

bool balance_is_sound(Slice key, Slice cells) {
    if (!slice_strip(&key, BALANCE_PREFIX) || !owner_of_key(key, &(OwnerName){0})) {
        return false;
    }
    Reader reader = reader_of(cells);
    for (Cell cell; cell_next(&reader, &cell);) {
        if (!is_name(cell.name) || cell.value.size != 8) {
            return false;
        }
    }
    return !reader.failed;
}

void balance_add_saved(const Map *units, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        uint64_t *count = map_get(units, cell.name);
        if (count) {
            *count += reader_int(&(Reader){.rest = cell.value}, 8);
        }
    }
}

void balance_put(Patches *patches, Slice key, const Map *units) {
    MAP_EACH (entry, *units) {
        uint64_t count = *(const uint64_t *)map_value(entry);
        uint8_t value[8];
        bytes_set(value, count, sizeof value);
        patches_set(patches, key, (Cell){map_key(entry), {value, count ? sizeof value : 0}});
    }
}

void balance_destroy(void *units) {
    map_clear(units, free);
    free(units);
}
