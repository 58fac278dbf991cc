// The public C headers as data, from which the bindings for other languages are written. It reads
// only the little C that those headers use, and refuses the rest, so nothing is left out unseen.
#ifndef COFFER_HEADER_H
#define COFFER_HEADER_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/problem.h"

// `const char *` is {"char", true, 1}.
typedef struct {
    const char *name;
    bool is_const;
    int pointers; // 0 or 1
} CType;

typedef struct CVariable CVariable;
typedef LIST(CVariable) CVariables;

// A parameter, or a struct's field.
struct CVariable {
    const char *name;
    CType type;           // of an array's element, or of a callback's result
    int64_t array_length; // 0 unless it is an array
    bool is_callback;     // a pointer to a function, which has the `parameters`
    CVariables parameters;
    const char *comment;
};

typedef struct {
    const char *name;
    int64_t value;
    const char *comment;
} CEnumerator;

typedef enum {
    C_OPAQUE,    // typedef struct NAME NAME;
    C_ALIAS,     // typedef TYPE NAME;
    C_ENUM,      // typedef enum {...} NAME;
    C_CONSTANTS, // enum {...}; its name is empty
    C_TEXT,      // #define NAME "TEXT"
    C_STRUCT,    // typedef struct {...} NAME;
    C_FUNCTION   // COFFER_API TYPE NAME(...);
} CDeclarationKind;

// No text is NULL. A comment is one line of words: the one right above, then the one behind.
typedef struct {
    CDeclarationKind kind;
    const char *name;
    const char *file;    // "coffer.h"
    const char *section; // the first line of the last `/* ---- ` comment, or empty
    const char *comment;
    // The nearest comment above with no blank line between. It may speak of several declarations.
    const char *group_comment;
    CType type;           // a function's result, or what an alias stands for
    CVariables variables; // a function's parameters, or a struct's fields
    LIST(CEnumerator) enumerators;
    const char *text;
} CDeclaration;

// All zeros is the empty header.
typedef struct {
    LIST(CDeclaration) declarations; // in the order of the files
    LIST(void *) allocations;
} Header;

#define HEADER_EACH(declaration, header)                                                           \
    for (const CDeclaration *declaration = (header)->declarations.at;                              \
         (declaration) &&                                                                          \
         (declaration) < (header)->declarations.at + (header)->declarations.count;                 \
         (declaration)++)

// Adds a file's declarations, which may use the types of earlier files. A problem starts with the
// file's name and the line.
bool header_parse(Header *header, const char *file, Slice text, Problem *problem);
void header_free(Header *header);

// NULL if there is none, as for int64_t.
const CDeclaration *header_find(const Header *header, const char *name);

// Whether the type is spelt so, such as "const char *" or "int64_t".
bool c_type_is(CType type, const char *spelling);

#endif
