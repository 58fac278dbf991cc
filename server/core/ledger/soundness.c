#include "soundness.h"

#include "events.h"
#include "keys.h"
#include "names.h"
#include "pages.h"
#include "state.h"

static bool world_is_sound(Slice cells) {
    World world = {0};
    bool is_sound = world_read(&world, cells);
    world_free(&world);
    return is_sound;
}

bool document_is_sound(Slice key, Slice cells, int64_t format) {
    static const struct {
        const char *prefix;
        bool (*is_sound)(Slice cells);
    } KINDS[] = {
        {PAGE_PREFIX, page_is_sound},    {EVENT_PREFIX, event_is_sound},
        {KEY_PREFIX, key_is_sound},      {SESSION_PREFIX, session_is_sound},
        {NAMES_PREFIX, names_are_sound}, {OUTLINE_PREFIX, outline_is_sound},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (slice_starts_with(key, KINDS[i].prefix)) {
            return KINDS[i].is_sound(cells);
        }
    }
    OwnerName owner;
    if (owner_of_key(key, &owner)) {
        return owner_is_saved_soundly(cells);
    }
    Slice owners_key = key;
    if (slice_strip(&owners_key, BALANCE_PREFIX)) {
        return owner_of_key(owners_key, &owner) && balance_is_sound(cells);
    }
    if (slice_starts_with(key, SPAN_PREFIX)) {
        return span_read(key, cells, &(Span){0});
    }
    if (slice_is(key, WORLD_KEY)) {
        return format < STORED_FORMAT || world_is_sound(cells);
    }
    return slice_starts_with(key, ASIDE_PREFIX);
}
