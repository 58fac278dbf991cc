// Each of these appends the whole text of one generated file.
#ifndef COFFER_WRITERS_H
#define COFFER_WRITERS_H

#include "generator/header.h"
#include "generator/rows.h"

#define GENERATED_NOTICE "Made from proto/schema.def by `./dev generate`. Do not edit."

enum { LINE_COLUMNS_MAX = 100 };

// main.c: the declarations of coffer.h, and then those of coffer_server.h.
const Header *public_headers(void);

// Appends the pattern, with the name in place of each `$`.
void put_pattern(Buffer *out, const char *pattern, const char *name);
// Appends a space and the text or, if that would make the line too long, a new line with the
// indent.
void put_wrapped(Buffer *out, const char *indent, Slice text);
// Appends a GDScript doc comment, in lines that start with the indent. `Code` becomes BBCode.
void put_godot_doc(Buffer *out, const char *indent, const char *text);

// defaults.c: what stands for an argument that is left out, as JavaScript and C# both spell it.
// NULL if it must be given.
const char *default_of(const CDeclaration *function, const CVariable *parameter);

// write_c.c
void write_feature_header(Buffer *out, const char *feature);
void write_predicted_header(Buffer *out);
void write_c_calls(Buffer *out);

// write_lua.c
void write_lua_schema(Buffer *out);
void write_lua_calls(Buffer *out);

// write_csharp_native.c
void write_csharp_enums(Buffer *out);
void write_csharp_native(Buffer *out);

// write_csharp_calls.c
void write_csharp_requests(Buffer *out);
void write_csharp_batch(Buffer *out);
void write_csharp_events(Buffer *out);

// write_godot_wire.c
// Appends the name of the class of a record or a section, such as CraftInSection.
void put_godot_class(Buffer *out, const Row *row);
void write_godot_wire(Buffer *out);
void write_godot_reasons(Buffer *out);

// write_godot_calls.c
void write_godot_player_calls(Buffer *out);
void write_godot_game_calls(Buffer *out);
void write_godot_batch(Buffer *out);

// write_web.c and web_layout.c
void write_web_abi(Buffer *out);
void write_web_raw(Buffer *out);
void write_web_requests(Buffer *out);
void write_web_layouts(Buffer *out);

// write_specification.c: the page as it is, with a new table after each `<!-- generated: ... -->`.
void write_specification(Buffer *out, Slice page);

#endif
