// A program's commands and options, as data. Parsing, help and environment variables come from it.
// Misuse prints one line, and exits with 2.
#ifndef COFFER_COMMAND_LINE_H
#define COFFER_COMMAND_LINE_H

#include "base/bytes.h"
#include "base/problem.h"

enum { EXIT_USAGE = 2, OPTIONS_MAX = 40 };

typedef struct {
    const char *name;
    const char *value; // what help calls it; NULL for a flag
    const char *help;
    const char *fallback;
    bool is_in_environment; // --rate-limit as COFFER_RATE_LIMIT; the command line wins
} Option;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    const char *arguments;
    const char *help;
    const char *options; // the names of those that it takes, with spaces between
    size_t least;        // arguments
    size_t most;
    int (*run)(const Invocation *invocation);
} Command;

// Both lists end with a nameless entry.
typedef struct {
    const char *name;
    const char *summary;
    const Command *commands;
    const Option *options;
} Program;

struct Invocation {
    const Program *program;
    const Command *command;
    const char *values[OPTIONS_MAX];
    bool is_typed[OPTIONS_MAX];
    char **arguments;
    size_t count;
};

// Returns the exit status.
int command_line_run(const Program *program, int argc, char **argv);

// NULL if it has no value, or is a flag that is off.
const char *option_text(const Invocation *invocation, const char *name);
// Whether it was given on the command line.
bool option_is_typed(const Invocation *invocation, const char *name);
bool option_int(const Invocation *invocation, const char *name, int64_t least, int64_t most,
                int64_t *value, Problem *problem);
// The value's position in `choices`, which are written "a|b|c".
bool option_choice(const Invocation *invocation, const char *name, const char *choices, int *choice,
                   Problem *problem);
// Of two options that exclude each other, one that was typed overrides one from the environment.
bool option_either(const Invocation *invocation, const char *first_name, const char **first,
                   const char *second_name, const char **second, Problem *problem);

// Both print one line, and return the exit status.
int report_misuse(const Invocation *invocation, const Problem *problem);
int report_failure(const Invocation *invocation, const Problem *problem);

#endif
