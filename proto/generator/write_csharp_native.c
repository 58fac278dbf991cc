// The C# kit's enums, and its raw structs and calls, which keep C's names. Every struct is
// blittable, so that no runtime has to convert one.
#include "generator/csharp_words.h"

#define MEMBER_INDENT "        "

// In a struct a bool is a byte, and anywhere else it is marshalled as one.
static const char *const BUILT_IN_TYPES[][2] = {
    {"char", "byte"},   {"unsigned", "uint"}, {"uint8_t", "byte"},
    {"int32_t", "int"}, {"int64_t", "long"},  {"size_t", "nuint"},
};

typedef enum { AS_FIELD, AS_PARAMETER, AS_RESULT } Position;

static const char *built_in_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_TYPES); i++) {
        if (strcmp(name, BUILT_IN_TYPES[i][0]) == 0) {
            return BUILT_IN_TYPES[i][1];
        }
    }
    return name;
}

// The two types that have to be freed are passed as safe handles.
static void put_opaque(Buffer *out, const char *name, Position position) {
    bool is_owned = strcmp(name, "CofferClient") == 0 || strcmp(name, "CofferServer") == 0;
    if (is_owned && position == AS_PARAMETER) {
        csharp_put_type(out, name);
        buffer_printf(out, "Handle");
    } else {
        buffer_printf(out, "IntPtr");
    }
}

static void put_type(Buffer *out, CType type, Position position) {
    const CDeclaration *declared = header_find(public_headers(), type.name);
    if (declared && declared->kind == C_OPAQUE) {
        put_opaque(out, type.name, position);
        return;
    }
    if (declared && declared->kind == C_ENUM) {
        csharp_put_type(out, type.name);
    } else if (declared && declared->kind == C_ALIAS) {
        put_type(out, declared->type, position);
    } else if (strcmp(type.name, "bool") == 0 && (position == AS_FIELD || type.pointers)) {
        buffer_printf(out, "byte");
    } else {
        buffer_printf(out, "%s", built_in_name(type.name));
    }
    buffer_printf(out, "%s", type.pointers ? "*" : "");
}

static void put_parameters(Buffer *out, CVariables parameters, Position position) {
    buffer_printf(out, "(");
    LIST_EACH (i, parameters) {
        const CVariable *parameter = &parameters.at[i];
        Buffer entry = {0};
        if (position == AS_PARAMETER && c_type_is(parameter->type, "bool")) {
            buffer_printf(&entry, "[MarshalAs(UnmanagedType.U1)] ");
        }
        put_type(&entry, parameter->type, position);
        buffer_printf(&entry, "%s %s%s", parameter->array_length ? "*" : "",
                      csharp_escape(parameter->name), parameter->name);
        csharp_put_listed(out, MEMBER_INDENT "    ", &entry);
    }
    buffer_printf(out, ");\n");
}

static void put_field(Buffer *out, const CVariable *field) {
    buffer_printf(out, MEMBER_INDENT "public %s", field->array_length ? "fixed " : "");
    if (field->is_callback) {
        buffer_printf(out, "IntPtr");
    } else {
        put_type(out, field->type, AS_FIELD);
    }
    buffer_printf(out, " %s%s", csharp_escape(field->name), field->name);
    if (field->array_length) {
        buffer_printf(out, "[%d]", (int)field->array_length);
    }
    buffer_printf(out, ";\n");
}

static void put_delegate(Buffer *out, const CVariable *field) {
    buffer_printf(out, "\n" MEMBER_INDENT
                       "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n" MEMBER_INDENT
                       "public delegate ");
    put_type(out, field->type, AS_FIELD);
    buffer_printf(out, " ");
    csharp_put_pascal(out, field->name);
    buffer_printf(out, "Callback");
    put_parameters(out, field->parameters, AS_FIELD);
}

static void put_struct(Buffer *out, const CDeclaration *type) {
    buffer_printf(out,
                  "\n    [StructLayout(LayoutKind.Sequential)]\n"
                  "    internal unsafe struct %s\n    {\n",
                  type->name);
    LIST_EACH (i, type->variables) {
        put_field(out, &type->variables.at[i]);
    }
    LIST_EACH (i, type->variables) {
        if (type->variables.at[i].is_callback) {
            put_delegate(out, &type->variables.at[i]);
        }
    }
    buffer_printf(out, "    }\n");
}

static void put_function(Buffer *out, const CDeclaration *function) {
    buffer_printf(out,
                  "\n" MEMBER_INDENT
                  "[DllImport(\"%.*s\", CallingConvention = CallingConvention.Cdecl)]\n",
                  (int)strcspn(function->file, "."), function->file);
    if (c_type_is(function->type, "bool")) {
        buffer_printf(out, MEMBER_INDENT "[return: MarshalAs(UnmanagedType.U1)]\n");
    }
    buffer_printf(out, MEMBER_INDENT "public static extern ");
    put_type(out, function->type, AS_RESULT);
    buffer_printf(out, " %s", function->name);
    // A safe handle is closed by the time that it frees its pointer.
    bool frees = strcmp(function->name, "coffer_destroy") == 0 ||
                 strcmp(function->name, "coffer_server_stop") == 0;
    put_parameters(out, function->variables, frees ? AS_FIELD : AS_PARAMETER);
}

static void put_constants(Buffer *out, const CDeclaration *constants) {
    LIST_EACH (i, constants->enumerators) {
        const CEnumerator *constant = &constants->enumerators.at[i];
        buffer_printf(out, "\n" MEMBER_INDENT "public const int %s = %d;\n", constant->name,
                      (int)constant->value);
    }
}

void write_csharp_native(Buffer *out) {
    csharp_open(out, "using System;\nusing System.Runtime.InteropServices;\n", "Coffer.Interop");
    HEADER_EACH (declaration, public_headers()) {
        if (declaration->kind == C_STRUCT) {
            put_struct(out, declaration);
        }
    }
    buffer_printf(out, "\n    internal static unsafe class Native\n    {");
    HEADER_EACH (declaration, public_headers()) {
        if (declaration->kind == C_FUNCTION) {
            put_function(out, declaration);
        } else if (declaration->kind == C_CONSTANTS) {
            put_constants(out, declaration);
        } else if (declaration->kind == C_TEXT) {
            buffer_printf(out, "\n" MEMBER_INDENT "public const string %s = \"%s\";\n",
                          declaration->name, declaration->text);
        }
    }
    buffer_printf(out, "    }\n}\n");
}

static void put_enum(Buffer *out, const CDeclaration *type) {
    buffer_printf(out, "\n    /// <summary>C's <c>%s</c>.</summary>\n    public enum ", type->name);
    csharp_put_type(out, type->name);
    buffer_printf(out, "\n    {\n");
    LIST_EACH (i, type->enumerators) {
        const CEnumerator *member = &type->enumerators.at[i];
        csharp_put_doc(out, MEMBER_INDENT, member->comment);
        buffer_printf(out, MEMBER_INDENT);
        csharp_put_member(out, type, member->name);
        buffer_printf(out, " = %d,\n", (int)member->value);
    }
    buffer_printf(out, "    }\n");
}

void write_csharp_enums(Buffer *out) {
    csharp_open(out, "", "Coffer");
    HEADER_EACH (declaration, public_headers()) {
        if (declaration->kind == C_ENUM) {
            put_enum(out, declaration);
        }
    }
    buffer_printf(out, "}\n");
}
