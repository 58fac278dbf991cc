#include "formats/moved.h"

// Data is the larger part of a record, so what has not changed is not written twice.
static void describe_change(WireMoved *moved, const Move *move, Packer *was_tags) {
    Details before = stack_details(move->before);
    Details after = stack_details(move->after);
    if (move->before.serial != move->after.serial) {
        moved->changed |= CHANGED_SERIAL;
        moved->was_serial = move->before.serial;
    }
    if (tags_compare(before.tags, after.tags) != 0) {
        moved->changed |= CHANGED_TAGS;
        tags_pack(was_tags, before.tags);
        moved->was_tags = wire_packed(was_tags);
    }
    if (!slice_equal(data_text(before.data), data_text(after.data))) {
        moved->changed |= CHANGED_DATA;
        moved->was_data = data_text(before.data);
    }
    if (!slice_equal(before.bound_to, after.bound_to)) {
        moved->changed |= CHANGED_BINDING;
        moved->was_bound_to = before.bound_to;
    }
}

void move_put(Buffer *out, const Move *move) {
    Details details = stack_details(move->after);
    Packer tags = {0};
    Packer was_tags = {0};
    Buffer bag = {0};
    tags_pack(&tags, details.tags);
    if (move->to.name.size == 0 && stack_length(move->after)) {
        stack_encode(&bag, move->after);
    }
    WireMoved moved = {
        .from = move->from,
        .to = move->to,
        .item = slice_of(move->after.item->key),
        .serial = move->after.serial,
        .count = move->after.count,
        .naming = move->after.serial ? move->naming : 0,
        .tags = wire_packed(&tags),
        .data = data_text(details.data),
        .bound_to = details.bound_to,
        .bag = buffer_slice(&bag),
        .slowing = move->age.slowing,
        .time_ms = move->age.time_ms,
    };
    describe_change(&moved, move, &was_tags);
    wire_put(out, &(Section){.type = SECTION_MOVED, .moved = moved});
    buffer_free(&tags.bytes);
    buffer_free(&was_tags.bytes);
    buffer_free(&bag);
}

static Tags read_tags(Packed list, TagSet *room) {
    return tags_unpack(list, room) == REASON_OK ? tags_of(room) : (Tags){0};
}

static Stack read_after(Catalog *catalog, const WireMoved *moved) {
    Stack bag = {0};
    if (moved->bag.size && !stack_decode(&(Reader){.rest = moved->bag}, catalog, &bag)) {
        stack_release(bag);
        bag = (Stack){0};
    }
    TagSet tags;
    Details details = {read_tags(moved->tags, &tags), data_create(moved->data), moved->bound_to};
    Stack units = {catalog_item_or_placeholder(catalog, moved->item), moved->count, moved->serial,
                   moved->count == 1 ? bag.traits : NULL};
    units = stack_with_details(units, details);
    data_release(details.data);
    stack_release(bag);
    return units;
}

static Stack read_before(const WireMoved *moved, Stack after) {
    if (moved->changed == 0) {
        return stack_retain(after);
    }
    TagSet tags;
    Details details = stack_details(after);
    Data *was_data = data_create(moved->was_data);
    if (moved->changed & CHANGED_SERIAL) {
        after.serial = moved->was_serial;
    }
    if (moved->changed & CHANGED_TAGS) {
        details.tags = read_tags(moved->was_tags, &tags);
    }
    if (moved->changed & CHANGED_DATA) {
        details.data = was_data;
    }
    if (moved->changed & CHANGED_BINDING) {
        details.bound_to = moved->was_bound_to;
    }
    Stack before = stack_with_details(after, details);
    data_release(was_data);
    return before;
}

Move move_read(Catalog *catalog, const WireMoved *moved) {
    Stack after = read_after(catalog, moved);
    Age age = {moved->time_ms, moved->slowing};
    return (Move){moved->from,
                  moved->to,
                  read_before(moved, after),
                  after,
                  (SerialNaming)moved->naming,
                  age_is_valid(age) ? age : (Age){0}};
}

void move_release(Move move) {
    stack_release(move.before);
    stack_release(move.after);
}
