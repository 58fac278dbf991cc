#include "godot.h"

#include "base/require.h"

#include <string.h>

Godot godot;

bool godot_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool has_all = true;
    godot.library = library;
#define LOAD(type, name)                                                                           \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                          \
    has_all &= godot.name != NULL;
    GODOT_FUNCTIONS(LOAD)
#undef LOAD
    return has_all;
}

GodotText godot_name(const char *text) {
    GodotText name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void godot_free_name(GodotText *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

GodotText godot_string(const char *text) {
    GodotText string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

void godot_free_string(GodotText *string) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(string);
}

static Variant empty(GDExtensionVariantType type) {
    Variant variant;
    GDExtensionCallError error = {GDEXTENSION_CALL_OK};
    godot.variant_construct(type, &variant, NULL, 0, &error);
    REQUIRE(error.error == GDEXTENSION_CALL_OK);
    return variant;
}

static Variant wrap(GDExtensionVariantType type, void *value) {
    Variant variant;
    godot.get_variant_from_type_constructor(type)(&variant, value);
    return variant;
}

static void *inside(GDExtensionVariantType type, const Variant *variant) {
    REQUIRE(godot.variant_get_type(variant) == type);
    return godot.variant_get_ptr_internal_getter(type)((Variant *)variant);
}

Variant variant_nil(void) {
    return empty(GDEXTENSION_VARIANT_TYPE_NIL);
}

Variant variant_of_bool(bool value) {
    GDExtensionBool byte = value;
    return wrap(GDEXTENSION_VARIANT_TYPE_BOOL, &byte);
}

Variant variant_of_int(int64_t value) {
    return wrap(GDEXTENSION_VARIANT_TYPE_INT, &value);
}

Variant variant_of_text(const char *text) {
    GodotText string = godot_string(text);
    Variant variant = wrap(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    godot_free_string(&string);
    return variant;
}

Variant variant_of_bytes(const uint8_t *bytes, size_t size) {
    Variant variant = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (size == 0) {
        return variant;
    }
    Variant wanted = variant_of_int((int64_t)size);
    Variant error = variant_call(&variant, "resize", (const Variant *[]){&wanted}, 1);
    REQUIRE(variant_to_int(&error) == 0);
    void *array = inside(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &variant);
    memcpy(godot.packed_byte_array_operator_index(array, 0), bytes, size);
    return variant;
}

Variant variant_of_object(GDExtensionObjectPtr object) {
    return wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

bool variant_to_bool(const Variant *variant) {
    return *(const bool *)inside(GDEXTENSION_VARIANT_TYPE_BOOL, variant);
}

int64_t variant_to_int(const Variant *variant) {
    return *(const int64_t *)inside(GDEXTENSION_VARIANT_TYPE_INT, variant);
}

const uint8_t *variant_to_bytes(const Variant *variant, size_t *size) {
    const void *array = inside(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, variant);
    Variant count = variant_call(variant, "size", NULL, 0);
    *size = (size_t)variant_to_int(&count);
    return *size > 0 ? godot.packed_byte_array_operator_index_const(array, 0) : NULL;
}

Variant variant_call(const Variant *self, const char *method, const Variant *const *arguments,
                     int count) {
    GodotText name = godot_name(method);
    Variant result;
    GDExtensionCallError error = {GDEXTENSION_CALL_OK};
    godot.variant_call((Variant *)self, &name, (const GDExtensionConstVariantPtr *)arguments, count,
                       &result, &error);
    REQUIRE(error.error == GDEXTENSION_CALL_OK);
    godot_free_name(&name);
    return result;
}
