// Makes a class of Godot's, which extends RefCounted, of a C struct and a table of functions.
#ifndef COFFER_GODOT_CLASS_H
#define COFFER_GODOT_CLASS_H

#include "godot.h"

enum { METHOD_ARGUMENTS_MAX = 5 };

// The member that the method's signature names. It lasts until the method returns.
typedef union {
    bool flag;      // b
    int64_t number; // i
    char *text;     // t: a PackedByteArray of UTF-8 without NUL
    struct {
        const uint8_t *bytes;
        size_t size;
    };                       // p: a PackedByteArray
    const Variant *callable; // c
} Argument;

typedef struct {
    const char *name;
    // A letter for each argument. A call with any others is a script's error, and does not run.
    const char *signature;
    Variant (*run)(void *instance, const Argument *arguments);
} Method;

typedef struct {
    const char *name;
    bool is_abstract;      // Scripts cannot make one.
    size_t size;           // of an instance, which starts as zeros
    const Method *methods; // up to one without a name
    void (*finish)(void *instance);
} Class;

void class_register(const Class *class);
void class_unregister(const Class *class);

// The object owns the instance, and frees it once the last reference is gone.
GDExtensionObjectPtr class_instantiate(const Class *class, void **instance);

#endif
