// The kinds of a call's parameters, and what each is in each client's language.
#ifndef COFFER_ARGUMENTS_H
#define COFFER_ARGUMENTS_H

// In these texts `$` stands for the parameter's name. They are NULL where a client lacks the kind.
typedef struct {
    const char *kind;
    const char *c_parameter;
    const char *c_value;
    const char *lua_parameter; // as an annotation
    const char *lua_value;
    const char *godot_type;
    const char *godot_lines; // they fill in `request`, and `@` stands for the field's name
} ArgumentKind;

// Fails the generator for a kind that is not listed.
const ArgumentKind *argument_kind(const char *kind);

#endif
