#include "documents/soundness.h"

#include "documents/names.h"
#include "documents/outlines.h"
#include "documents/owner.h"
#include "documents/world.h"

static bool is_saved_world_sound(Features features, Slice cells) {
    World world = {0};
    bool is_sound = world_read(&world, cells) && world_is_sound(&world, features);
    world_free(&world);
    return is_sound;
}

bool document_is_sound(Features features, Slice key, Slice cells, int64_t format) {
    if (owner_of_key(key, &(OwnerName){0})) {
        return owner_is_saved_soundly(cells);
    }
    if (slice_is(key, WORLD_KEY)) {
        return format < STORED_FORMAT || is_saved_world_sound(features, cells);
    }
    if (slice_starts_with(key, NAMES_PREFIX)) {
        return names_are_sound(cells);
    }
    if (slice_starts_with(key, OUTLINE_PREFIX)) {
        return outline_is_sound(cells);
    }
    FEATURES_EACH (feature, features) {
        for (const DocumentKind *kind = (*feature)->documents; kind && kind->prefix; kind++) {
            if (slice_starts_with(key, kind->prefix)) {
                return kind->is_sound(key, cells);
            }
        }
    }
    return slice_starts_with(key, ASIDE_PREFIX);
}
