#include "picture.h"

#include "report.h"

void picture_start(Picture *picture, int64_t handle, int64_t revision, Slice layout) {
    picture->handle = handle;
    picture->revision = revision;
    picture->layout = layout;
    picture->selected = 0;
    picture->count = 0;
}

void picture_add(Picture *picture, Line line) {
    CHECK("snapshot", picture->count < COUNT_OF(picture->lines), "too many stacks");
    picture->lines[picture->count++] = line;
}

typedef struct {
    Picture *picture;
    const Model *model;
    bool is_watched;
    const Lot *pointed[BELT_PLACES + 1];
} Painter;

static void add_lot(const Painter *painter, const Lot *lot, Line line) {
    if (lot->count == 0) {
        return;
    }
    int64_t serial = lot->identity ? painter->model->serials.at[lot->identity - 1] : 0;
    line.serial = serial ? serial : -lot->identity;
    line.count = lot->count;
    line.item = lot->item;
    line.marks = painter->is_watched ? line.marks : lot->marks;
    for (int place = 0; place <= BELT_PLACES; place++) {
        line.pointed |= painter->pointed[place] == lot ? mark_of(place) : 0;
    }
    line.is_turned = lot->is_turned;
    line.tags = lot->tags;
    picture_add(painter->picture, line);
    for (int i = 0; !painter->is_watched && lot->contents && i < lot->contents->used; i++) {
        add_lot(painter, &lot->contents->lots[i], (Line){.slot = i, .depth = line.depth + 1});
    }
}

void picture_add_lot(Picture *picture, const Model *model, const Lot *lot, int slot) {
    add_lot(&(Painter){picture, model}, lot, (Line){.slot = slot});
}

void picture_of_model(Picture *picture, Model *model, const Sight *sight) {
    bool is_player = sight->holder < PLAYERS;
    bool is_outfit = is_player && sight->is_watched;
    int own = model->holders[sight->holder].layout;
    const char *layout = model->edition->layouts[own].exists && own ? LAYOUT_KEYS[own] : NULL;
    layout = is_player && !layout ? LAYOUT_KEYS[0] : layout;
    picture_start(picture, sight->handle,
                  sight->is_watched ? 0 : model->holders[sight->holder].revision, slice_of(layout));
    picture->selected = sight->is_watched ? 0 : selected_slot(model, sight->holder);
    Painter painter = {picture, model, sight->is_watched};
    for (int place = 0; is_player && !is_outfit && place <= BELT_PLACES; place++) {
        painter.pointed[place] = pointed_at(model, sight->holder, place);
    }
    Boxes boxes;
    list_boxes(model, sight->holder, &boxes);
    EACH_BOX(box, boxes) {
        if (box->outer || (is_outfit && box->duty != FOR_EQUIPMENT) ||
            (sight->is_watched && !box->capacity)) {
            continue;
        }
        picture_add(picture, (Line){slice_of(box->key), box->capacity,
                                    .is_locked = box_is_locked(model, box)});
        for (int i = 0,
                 span = sight->is_watched ? MIN_OF(box->capacity, box_span(box)) : box_span(box);
             i < span; i++) {
            add_lot(&painter, box_lot(box, i), (Line){.slot = i});
        }
    }
    if (is_outfit) {
        const Lot *held = pointed_at(model, sight->holder, BELT_PLACES);
        picture_add(picture, (Line){slice_of(WORN_KEYS[HAND]), .count = 1});
        add_lot(&painter, held ? held : &(Lot){0}, (Line){.marks = IN_HAND});
    }
}

typedef enum { AS_SENT, AS_SEEN, AS_FORESEEN } Detail;

static uint64_t mix_lines(uint64_t hash, const Picture *picture, Detail detail) {
    bool is_whole = detail != AS_FORESEEN;
    Slice container = {0};
    hash = fingerprint_number(hash, picture->selected);
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item == NO_ITEM) {
            container = line->container;
            hash = is_whole ? fingerprint_number(fingerprint_text(hash, container),
                                                 2 * line->count + line->is_locked)
                            : hash;
            continue;
        }
        hash =
            fingerprint_number(fingerprint_text(hash, container), line->count << 16 | line->slot);
        hash = fingerprint_number(hash, (detail == AS_SENT ? line->marks : line->pointed) << 12 |
                                            line->item << 4 | line->depth << 1 | line->is_turned);
        hash = is_whole ? fingerprint_number(hash, line->serial) : hash;
        for (int64_t tag = 0; tag < TAG_NAMES; tag++) {
            hash = line->tags.of[tag] ? fingerprint_number(hash, tag << 32 | line->tags.of[tag])
                                      : hash;
        }
    }
    return hash;
}

static uint64_t mix_heading(const Picture *picture) {
    return fingerprint_text(
        fingerprint_number(fingerprint_number(1, picture->handle), picture->revision),
        picture->layout);
}

uint64_t picture_wire_fingerprint(const Picture *picture) {
    return mix_lines(mix_heading(picture), picture, AS_SENT);
}

uint64_t picture_fingerprint(const Picture *picture) {
    return mix_lines(mix_heading(picture), picture, AS_SEEN);
}

uint64_t picture_stacks_fingerprint(const Picture *picture) {
    return mix_lines(fingerprint_number(1, picture->handle), picture, AS_FORESEEN);
}

// Returns the line after the stack and its contents.
static const Line *put_stack(const Line *line, const Line *end, Buffer *out) {
    uint64_t tags = (uint64_t)lot_tag_count(&(Lot){.tags = line->tags});
    uint64_t inside = 0;
    const Line *next = line + 1;
    for (; next < end && next->depth > line->depth; next++) {
        inside += next->depth == line->depth + 1;
    }
    bool has_more = line->serial || line->is_turned || line->marks || tags || inside;
    buffer_put(out, (uint64_t)line->slot, 2);
    buffer_put_sized(out, slice_of(ITEM_KEYS[line->item]), 1);
    buffer_put(out, (uint64_t)line->count, 4);
    buffer_put(out, has_more, 1);
    if (!has_more) {
        return next;
    }
    buffer_put(out, (uint64_t)line->serial, 8);
    buffer_put(out, line->is_turned, 1);
    buffer_put(out, (line->marks & IN_HAND) != 0, 1);
    buffer_put(out, (uint64_t)(line->marks & ON_BELT), 2);
    buffer_put(out, tags, 2);
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        if (line->tags.of[tag]) {
            buffer_put_sized(out, slice_of(TAG_KEYS[tag]), 1);
            buffer_put(out, (uint64_t)line->tags.of[tag], 4);
        }
    }
    buffer_put(out, inside, 2);
    for (line++; line < next;) {
        line = put_stack(line, next, out);
    }
    return next;
}

void picture_put_for_hash(const Picture *picture, Buffer *out) {
    buffer_put(out, (uint64_t)picture->handle, 8);
    buffer_put(out, (uint64_t)picture->revision, 8);
    Slice container = {0};
    for (const Line *line = picture->lines, *end = line + picture->count; line < end;) {
        if (line->item == NO_ITEM) {
            container = line++->container;
        } else {
            buffer_put_sized(out, container, 1);
            line = put_stack(line, end, out);
        }
    }
    buffer_put(out, 0, 1);
}

void picture_read_stack(Picture *picture, Reader *reader, int slot, int depth) {
    Line line = {.item = item_keyed(reader_sized(reader, 1)), slot, depth};
    line.count = (int64_t)reader_int(reader, 4);
    bool has_more = reader_int(reader, 1);
    if (has_more) {
        line.serial = (int64_t)reader_int(reader, 8);
        line.is_turned = reader_int(reader, 1);
        line.marks = (int)reader_int(reader, 1) * IN_HAND;
        line.marks |= (int)reader_int(reader, 2);
    }
    for (uint64_t tags = has_more ? reader_int(reader, 2) : 0; tags > 0; tags--) {
        int tag = key_index(TAG_KEYS, TAG_NAMES, reader_sized(reader, 1));
        line.tags.of[tag] = (int32_t)reader_int(reader, 4);
    }
    picture_add(picture, line);
    for (uint64_t inside = has_more ? reader_int(reader, 2) : 0; inside > 0; inside--) {
        picture_read_stack(picture, reader, (int)reader_int(reader, 2), depth + 1);
    }
}

static void describe_stack(Buffer *text, const Line *line) {
    buffer_printf(text, " %.*s%d=%s*%" PRId64 "%s", line->depth, ">>>>", line->slot,
                  ITEM_KEYS[line->item], line->count, line->is_turned ? "~" : "");
    if (line->serial) {
        buffer_printf(text, "#%" PRId64, line->serial);
    }
    if (line->marks | line->pointed) {
        buffer_printf(text, "@%x", (unsigned)(line->marks | line->pointed));
    }
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        if (line->tags.of[tag]) {
            buffer_printf(text, "{%s=%d}", TAG_KEYS[tag], line->tags.of[tag]);
        }
    }
}

const char *picture_text(const Picture *picture) {
    Buffer text = {0};
    buffer_printf(&text, "handle %" PRId64 " revision %" PRId64 " %.*s selected %" PRId64,
                  picture->handle, picture->revision, SLICE_ARGS(picture->layout),
                  picture->selected);
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item) {
            describe_stack(&text, line);
        } else {
            buffer_printf(&text, " | %.*s(%" PRId64 "%s)", SLICE_ARGS(line->container), line->count,
                          line->is_locked ? ", locked" : "");
        }
    }
    return buffer_text(&text);
}
