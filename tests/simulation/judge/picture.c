#include "picture.h"

#include "alloc.h"
#include "report.h"

void picture_start(Picture *picture, int64_t handle, int64_t revision) {
    picture->handle = handle;
    picture->revision = revision;
    picture->count = 0;
}

void picture_add(Picture *picture, Line line) {
    CHECK("snapshot", picture->count < COUNT_OF(picture->lines), "too many stacks");
    picture->lines[picture->count++] = line;
}

void picture_of_model(Picture *picture, Model *model, int holder, int64_t handle) {
    picture_start(picture, handle, model->holders[holder].revision);
    Slots slots;
    model_list_slots(model, holder, &slots);
    Slice container = {0};
    for (const Slot *slot = slots.at; slot < slots.at + slots.count; slot++) {
        if (slot == slots.at || slot->container != slot[-1].container) {
            container = slice_of(slot->container);
            picture_add(picture, (Line){container, .count = slot->capacity});
        }
        if (slot->pile->count) {
            Slice item = slice_of(ITEM_KEYS[slot->pile->item]);
            picture_add(picture, (Line){container, item, slot->index, slot->pile->count});
        }
    }
}

static uint64_t mix(uint64_t hash, int64_t value) {
    hash = (hash ^ (uint64_t)value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

static uint64_t mix_key(uint64_t hash, Slice key) {
    uint64_t digits = 0;
    for (size_t i = 0; i < key.size; i++) {
        digits = digits * 257 + key.data[i];
    }
    return mix(hash, (int64_t)digits);
}

static uint64_t mix_lines(uint64_t hash, const Picture *picture, bool with_capacities) {
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item.size || with_capacities) {
            hash = mix_key(mix_key(hash, line->container), line->item);
            hash = mix(mix(hash, line->slot), line->count);
        }
    }
    return hash;
}

uint64_t picture_fingerprint(const Picture *picture) {
    return mix_lines(mix(mix(1, picture->handle), picture->revision), picture, true);
}

uint64_t picture_stacks_fingerprint(const Picture *picture) {
    return mix_lines(mix(1, picture->handle), picture, false);
}

void picture_put_for_hash(const Picture *picture, Buffer *out) {
    buffer_put(out, (uint64_t)picture->handle, 8);
    buffer_put(out, (uint64_t)picture->revision, 8);
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item.size) {
            buffer_put_sized(out, line->container, 1);
            buffer_put(out, (uint64_t)line->slot, 2);
            buffer_put_sized(out, line->item, 1);
            buffer_put(out, (uint64_t)line->count, 4);
        }
    }
    buffer_put(out, 0, 1);
}

const char *picture_text(const Picture *picture) {
    Buffer text = {0};
    buffer_printf(&text, "handle %" PRId64 " revision %" PRId64, picture->handle,
                  picture->revision);
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item.size) {
            buffer_printf(&text, " %" PRId64 "=%.*s*%" PRId64, line->slot, SLICE_ARGS(line->item),
                          line->count);
        } else {
            buffer_printf(&text, " | %.*s(%" PRId64 ")", SLICE_ARGS(line->container), line->count);
        }
    }
    return buffer_text(&text);
}
