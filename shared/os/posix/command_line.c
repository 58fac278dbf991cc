#include "os/command_line.h"

#include "base/text.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

enum { HELP_OPTION = 'h', FIRST_OPTION = 256 };

// The position of `word` among `words`, or -1.
static int position_in(const char *words, const char *separator, const char *word) {
    for (int position = 0; *words; position++) {
        size_t size = strcspn(words, separator);
        if (slice_is((Slice){(const uint8_t *)words, size}, word)) {
            return position;
        }
        words += size + (words[size] != '\0');
    }
    return -1;
}

static bool takes(const Command *command, const Option *option) {
    return position_in(command->options, " ", option->name) >= 0;
}

static void variable_of(const Option *option, char variable[64]) {
    snprintf(variable, 64, "COFFER_%s", option->name);
    for (char *letter = variable; *letter; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    }
}

static void print_option(const Option *option) {
    char text[64];
    snprintf(text, sizeof text, "%s %s", option->name, option->value ? option->value : "");
    printf("  --%-26s %s", text, option->help);
    if (option->fallback) {
        printf(" (default %s)", option->fallback);
    }
    if (option->is_in_environment) {
        variable_of(option, text);
        printf(" [%s]", text);
    }
    printf("\n");
}

// For one command, or for all if it is NULL.
static int print_help(const Program *program, const Command *only) {
    printf("Usage: %s %s [OPTION]... %s\n%s\n", program->name, only ? only->name : "COMMAND",
           only ? only->arguments : "", only ? only->help : program->summary);
    if (only == NULL) {
        printf("\nCommands:\n");
    }
    for (const Command *command = program->commands; !only && command->name; command++) {
        char text[64];
        snprintf(text, sizeof text, "%s %s", command->name, command->arguments);
        printf("  %-28s %s\n", text, command->help);
    }
    printf("\nOptions:\n");
    for (const Option *option = program->options; option->name; option++) {
        if (only == NULL || takes(only, option)) {
            print_option(option);
        }
    }
    print_option(&(Option){"help", NULL, "show this help; after a command, only its options"});
    print_option(&(Option){"version", NULL, "show the version"});
    printf("\nThe exit status is 0 for success, 1 for a failed check or run, and 2 for wrong "
           "usage.\n");
    return EXIT_SUCCESS;
}

static void print_problem(const Invocation *invocation, const Problem *problem) {
    Buffer line = {0};
    text_escape(&line, slice_of(problem->text));
    fprintf(stderr, "%s: %s", invocation->program->name, buffer_text(&line));
    buffer_free(&line);
}

int report_failure(const Invocation *invocation, const Problem *problem) {
    print_problem(invocation, problem);
    fprintf(stderr, "\n");
    return EXIT_FAILURE;
}

int report_misuse(const Invocation *invocation, const Problem *problem) {
    const Command *command = invocation->command;
    print_problem(invocation, problem);
    fprintf(stderr, " (see `%s %s%s--help`)\n", invocation->program->name,
            command ? command->name : "", command ? " " : "");
    return EXIT_USAGE;
}

static bool find_command(Invocation *invocation, const char *name, Problem *problem) {
    Suggestion suggestion = suggestion_for(name);
    for (const Command *command = invocation->program->commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            invocation->command = command;
            return true;
        }
        suggestion_offer(&suggestion, command->name);
    }
    return suggestion_is_close(&suggestion)
               ? fail(problem, "unknown command \"%s\"; did you mean \"%s\"?", name,
                      suggestion.nearest)
               : fail(problem, "unknown command \"%s\"", name);
}

static bool take_default(Invocation *invocation, size_t index, Problem *problem) {
    const Option *option = &invocation->program->options[index];
    char variable[64];
    variable_of(option, variable);
    const char *value = option->is_in_environment ? getenv(variable) : NULL;
    value = value && *value ? value : option->fallback;
    if (value && option->value == NULL && position_in("1 true yes on", " ", value) < 0) {
        return position_in("0 false no off", " ", value) >= 0 ||
               fail(problem, "%s must be 1 or 0", variable);
    }
    invocation->values[index] = value;
    return true;
}

static bool parse_options(Invocation *invocation, int argc, char **argv, bool *wants_help,
                          Problem *problem) {
    const Option *options = invocation->program->options;
    struct option known[OPTIONS_MAX + 2] = {{"help", no_argument, NULL, HELP_OPTION}};
    for (size_t i = 0, count = 1; options[i].name; i++) {
        if (takes(invocation->command, &options[i])) {
            known[count++] = (struct option){options[i].name, options[i].value != NULL, NULL,
                                             FIRST_OPTION + (int)i};
            if (!take_default(invocation, i, problem)) {
                return false;
            }
        }
    }
    for (int found; (found = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        // An abbreviation that worked today would break with the next option.
        const char *typed = argv[optind - 1 - (optarg && optarg == argv[optind - 1])];
        size_t length = strcspn(typed, "="); // a secret may follow that
        if (found >= FIRST_OPTION && length == 2 + strlen(options[found - FIRST_OPTION].name)) {
            invocation->values[found - FIRST_OPTION] = optarg ? optarg : "1";
            invocation->is_typed[found - FIRST_OPTION] = true;
        } else if (found == HELP_OPTION) {
            *wants_help = true;
        } else if (found == '?' && optopt != 0 && optopt < FIRST_OPTION) {
            // Within a word such as -dev, `typed` is the argument before it, which may be a secret.
            return fail(problem, "unknown option -%c", isgraph((uint8_t)optopt) ? optopt : '?');
        } else {
            return fail(problem, found == ':' ? "%.*s needs a value" : "unknown option %.*s",
                        (int)length, typed);
        }
    }
    invocation->arguments = argv + optind;
    invocation->count = (size_t)(argc - optind);
    return true;
}

int command_line_run(const Program *program, int argc, char **argv) {
    Invocation invocation = {.program = program};
    Problem problem = {"a command is needed"};
    if (argc > 1 && position_in("--help -h help", " ", argv[1]) >= 0) {
        return print_help(program, NULL);
    }
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", program->name, COFFER_VERSION);
        return EXIT_SUCCESS;
    }
    bool wants_help = false;
    if (argc < 2 || !find_command(&invocation, argv[1], &problem) || !invocation.command ||
        !parse_options(&invocation, argc - 1, argv + 1, &wants_help, &problem)) {
        return report_misuse(&invocation, &problem);
    }
    const Command *command = invocation.command;
    if (wants_help) {
        return print_help(program, command);
    }
    if (invocation.count < command->least || invocation.count > command->most) {
        fail(&problem, "%s takes %s", command->name,
             command->most ? command->arguments : "only options");
        return report_misuse(&invocation, &problem);
    }
    return command->run(&invocation);
}

static size_t index_of(const Invocation *invocation, const char *name) {
    size_t index = 0;
    while (strcmp(invocation->program->options[index].name, name) != 0) {
        index++;
    }
    return index;
}

const char *option_text(const Invocation *invocation, const char *name) {
    return invocation->values[index_of(invocation, name)];
}

bool option_is_typed(const Invocation *invocation, const char *name) {
    return invocation->is_typed[index_of(invocation, name)];
}

bool option_int(const Invocation *invocation, const char *name, int64_t least, int64_t most,
                int64_t *value, Problem *problem) {
    return (text_to_int(slice_of(option_text(invocation, name)), value) && *value >= least &&
            *value <= most) ||
           fail(problem, "--%s must be a whole number from %" PRId64 " to %" PRId64, name, least,
                most);
}

bool option_choice(const Invocation *invocation, const char *name, const char *choices, int *choice,
                   Problem *problem) {
    *choice = position_in(choices, "|", option_text(invocation, name));
    return *choice >= 0 || fail(problem, "--%s must be one of %s", name, choices);
}

bool option_either(const Invocation *invocation, const char *first_name, const char **first,
                   const char *second_name, const char **second, Problem *problem) {
    bool is_first_typed = option_is_typed(invocation, first_name);
    bool is_second_typed = option_is_typed(invocation, second_name);
    *first = is_second_typed && !is_first_typed ? NULL : option_text(invocation, first_name);
    *second = is_first_typed && !is_second_typed ? NULL : option_text(invocation, second_name);
    return !*first || !*second ||
           fail(problem, "give --%s or --%s, not both", first_name, second_name);
}
