// How C# spells the names and comments of the public headers.
#ifndef COFFER_CSHARP_WORDS_H
#define COFFER_CSHARP_WORDS_H

#include "generator/writers.h"

// Appends the notice, and opens the namespace.
void csharp_open(Buffer *out, const char *usings, const char *namespace);

// These append a name. `hotbar_slot` and `HOTBAR_SLOT` become HotbarSlot, or hotbarSlot.
void csharp_put_pascal(Buffer *out, const char *name);
void csharp_put_camel(Buffer *out, const char *name);
// The public type for a C type: Slot for CofferSlot.
void csharp_put_type(Buffer *out, const char *name);
// An enumerator, without the words with which all of its enum's start.
void csharp_put_member(Buffer *out, const CDeclaration *type, const char *name);

// Appends a doc comment, unless the comment is empty.
void csharp_put_doc(Buffer *out, const char *indent, const char *comment);
// Appends one of a list in brackets, on a new line with the indent if it is too long. Frees it.
void csharp_put_listed(Buffer *out, const char *indent, Buffer *entry);

// "@" before a keyword, and else "".
const char *csharp_escape(const char *name);
bool is_request_function(const CDeclaration *declaration);

#endif
