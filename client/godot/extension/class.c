#include "class.h"

#include "base/require.h"

#include <stdlib.h>
#include <string.h>

// From `godot --dump-extension-api`. Later versions keep a method under its old hash.
static const GDExtensionInt OBJECT_NOTIFICATION_HASH = 4023243586;
enum { NOTIFICATION_POSTINITIALIZE = 0, PROPERTY_USAGE_NIL_IS_VARIANT = 1 << 17 };

static GDExtensionVariantType type_of(char letter) {
    switch (letter) {
    case 'b':
        return GDEXTENSION_VARIANT_TYPE_BOOL;
    case 'i':
        return GDEXTENSION_VARIANT_TYPE_INT;
    case 'c':
        return GDEXTENSION_VARIANT_TYPE_CALLABLE;
    default:
        REQUIRE(letter == 't' || letter == 'p');
        return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    }
}

static bool fits(char letter, const Variant *given) {
    if (godot.variant_get_type(given) != type_of(letter)) {
        return false;
    }
    if (letter != 't') {
        return true;
    }
    size_t size = 0;
    const uint8_t *bytes = variant_to_bytes(given, &size);
    return size == 0 || !memchr(bytes, 0, size);
}

static GDExtensionCallError check_call(const char *signature,
                                       const GDExtensionConstVariantPtr *given, int64_t count) {
    int32_t wanted = (int32_t)strlen(signature);
    if (count < wanted) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
    }
    if (count > wanted) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    }
    for (int32_t i = 0; i < wanted; i++) {
        if (!fits(signature[i], given[i])) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                          (int32_t)type_of(signature[i])};
        }
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK};
}

static char *copy_text(const Variant *given) {
    size_t size = 0;
    const uint8_t *bytes = variant_to_bytes(given, &size);
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    if (size > 0) {
        memcpy(text, bytes, size);
    }
    return text;
}

static Argument read_argument(char letter, const Variant *given) {
    Argument argument;
    switch (letter) {
    case 'b':
        argument.flag = variant_to_bool(given);
        break;
    case 'i':
        argument.number = variant_to_int(given);
        break;
    case 'c':
        argument.callable = given;
        break;
    case 't':
        argument.text = copy_text(given);
        break;
    default:
        argument.bytes = variant_to_bytes(given, &argument.size);
    }
    return argument;
}

static void call_method(void *context, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                        GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Method *method = context;
    *error = check_call(method->signature, given, count);
    if (error->error != GDEXTENSION_CALL_OK) {
        return;
    }
    Argument arguments[METHOD_ARGUMENTS_MAX];
    for (int i = 0; i < count; i++) {
        arguments[i] = read_argument(method->signature[i], given[i]);
    }
    Variant returned = method->run(instance, arguments);
    godot.variant_new_copy(result, &returned); // It holds nil, which needs no destroying.
    godot.variant_destroy(&returned);
    for (int i = 0; i < count; i++) {
        if (method->signature[i] == 't') {
            free(arguments[i].text);
        }
    }
}

// Godot calls a method of any number of arguments only with Variants, so one function serves.
static void register_method(const GodotText *class_name, const Method *method) {
    REQUIRE(strlen(method->signature) <= METHOD_ARGUMENTS_MAX);
    GodotText name = godot_name(method->name);
    GodotText no_name = godot_name("");
    GodotText no_hint = godot_string("");
    GDExtensionPropertyInfo any = {.name = &no_name,
                                   .class_name = &no_name,
                                   .hint_string = &no_hint,
                                   .usage = PROPERTY_USAGE_NIL_IS_VARIANT};
    GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = (void *)method,
        .call_func = call_method,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = true,
        .return_value_info = &any,
    };
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    godot_free_string(&no_hint);
    godot_free_name(&no_name);
    godot_free_name(&name);
}

static GDExtensionObjectPtr construct(const Class *class, void **instance) {
    *instance = calloc(1, class->size);
    REQUIRE(*instance);
    GodotText base = godot_name("RefCounted");
    GodotText name = godot_name(class->name);
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&base);
    godot.object_set_instance(object, &name, *instance);
    godot_free_name(&name);
    godot_free_name(&base);
    return object;
}

static void postinitialize(GDExtensionObjectPtr object) {
    GodotText class_name = godot_name("Object");
    GodotText name = godot_name("notification");
    GDExtensionMethodBindPtr notify =
        godot.classdb_get_method_bind(&class_name, &name, OBJECT_NOTIFICATION_HASH);
    REQUIRE(notify);
    int64_t what = NOTIFICATION_POSTINITIALIZE;
    GDExtensionBool is_reversed = false;
    godot.object_method_bind_ptrcall(notify, object,
                                     (GDExtensionConstTypePtr[]){&what, &is_reversed}, NULL);
    godot_free_name(&name);
    godot_free_name(&class_name);
}

GDExtensionObjectPtr class_instantiate(const Class *class, void **instance) {
    GDExtensionObjectPtr object = construct(class, instance);
    postinitialize(object);
    return object;
}

static GDExtensionObjectPtr create_instance(void *class, GDExtensionBool must_postinitialize) {
    void *instance = NULL;
    return must_postinitialize ? class_instantiate(class, &instance) : construct(class, &instance);
}

static void free_instance(void *context, GDExtensionClassInstancePtr instance) {
    const Class *class = context;
    class->finish(instance);
    free(instance);
}

void class_register(const Class *class) {
    GodotText name = godot_name(class->name);
    GodotText base = godot_name("RefCounted");
    GDExtensionClassCreationInfo5 info = {
        .is_abstract = class->is_abstract,
        .is_exposed = true,
        .create_instance_func = class->is_abstract ? NULL : create_instance,
        .free_instance_func = free_instance,
        .class_userdata = (void *)class,
    };
    godot.classdb_register_extension_class5(godot.library, &name, &base, &info);
    for (const Method *method = class->methods; method->name; method++) {
        register_method(&name, method);
    }
    godot_free_name(&base);
    godot_free_name(&name);
}

void class_unregister(const Class *class) {
    GodotText name = godot_name(class->name);
    godot.classdb_unregister_extension_class(godot.library, &name);
    godot_free_name(&name);
}
