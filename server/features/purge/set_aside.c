// What a repair has set aside cannot be read, so it goes if an erased name is anywhere in its
// bytes.
#include "documents/commits.h"
#include "documents/soundness.h"
#include "purge/cleaner.h"

static bool contains_erased_name(const Erasures *erasures, Slice bytes) {
    for (size_t start = 0; start < bytes.size; start++) {
        for (size_t size = 1; size <= MIN_OF(bytes.size - start, NAME_BYTES_MAX); size++) {
            if (erasures_find(erasures, (Slice){bytes.data + start, size},
                              (Written){BY_GENERATION, 0})) {
                return true;
            }
        }
    }
    return false;
}

static bool has_erased_name(const Cleaning *cleaning, Slice key, Slice cells) {
    return contains_erased_name(cleaning->erasures, slice_from(key, strlen(ASIDE_PREFIX))) ||
           contains_erased_name(cleaning->erasures, cells);
}

static Reason erase_document(const Cleaning *cleaning, Slice key) {
    commits_erase(cleaning->engine, key);
    return REASON_OK;
}

const Cleaner SET_ASIDE_CLEANER = {
    .prefix = ASIDE_PREFIX,
    .scanned_at_once = 4,
    .cleaned_at_once = 4,
    .has_erased_name = has_erased_name,
    .clean = erase_document,
};
