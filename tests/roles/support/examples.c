#include "examples.h"

#include "base/alloc.h"

#include <string.h>

static void fill_plain(const Field *field, void *record) {
    void *member = (uint8_t *)record + field->offset;
    if (field_encoding(field->kind) == ENCODED_AS_NUMBER) {
        bool is_wanted = strcmp(field->name, "item") == 0 || strcmp(field->name, "count") == 0;
        *(int64_t *)member = MAX_OF(field->least, is_wanted);
    } else if (strcmp(field->name, "container") == 0) {
        *(Slice *)member = slice_of("main");
    } else if (field->kind == FIELD_NAME || (field->kind == FIELD_BYTES && field->least)) {
        *(Slice *)member = slice_of(strcmp(field->name, "chest") == 0 ? "box" : "ann");
    }
}

// A list has as few entries as it may.
static Packed fill_list(const Field *list, Packer *room) {
    Section entry = {0}; // which is larger than any
    for (const Field *part = field_parts(list->kind); part->name; part++) {
        fill_plain(part, &entry);
    }
    buffer_free(&room->bytes);
    room->count = 0;
    while (room->count < list->least) {
        wire_pack(room, list->kind, &entry);
    }
    return wire_packed(room);
}

const Section *example_request(int type) {
    static Section section;
    static Packer list; // no request needs entries in two
    section = (Section){.type = type};
    OwnerName ann = {OWNER_PLAYER, slice_of("ann")};
    void *record = &section.batch; // where all of them start
    for (const Field *field = section_fields(type); field->name; field++) {
        void *member = (uint8_t *)record + field->offset;
        if (field->kind == FIELD_OWNER || field->kind == FIELD_PARTY) {
            *(OwnerName *)member = ann;
        } else if (field->kind == FIELD_TARGET) {
            *(Target *)member = (Target){ann, .extent = EXTENT_ALL};
        } else if (field_encoding(field->kind) == ENCODED_AS_LIST && field->least) {
            *(Packed *)member = fill_list(field, &list);
        } else {
            fill_plain(field, record);
        }
    }
    return &section;
}
