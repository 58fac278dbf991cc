// How the types and names of coffer.h look from JavaScript, and how they lie in WebAssembly's
// memory. client/web/src/marshal.js reads the kinds.
#ifndef COFFER_WEB_TYPES_H
#define COFFER_WEB_TYPES_H

#include "generator/writers.h"

#define WEB_NOTICE "// Made from coffer.h by `./dev generate`. Do not edit.\n"

enum { WEB_NAME_BYTES = 64 };

typedef struct {
    char text[WEB_NAME_BYTES];
} WebName;

// One JavaScript argument, which stands for one parameter or for a pointer and its length.
typedef struct {
    WebName name;
    WebName kind;
    WebName type;           // in TypeScript
    const char *if_missing; // its default, or NULL
} WebArgument;

typedef LIST(WebArgument) WebArguments;

// Whether it is coffer.h's, and has nothing to do with a table of callbacks.
bool web_has(const CDeclaration *declaration);

PRINTF_LIKE(1) WebName web_named(const char *format, ...);
// coffer_move_some is moveSome, and CofferSlot is Slot.
WebName web_name(const char *name);
// COFFER_EVENT_ITEM_ADDED is item_added. One that only sets the enum's range is `unknown`.
WebName web_enumerator(const CDeclaration *enumeration, const CEnumerator *enumerator);

// Of a result, or of what a field holds.
WebName web_kind(CType type);
WebName web_field_kind(const CDeclaration *structure, size_t field);
// The TypeScript type of a value of that kind which comes out of the library.
WebName web_type(WebName kind);
// The client is not among them. Free the list.
WebArguments web_arguments(const CDeclaration *function);
bool web_takes_client(const CDeclaration *function);

// web_layout.c
size_t web_offset(const CDeclaration *structure, size_t field);
size_t web_size(const CDeclaration *structure);

// web_comments.c: appends a header's comment as lines that start with `indent`, in JavaScript's
// names. A sentence about a function that JavaScript lacks is left out.
void put_web_comment(Buffer *out, const char *indent, const char *comment);

#endif
