// Turns sections into bytes and back. Both directions check every range of schema.def, so no
// unchecked number is ever sent, or seen by a handler.
#ifndef COFFER_CODEC_H
#define COFFER_CODEC_H

#include "proto/reasons.h"
#include "proto/shapes.h"

// Appends the section. On a refusal `out` is as it was.
Reason wire_try_put(Buffer *out, const Section *section);
// The same, for a section that is known to be in range.
void wire_put(Buffer *out, const Section *section);

#define SECTION_OF(TYPE, name, ...) (&(Section){.type = SECTION_##TYPE, .name = {__VA_ARGS__}})
#define WIRE_PUT(out, TYPE, name, ...)                                                             \
    wire_put((out), &(Section){.type = SECTION_##TYPE, .name = {__VA_ARGS__}})

// Whether this field of the record, and all after it, are left out when it is written.
bool wire_ends_before(const Field *field, const void *record);

// Whether the text can name a player, a chest or an item.
bool is_name(Slice text);

// Takes the next section off a message. An unknown type is no fault: only `type` is then set.
// After a fault inside a section, `type` is set and the reader stands at the next section.
Reason wire_get(Reader *message, Section *section);
// Takes it off unread, and returns its type.
int wire_skip(Reader *message);

// Writes a list, whose entries are those of `kind`. All zeros is the empty one.
typedef struct {
    int64_t count;
    Buffer bytes;
} Packer;

// After a refusal the list is good only for freeing.
Reason wire_try_pack(Packer *list, FieldKind kind, const void *entry);
void wire_pack(Packer *list, FieldKind kind, const void *entry);

// The same for a stack, of which a snapshot has thousands, without looking its shape up.
static inline void wire_pack_stack(Packer *list, uint16_t slot, uint32_t item, uint32_t count) {
    uint8_t *bytes = buffer_extend(&list->bytes, 10);
    bytes_set(bytes, slot, 2);
    bytes_set(bytes + 2, item, 4);
    bytes_set(bytes + 6, count, 4);
    list->count++;
}

Packed wire_packed(const Packer *list);
// Takes the next entry off a list that wire_get accepted. False if there is none.
bool wire_unpack(Packed *list, FieldKind kind, void *entry);

// After REASON_OUT_OF_RANGE for a section or a list's entry, these append the field at fault and
// its limits, as in "count must be from 1 to 128".
void wire_explain(Buffer *out, const Section *section);
void wire_explain_entry(Buffer *out, FieldKind kind, const void *entry);

// Appends a readable form of a message (without its tag), for logs and test vectors.
void wire_dump(Buffer *out, Slice message);

#endif
