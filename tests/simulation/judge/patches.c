// Turns an inventory that comes as changes into a whole one, as proto/README.md says.
#include "records.h"

#include <string.h>

enum { CHECKSUM_PRIME = 67108859, CHECKSUM_ID_FACTOR = 65599 };

typedef struct {
    Sight sight;
    int64_t revision;
    Slice layout;
    size_t count;
    Line lines[];
} Base;

// The picture must be the model's, whose texts last.
void patches_keep_base(Caller *caller, const Sight *sight, const Picture *picture) {
    free(map_remove(&caller->bases, MAP_KEY(sight->handle)));
    Base *base = alloc_zeroed(1, sizeof *base + picture->count * sizeof(Line));
    *base = (Base){*sight, picture->revision, picture->layout, picture->count};
    memcpy(base->lines, picture->lines, picture->count * sizeof(Line));
    map_put(&caller->bases, MAP_KEY(sight->handle), base);
}

void patches_begin(Shown *shown, const Caller *caller, const WireChanges *changes) {
    const Base *base = map_get(&caller->bases, MAP_KEY(changes->handle));
    CHECK("changes", base && base->revision == changes->base,
          "%s does not hold revision %" PRId64 " under the handle %" PRId64, caller->claims.name,
          changes->base, changes->handle);
    shown->holder = base->sight.holder;
    shown->is_watched = false;
    shown->is_followed = base->sight.is_followed;
    shown->is_patched = true;
    picture_start(&shown->picture, changes->handle, changes->revision, base->layout);
    shown->picture.selected = changes->selected;
    shown->picture.own_name = own_name_of(changes->own_name);
    shown->picture.count = base->count;
    memcpy(shown->picture.lines, base->lines, base->count * sizeof(Line));
}

// With its contents.
static size_t lines_of_stack(const Picture *picture, size_t at) {
    size_t end = at + 1;
    while (end < picture->count && picture->lines[end].depth) {
        end++;
    }
    return end - at;
}

// `start` is the line after the container's own. No lines empty the slot.
static void replace_slot(Picture *picture, size_t start, int slot, const Line *lines,
                         size_t count) {
    size_t at = start;
    while (at < picture->count && picture->lines[at].item && picture->lines[at].slot < slot) {
        at += lines_of_stack(picture, at);
    }
    bool is_filled =
        at < picture->count && picture->lines[at].item && picture->lines[at].slot == slot;
    size_t rest = at + (is_filled ? lines_of_stack(picture, at) : 0);
    CHECK("changes", picture->count + count <= COUNT_OF(picture->lines), "too many stacks");
    memmove(picture->lines + at + count, picture->lines + rest,
            (picture->count - rest) * sizeof(Line));
    memcpy(picture->lines + at, lines, count * sizeof(Line));
    picture->count = picture->count - (rest - at) + count;
}

static int64_t checksum_from(const Picture *picture, const Edition *edition, size_t start) {
    int64_t sum = 0;
    for (size_t at = start; at < picture->count && picture->lines[at].item;
         at += lines_of_stack(picture, at)) {
        const Line *line = &picture->lines[at];
        const ItemRule *rule = &edition->items[line->item];
        int64_t id = rule->exists ? rule->id : 0;
        sum += (line->slot + 1) * ((id * CHECKSUM_ID_FACTOR + line->count) % CHECKSUM_PRIME);
    }
    return sum % CHECKSUM_PRIME;
}

void patches_apply(Picture *picture, const Edition *edition, const WirePatch *patch,
                   const Picture *stacks) {
    size_t start = 0;
    do {
        CHECK("changes", start < picture->count, "there is no container %.*s to patch",
              SLICE_ARGS(patch->key));
    } while (!slice_equal(picture->lines[start++].container, patch->key));
    for (Reader emptied = reader_of(patch->emptied.bytes); emptied.rest.size;) {
        replace_slot(picture, start, (int)reader_int(&emptied, 2), stacks->lines, 0);
    }
    for (size_t at = 0; at < stacks->count; at += lines_of_stack(stacks, at)) {
        replace_slot(picture, start, stacks->lines[at].slot, stacks->lines + at,
                     lines_of_stack(stacks, at));
    }
    CHECK("changes", patch->checksum == checksum_from(picture, edition, start),
          "the checksum of %.*s is not that of %s", SLICE_ARGS(patch->key), picture_text(picture));
}
