// Where a struct's fields lie in 32-bit WebAssembly. The compiler checks each figure, in
// client/web/wasm/layouts.c.
#include "generator/web_types.h"

enum { POINTER_BYTES = 4 };

typedef struct {
    size_t size;
    size_t alignment;
} Footprint;

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static Footprint footprint_of(CType type);

// Of the struct's first `count` fields, without padding behind them.
static Footprint footprint_of_fields(const CDeclaration *structure, size_t count) {
    Footprint whole = {0, 1};
    for (size_t i = 0; i < count; i++) {
        const CVariable *field = &structure->variables.at[i];
        Footprint each = footprint_of(field->type);
        whole.size = round_up(whole.size, each.alignment) +
                     each.size * (size_t)MAX_OF(field->array_length, 1);
        whole.alignment = MAX_OF(whole.alignment, each.alignment);
    }
    return whole;
}

static Footprint footprint_of(CType type) {
    const CDeclaration *declared = header_find(public_headers(), type.name);
    if (!type.pointers && declared && declared->kind == C_STRUCT) {
        Footprint whole = footprint_of_fields(declared, declared->variables.count);
        return (Footprint){round_up(whole.size, whole.alignment), whole.alignment};
    }
    WebName kind = web_kind(type);
    if (strcmp(kind.text, "int64") == 0 || strcmp(kind.text, "double") == 0) {
        return (Footprint){8, 8};
    }
    size_t size = strcmp(kind.text, "bool") == 0 ? 1 : POINTER_BYTES;
    return (Footprint){size, size};
}

size_t web_offset(const CDeclaration *structure, size_t field) {
    return round_up(footprint_of_fields(structure, field).size,
                    footprint_of(structure->variables.at[field].type).alignment);
}

size_t web_size(const CDeclaration *structure) {
    // WebAssembly would pass a struct of one field as that field, and not by pointer.
    REQUIRE(structure->variables.count > 1);
    return footprint_of((CType){structure->name}).size;
}

void write_web_layouts(Buffer *out) {
    buffer_printf(out,
                  "// The compiler confirms the layouts in ../src/generated/abi.js.\n" WEB_NOTICE
                  "// clang-format off\n#include \"coffer.h\"\n");
    HEADER_EACH (structure, public_headers()) {
        if (structure->kind != C_STRUCT || !web_has(structure)) {
            continue;
        }
        buffer_printf(out, "\n_Static_assert(sizeof(%s) == %zu, \"\");\n", structure->name,
                      web_size(structure));
        LIST_EACH (i, structure->variables) {
            buffer_printf(out, "_Static_assert(offsetof(%s, %s) == %zu, \"\");\n", structure->name,
                          structure->variables.at[i].name, web_offset(structure, i));
        }
    }
}
