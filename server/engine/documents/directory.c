// An entry's key is "directory/", the folded name, a tab, and the name as it is written. Its
// one cell, "listed", has one byte.
#include "documents/directory.h"

#include "base/text.h"
#include "documents/commits.h"
#include "documents/damage.h"
#include "proto/codec.h"

#include <string.h>

#define LISTED_CELL "listed"
#define SEPARATOR '\t' // which no name has, and which sorts before all that one can

// A name can fold to 11 times its size, and a key has at most 255 bytes.
enum { FOLDED_BYTES_MAX = 160 };
_Static_assert(sizeof DIRECTORY_PREFIX + FOLDED_BYTES_MAX + NAME_BYTES_MAX < UINT8_MAX,
               "a key must fit, with a byte to spare for a scan that starts after it");

bool directory_key_prefix(Buffer *out, Slice prefix) {
    buffer_append(out, slice_of(DIRECTORY_PREFIX));
    size_t size_max = out->size + FOLDED_BYTES_MAX;
    text_fold_each(out, prefix);
    if (out->size <= size_max) {
        return true;
    }
    out->size = text_cut(buffer_slice(out), size_max).size;
    return false;
}

void directory_key(Buffer *out, Slice name) {
    directory_key_prefix(out, name);
    buffer_put(out, SEPARATOR, 1);
    buffer_append(out, name);
}

bool directory_name_of_key(Slice key, Slice *name) {
    if (!slice_starts_with(key, DIRECTORY_PREFIX)) {
        return false;
    }
    const uint8_t *separator = memchr(key.data, SEPARATOR, key.size);
    if (separator == NULL) {
        return false;
    }
    *name = slice_from(key, (size_t)(separator - key.data) + 1);
    return is_name(*name);
}

bool directory_name_has_prefix(Slice name, Slice prefix) {
    Buffer folded_name = {0};
    Buffer folded_prefix = {0};
    text_fold_each(&folded_name, name);
    text_fold_each(&folded_prefix, prefix);
    bool has_prefix = slice_starts_with(buffer_slice(&folded_name), buffer_text(&folded_prefix));
    buffer_free(&folded_prefix);
    buffer_free(&folded_name);
    return has_prefix;
}

void directory_put(Patches *patches, Slice name, bool exists) {
    Buffer key = {0};
    directory_key(&key, name);
    if (exists) {
        patches_set(patches, buffer_slice(&key), (Cell){slice_of(LISTED_CELL), slice_of("1")});
    } else {
        patches_erase(patches, buffer_slice(&key));
    }
    buffer_free(&key);
}

void directory_save(Engine *engine, Slice name, bool exists) {
    directory_put(commits_patches(engine), name, exists);
    work_count_cell(&engine->work, name.size);
    if (!exists) {
        Buffer key = {0};
        directory_key(&key, name);
        damage_forget(engine, buffer_slice(&key));
        buffer_free(&key);
    }
}

bool directory_entry_is_sound(Slice key, Slice cells) {
    Slice name;
    if (!directory_name_of_key(key, &name) || cells_find(cells, LISTED_CELL).size != 1) {
        return false;
    }
    Buffer expected = {0};
    directory_key(&expected, name);
    bool is_in_its_place = slice_equal(key, buffer_slice(&expected));
    buffer_free(&expected);
    return is_in_its_place;
}
