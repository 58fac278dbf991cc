#include "picture.h"

#include "proto/codec.h"
#include "report.h"

// In a stack of the state hash.
enum { HAS_NOTHING_MORE, HAS_TRAITS, HAS_IDENTITY };

Line line_of_lot(const Lot *lot) {
    return (Line){.count = lot->count,
                  .item = lot->item,
                  .tags = lot->tags,
                  .data = lot->data,
                  .bound_to = lot->bound_to,
                  .age = lot->age};
}

Line line_of_moved(const WireMoved *moved, bool were) {
    int64_t changed = were ? moved->changed : 0;
    return (Line){
        .count = moved->count,
        .serial = changed & CHANGED_SERIAL ? moved->was_serial : moved->serial,
        .item = item_keyed(moved->item),
        .tags = tag_values_of(changed & CHANGED_TAGS ? moved->was_tags : moved->tags),
        .data = data_spelt(changed & CHANGED_DATA ? moved->was_data : moved->data),
        .bound_to = own_name_of(changed & CHANGED_BINDING ? moved->was_bound_to : moved->bound_to)};
}

void picture_start(Picture *picture, int64_t handle, int64_t revision, Slice layout) {
    picture->handle = handle;
    picture->revision = revision;
    picture->layout = layout;
    picture->selected = 0;
    picture->own_name = NO_NAME;
    picture->order_count = 0;
    picture->count = 0;
}

void picture_add(Picture *picture, Line line) {
    CHECK("snapshot", picture->count < COUNT_OF(picture->lines), "too many stacks");
    picture->lines[picture->count++] = line;
}

void picture_add_order(Picture *picture, WireOrder order) {
    CHECK("snapshot", picture->order_count < QUEUE_LENGTH_MAX, "too many orders");
    picture->orders[picture->order_count++] = order;
}

static void add_orders(Picture *picture, CraftQueue *queue) {
    EACH_ORDER(order, queue) {
        WireOrder shown = {order->number, slice_of(order->recipe), order->times, .waiting = true};
        if (order->times) {
            shown.begins_ms = order->ends_ms - order->span_ms;
            shown.ends_ms = order->ends_ms;
            shown.waiting = order->is_waiting;
        }
        picture_add_order(picture, shown);
    }
}

typedef struct {
    Picture *picture;
    const Model *model;
    bool is_watched;
    bool is_outfit;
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
    line.data = lot->data;
    line.bound_to = painter->is_outfit ? NO_NAME : lot->bound_to;
    line.age = lot->age;
    bool is_ageing =
        lot->age.slowing != SLOWING_STOPPED && rule_of(painter->model, lot)->spoils_after;
    line.spoils_at_ms = is_ageing ? lot->age.time_ms : 0;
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
    picture->revision = sight->own_revision ? sight->own_revision : picture->revision;
    picture->selected = sight->is_watched ? 0 : selected_slot(model, sight->holder);
    picture->own_name = sight->is_watched ? NO_NAME : model->holders[sight->holder].own_name;
    Painter painter = {picture, model, sight->is_watched, is_outfit};
    for (int place = 0; is_player && !is_outfit && place <= BELT_PLACES; place++) {
        painter.pointed[place] = pointed_at(model, sight->holder, place);
    }
    Boxes boxes;
    list_boxes_and_held(model, sight->holder, &boxes);
    EACH_BOX(box, boxes) {
        if (box->outer || (is_outfit && box->duty != FOR_EQUIPMENT) ||
            (sight->is_watched && !box->capacity) ||
            (sight->hidden && (sight->hidden & 1 << rack_of(model, box)))) {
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
    if (!sight->is_watched && !sight->hidden && sight->holder < FIRST_PILE) {
        add_orders(picture, &model->queues[sight->holder]);
    }
    if (is_outfit) {
        const Lot *held = pointed_at(model, sight->holder, BELT_PLACES);
        picture_add(picture, (Line){slice_of(WORN_KEYS[HAND]), .count = 1});
        add_lot(&painter, held ? held : &(Lot){0}, (Line){.marks = IN_HAND});
    }
}

void picture_remove_marks(Picture *picture) {
    for (size_t i = 0; i < picture->count; i++) {
        picture->lines[i].marks = 0;
    }
}

uint64_t fingerprint_traits(uint64_t before, const Line *line) {
    uint64_t digits = (uint64_t)line->data << 8 | (uint64_t)line->bound_to;
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        digits = digits * UINT64_C(0x100000001b3) + (uint32_t)line->tags.of[tag];
    }
    return fingerprint_number(before, (int64_t)digits);
}

typedef enum { AS_SENT, AS_SEEN, AS_FORESEEN } Detail;

static uint64_t mix_lines(uint64_t hash, const Picture *picture, Detail detail) {
    bool is_whole = detail != AS_FORESEEN;
    Slice container = {0};
    hash = fingerprint_number(hash, picture->selected << 8 | picture->own_name);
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
        hash = fingerprint_traits(hash, line);
        if (detail == AS_SENT && line->age.slowing) {
            hash =
                fingerprint_number(fingerprint_number(hash, line->age.time_ms), line->age.slowing);
        } else if (detail == AS_SEEN && line->spoils_at_ms) {
            hash = fingerprint_number(hash, line->spoils_at_ms);
        }
    }
    return hash;
}

static uint64_t mix_heading(const Picture *picture) {
    uint64_t hash = fingerprint_number(fingerprint_number(1, picture->handle), picture->revision);
    for (const WireOrder *order = picture->orders; order < picture->orders + picture->order_count;
         order++) {
        hash = fingerprint_text(fingerprint_number(hash, order->number), order->recipe);
        hash = fingerprint_number(hash, 2 * order->times + order->waiting);
        hash = fingerprint_number(fingerprint_number(hash, order->begins_ms), order->ends_ms);
    }
    return fingerprint_text(hash, picture->layout);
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
static const Line *put_stack(const Line *line, const Line *end, const Edition *edition,
                             Buffer *out) {
    TagList tags;
    tags_spell_out(&line->tags, &tags);
    uint64_t inside = 0;
    const Line *next = line + 1;
    for (; next < end && next->depth > line->depth; next++) {
        inside += next->depth == line->depth + 1;
    }
    bool has_traits = line->serial || line->is_turned || line->marks || tags.count || inside;
    uint64_t more = line->data || line->bound_to ? HAS_IDENTITY : has_traits;
    buffer_put(out, (uint64_t)line->slot, 2);
    buffer_put_sized(out, slice_of(item_key_in(edition, line->item)), 1);
    buffer_put(out, (uint64_t)line->count, 4);
    buffer_put(out, more, 1);
    if (more == HAS_NOTHING_MORE) {
        return next;
    }
    buffer_put(out, (uint64_t)line->serial, 8);
    buffer_put(out, line->is_turned, 1);
    buffer_put(out, (line->marks & IN_HAND) != 0, 1);
    buffer_put(out, (uint64_t)(line->marks & ON_BELT), 2);
    buffer_put(out, tags.count, 2);
    for (size_t i = 0; i < tags.count; i++) {
        buffer_put_sized(out, tags.at[i].name, 1);
        buffer_put(out, (uint64_t)tags.at[i].value, 4);
    }
    if (more == HAS_IDENTITY) {
        buffer_put_sized(out, slice_of(text_of_data(line->data)), 2);
        buffer_put_sized(out, slice_of(own_name_text(line->bound_to)), 1);
    }
    buffer_put(out, inside, 2);
    for (line++; line < next;) {
        line = put_stack(line, next, edition, out);
    }
    return next;
}

void picture_put_for_hash(const Picture *picture, const Edition *edition, Buffer *out) {
    buffer_put(out, (uint64_t)picture->handle, 8);
    buffer_put(out, (uint64_t)picture->revision, 8);
    Slice container = {0};
    for (const Line *line = picture->lines, *end = line + picture->count; line < end;) {
        if (line->item == NO_ITEM) {
            container = line++->container;
        } else {
            buffer_put_sized(out, container, 1);
            line = put_stack(line, end, edition, out);
        }
    }
    buffer_put(out, 0, 1);
}

void picture_read_stack(Picture *picture, Reader *reader, int slot, int depth) {
    Line line = {.item = item_keyed(reader_sized(reader, 1)), slot, depth};
    line.count = (int64_t)reader_int(reader, 4);
    uint64_t more = reader_int(reader, 1);
    if (more == HAS_NOTHING_MORE) {
        picture_add(picture, line);
        return;
    }
    line.serial = (int64_t)reader_int(reader, 8);
    line.is_turned = reader_int(reader, 1);
    line.marks = (int)reader_int(reader, 1) * IN_HAND;
    line.marks |= (int)reader_int(reader, 2);
    TagList tags;
    tags.count = reader_int(reader, 2);
    CHECK("protocol", tags.count <= TAGS_MAX, "a stack has %zu tags", tags.count);
    for (size_t i = 0; i < tags.count; i++) {
        tags.at[i].name = reader_sized(reader, 1);
        tags.at[i].value = (int64_t)reader_int(reader, 4);
    }
    line.tags = tags_gather(&tags);
    if (more == HAS_IDENTITY) {
        line.data = data_spelt(reader_sized(reader, 2));
        line.bound_to = own_name_of(reader_sized(reader, 1));
    }
    picture_add(picture, line);
    for (uint64_t inside = reader_int(reader, 2); inside > 0; inside--) {
        picture_read_stack(picture, reader, (int)reader_int(reader, 2), depth + 1);
    }
}

void picture_read_ages(Picture *picture, size_t first, Packed ages) {
    for (WireAge age; wire_unpack(&ages, FIELD_AGES, &age);) {
        size_t at = first + (size_t)age.slot;
        CHECK("protocol", at < picture->count, "an age belongs to no stack");
        picture->lines[at].age = (LotAge){age.time_ms, (int)age.slowing};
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
            buffer_printf(text, "{%s=%d}", tag == SHEAF ? "z*" : TAG_KEYS[tag], line->tags.of[tag]);
        }
    }
    if (line->data) {
        buffer_printf(text, "<%.48s>", text_of_data(line->data));
    }
    if (line->age.slowing || line->spoils_at_ms) {
        buffer_printf(text, "[%" PRId64 "/%d]", MAX_OF(line->age.time_ms, line->spoils_at_ms),
                      line->age.slowing);
    }
    if (line->bound_to) {
        buffer_printf(text, "^%s", own_name_text(line->bound_to));
    }
}

const char *line_text(const Line *line) {
    Buffer text = {0};
    describe_stack(&text, line);
    return buffer_text(&text);
}

const char *picture_text(const Picture *picture) {
    Buffer text = {0};
    buffer_printf(&text,
                  "handle %" PRId64 " revision %" PRId64 " %.*s selected %" PRId64 " own `%s`",
                  picture->handle, picture->revision, SLICE_ARGS(picture->layout),
                  picture->selected, own_name_text(picture->own_name));
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item) {
            describe_stack(&text, line);
        } else {
            buffer_printf(&text, " | %.*s(%" PRId64 "%s)", SLICE_ARGS(line->container), line->count,
                          line->is_locked ? ", locked" : "");
        }
    }
    for (const WireOrder *order = picture->orders; order < picture->orders + picture->order_count;
         order++) {
        buffer_printf(&text, " | order#%" PRId64 "=%.*s*%" PRId64 "[%" PRId64 "-%" PRId64 "%s]",
                      order->number, SLICE_ARGS(order->recipe), order->times, order->begins_ms,
                      order->ends_ms, order->waiting ? ",waiting" : "");
    }
    return buffer_text(&text);
}
