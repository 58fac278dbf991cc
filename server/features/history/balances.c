#include "history/balances.h"

#include "documents/owner.h"

#define ERASED_PARTY_PREFIX "erased/"

void balance_key(Buffer *out, OwnerName owner) {
    buffer_append(out, slice_of(BALANCE_PREFIX));
    if (owner.kind == OWNER_ERASED) {
        buffer_printf(out, ERASED_PARTY_PREFIX "%.*s", SLICE_ARGS(owner.name));
    } else {
        owner_key(out, owner);
    }
}

bool balance_owner_of_key(Slice key, OwnerName *owner) {
    if (!slice_strip(&key, BALANCE_PREFIX)) {
        return false;
    }
    if (slice_strip(&key, ERASED_PARTY_PREFIX)) {
        *owner = (OwnerName){OWNER_ERASED, key};
        return is_name(key);
    }
    return owner_of_key(key, owner);
}

bool balance_is_sound(Slice key, Slice cells) {
    if (!balance_owner_of_key(key, &(OwnerName){0})) {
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

void balance_add_all_saved(Map *units, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        *map_counter(units, cell.name) += reader_int(&(Reader){.rest = cell.value}, 8);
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
