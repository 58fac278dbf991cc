// The part of Godot's C interface that the extension uses, and its values as C's.
#ifndef COFFER_GODOT_GODOT_H
#define COFFER_GODOT_GODOT_H

#include <gdextension_interface.h>
#include <stdbool.h>

// Room for one of Godot's values. A Variant is largest in a build with double precision.
typedef struct {
    uint64_t opaque[5];
} Variant;

// A String or a StringName.
typedef struct {
    void *opaque;
} GodotText;

#define GODOT_FUNCTIONS(X)                                                                         \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(VariantCall, variant_call)                                                                   \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantNewCopy, variant_new_copy)

typedef struct {
    GDExtensionClassLibraryPtr library;
#define MEMBER(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(MEMBER)
#undef MEMBER
} Godot;

// It does not change after godot_load, so any thread may use it, and all that follows.
extern Godot godot;

// False if this Godot lacks one of the functions.
bool godot_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

GodotText godot_name(const char *text);
void godot_free_name(GodotText *name);
GodotText godot_string(const char *text);
void godot_free_string(GodotText *string);

// Each Variant that is returned is the caller's, to destroy or to return to Godot.
Variant variant_nil(void);
Variant variant_of_bool(bool value);
Variant variant_of_int(int64_t value);
Variant variant_of_text(const char *text);
Variant variant_of_bytes(const uint8_t *bytes, size_t size);
Variant variant_of_object(GDExtensionObjectPtr object);

// The Variant must have that type. Its bytes last as long as it does, and are NULL if there are
// none.
bool variant_to_bool(const Variant *variant);
int64_t variant_to_int(const Variant *variant);
const uint8_t *variant_to_bytes(const Variant *variant, size_t *size);

// The Variant must have that method.
Variant variant_call(const Variant *self, const char *method, const Variant *const *arguments,
                     int count);

#endif
