// Turns sections into bytes and back. Both directions check every range of sections.def, so no
// unchecked number is ever sent, or seen by a handler.
#ifndef COFFER_CODEC_H
#define COFFER_CODEC_H

#include "reasons.h"
#include "shapes.h"

// Appends the section. On a refusal `out` is as it was.
Reason wire_try_put(Buffer *out, const Section *section);
// The same, for a section that is known to be in range.
void wire_put(Buffer *out, const Section *section);

#define SECTION_OF(TYPE, name, ...) (&(Section){.type = SECTION_##TYPE, .name = {__VA_ARGS__}})
#define WIRE_PUT(out, TYPE, name, ...)                                                             \
    wire_put((out), &(Section){.type = SECTION_##TYPE, .name = {__VA_ARGS__}})

// Whether the text can name a player, a chest or an item.
bool is_name(Slice text);

// Takes the next section off a message. An unknown type is no fault: only `type` is then set.
// After a fault inside a section, `type` is set and the reader stands at the next section.
Reason wire_get(Reader *message, Section *section);

// The entries of a Packed list. Those of a section that wire_get accepted are all in range.
Reason wire_pack_place(Buffer *list, const Place *place);
Place wire_unpack_place(Reader *list);
void wire_pack_stack(Buffer *list, WireStack stack);
WireStack wire_unpack_stack(Reader *list);

// Reads one struct of `fields`, checking it.
Reason wire_get_fields(Reader *reader, const Field *fields, void *record);

// Appends a readable form of a message (without its tag), for logs and test vectors.
void wire_dump(Buffer *out, Slice message);

#endif
