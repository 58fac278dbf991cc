// One line of a scenario or of the prompt, parsed and checked:
//     FORM [if unchanged] [-> OUTCOME | &]
// "await" in place of "expect" tries again until the expectation holds.
#ifndef COFFER_STATEMENT_H
#define COFFER_STATEMENT_H

#include "coffer.h"
#include "language/pattern.h"

#define GAME_ACTOR "game"

typedef enum {
    KIND_send,   // a request: it may have a guard, and an outcome or &
    KIND_act,    // connect may be refused; connect and disconnect may have &
    KIND_expect, // may start with await
    KIND_rig,    // only for `coffer test`; server start may be refused
} FormKind;

typedef enum {
#define FORM(kind, name, pattern, help) FORM_##kind##_##name,
#include "language/forms.def"
#undef FORM
    FORM_COUNT
} FormId;

typedef struct {
    FormKind kind;
    const char *pattern;
    const char *help;
} Form;

extern const Form FORMS[FORM_COUNT];

typedef struct {
    size_t line;
    Words words;
    FormId form;
    Captures given;
    Captures outcome;
    bool is_guarded;
    bool is_unawaited;
    bool is_repeated;
} Statement;

// Cuts a line into words, and keeps its JSON as it is written. The actor may be left out.
bool statement_split(Slice line, Words *words, Problem *problem);
// Takes `words`, of which there is at least one. A statement that starts with a verb is
// `usual_actor`'s, unless that is NULL. Call statement_free either way.
bool statement_parse(Statement *statement, Words words, const char *usual_actor, Problem *problem);
void statement_free(Statement *statement);

// Whether the word follows the actor in some form.
bool is_verb(const char *word);
// Whether the words start with their verb. There is at least one.
bool is_actor_left_out(char *const *words, size_t count);

#endif
