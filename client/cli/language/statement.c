#include "language/statement.h"

#include "base/json_value.h"
#include "base/text.h"
#include "language/choice.h"

#include <ctype.h>
#include <string.h>

enum { FRAMES_MAX = 1000000, DELAY_MS_MAX = 10000, WORDS_BEFORE_JSON_MAX = 12 };

const Form FORMS[FORM_COUNT] = {
#define FORM(kind, name, pattern, help) {KIND_##kind, pattern, help},
#include "language/forms.def"
#undef FORM
};

static const char *const OUTCOMES[] = {
    "refused [REASON] [step N]", "leftover N [slot SLOT] [repeated]",
    "slot SLOT [repeated]",      "crafted N [repeated]",
    "value N [repeated]",        "repeated",
};

bool is_verb(const char *word) {
    for (const Form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        Slice pattern = slice_of(form->pattern);
        Slice verb;
        if (slice_strip(&pattern, "ACTOR ") && next_part(&pattern, ' ', &verb) &&
            slice_is(verb, word)) {
            return true;
        }
    }
    return false;
}

// Scripts may have players with the names of these verbs, as in "data click 0".
static bool may_be_actor(const char *verb) {
    static const char *const VERBS[] = {"data",     "bind", "unbind", "assign",
                                        "unassign", "why",  "join",   "leave"};
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        if (strcmp(verb, VERBS[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool is_actor_left_out(char *const *words, size_t count) {
    bool names_actor =
        count > 1 && may_be_actor(words[0]) && is_verb(words[1]) && !may_be_actor(words[1]);
    return is_verb(words[0]) && !names_actor;
}

static bool is_json_wanted(char *const *words, size_t count) {
    for (const Form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        if (strstr(form->pattern, "JSON") == NULL) {
            continue;
        }
        Captures captures = {0};
        Mismatch mismatch;
        pattern_match(form->pattern, words, count, &captures, &mismatch);
        captures_free(&captures);
        if (mismatch.matched == count && slice_is(mismatch.wanted, "JSON")) {
            return true;
        }
    }
    return false;
}

static bool is_json_next(const Words *words) {
    if (words->count == 0 || words->count > WORDS_BEFORE_JSON_MAX) {
        return false;
    }
    char actor[] = GAME_ACTOR;
    char expect[] = "expect";
    char *whole[WORDS_BEFORE_JSON_MAX + 1] = {actor};
    size_t first = is_actor_left_out(words->at, words->count) ? 1 : 0;
    memcpy(whole + first, words->at, words->count * sizeof *whole);
    if (strcmp(whole[0], "await") == 0) {
        whole[0] = expect;
    }
    return is_json_wanted(whole, first + words->count);
}

bool statement_split(Slice line, Words *words, Problem *problem) {
    return words_split(line, is_json_next, words, problem);
}

// Keeps, among the forms that failed, those that got furthest.
typedef struct {
    size_t matched;
    LIST(FormId) forms;
    Words keywords; // that would have fitted there
} Nearest;

static void consider(Nearest *nearest, FormId form, Mismatch mismatch) {
    if (mismatch.matched > nearest->matched) {
        nearest->matched = mismatch.matched;
        nearest->forms.count = 0;
        words_free(&nearest->keywords);
    }
    if (mismatch.matched == nearest->matched) {
        LIST_ADD(nearest->forms, form);
        for (Slice word; next_part(&mismatch.wanted, '|', &word) && islower(word.data[0]);) {
            LIST_ADD(nearest->keywords, slice_alloc_text(word));
        }
    }
}

static Suggestion suggest(const Nearest *nearest, const char *word) {
    Suggestion suggestion = suggestion_for(word);
    LIST_EACH (i, nearest->keywords) {
        suggestion_offer(&suggestion, nearest->keywords.at[i]);
    }
    return suggestion;
}

// At the prompt a misspelt verb is first taken for an actor's name.
static bool explain_verb(const Nearest *nearest, char *const *words, Problem *problem) {
    Suggestion verb = suggest(nearest, words[0]);
    return nearest->matched == 1 && suggestion_is_close(&verb) &&
           !fail(problem, "\"%.100s\" is no verb; did you mean \"%s\"?", words[0], verb.nearest);
}

static void explain(const Nearest *nearest, char *const *words, size_t count, Problem *problem) {
    Buffer text = {0};
    const char *found = nearest->matched < count ? words[nearest->matched] : "";
    Suggestion suggestion = suggest(nearest, found);
    if (!(*found && suggestion_is_close(&suggestion)) && !is_verb(words[0]) &&
        explain_verb(nearest, words, problem)) {
        return;
    }
    if (nearest->matched == count) {
        buffer_printf(&text,
                      count > 1 ? "the statement ends early" : "\"%.100s\" alone is no statement",
                      words[0]);
    } else {
        buffer_printf(&text, "did not expect \"%.100s\" after \"%.100s\"", found,
                      nearest->matched ? words[nearest->matched - 1] : "");
    }
    if (*found && suggestion_is_close(&suggestion)) {
        buffer_printf(&text, "; did you mean \"%s\"?", suggestion.nearest);
    } else if (nearest->forms.count <= 3) {
        LIST_EACH (i, nearest->forms) {
            buffer_printf(&text, "%s %s", i ? ", or" : "; write",
                          FORMS[nearest->forms.at[i]].pattern);
        }
    } else if (is_verb(words[0])) {
        buffer_printf(&text, "; start with who acts, as in: alice %s", words[0]);
    }
    fail(problem, "%s", buffer_text(&text));
    buffer_free(&text);
}

static bool match_form(Statement *statement, char *const *words, size_t count, Problem *problem) {
    Nearest nearest = {0};
    FormId form = 0;
    Mismatch mismatch;
    while (form < FORM_COUNT &&
           !pattern_match(FORMS[form].pattern, words, count, &statement->given, &mismatch)) {
        consider(&nearest, form++, mismatch);
    }
    if (form == FORM_COUNT) {
        explain(&nearest, words, count, problem);
    }
    statement->form = form;
    free(nearest.forms.at);
    words_free(&nearest.keywords);
    return form < FORM_COUNT;
}

static bool match_outcome(Statement *statement, char *const *words, size_t count,
                          Problem *problem) {
    Mismatch mismatch;
    for (size_t i = 0; i < COUNT_OF(OUTCOMES); i++) {
        if (pattern_match(OUTCOMES[i], words, count, &statement->outcome, &mismatch)) {
            return true;
        }
    }
    return fail(problem, "after -> write %s, leftover N, slot SLOT, crafted N, value N or repeated",
                OUTCOMES[0]);
}

static bool check_reason(const char *name, Problem *problem) {
    Suggestion suggestion = suggestion_for(name);
    for (int reason = COFFER_OK + 1; reason < COFFER_REASON_MAX; reason++) {
        const char *known = coffer_reason_name((CofferReason)reason);
        if (strcmp(known, coffer_reason_name(COFFER_REASON_MAX)) == 0) {
            continue;
        }
        if (strcmp(known, name) == 0) {
            return true;
        }
        suggestion_offer(&suggestion, known);
    }
    return fail(problem, "\"%.100s\" is not a reason; the nearest is \"%s\"", name,
                suggestion.nearest);
}

static bool check_faults(const Captures *given, Problem *problem) {
    LIST_EACH (i, given->numbers) {
        const char *fault = given->keywords.at[i + 1];
        int most = strcmp(fault, "loss") == 0 || strcmp(fault, "dup") == 0 ? 100 : DELAY_MS_MAX;
        if (given->numbers.at[i] < 0 || given->numbers.at[i] > most) {
            return fail(problem, "%s must be from 0 to %d", fault, most);
        }
    }
    return true;
}

static bool check_choice(const Statement *statement, Problem *problem) {
    Choice choice;
    bool is_sound = choice_read(&choice, &statement->given, 0, problem) &&
                    (statement->form == FORM_act_undo ||
                     ((choice.applies < 0 || fail(problem, "only undo takes apply")) &&
                      (!choice.is_restoring || fail(problem, "only undo takes restoring"))));
    free(choice.numbers.at);
    return is_sound;
}

// A request's JSON is left for the server to refuse. An expectation's could never hold.
static bool check_json(const char *json, Problem *problem) {
    Buffer canonical = {0};
    Problem cause;
    bool is_sound = strcmp(json, "none") == 0 ||
                    json_put_canonical(&canonical, slice_of(json), &cause) ||
                    fail(problem, "the data is not JSON:%s", strchr(cause.text, ':') + 1);
    buffer_free(&canonical);
    return is_sound;
}

static bool check_values(const Statement *statement, Problem *problem) {
    const Captures *given = &statement->given;
    switch (statement->form) {
    case FORM_send_craft:
    case FORM_send_craft_in:
        return !given->numbers.count || !captures_have(given, "max") ||
               fail(problem, "give a number or max, not both");
    case FORM_send_destroy:
        return given->keywords.count < 3 || fail(problem, "give discard or into, not both");
    case FORM_act_frames:
        return (given->numbers.at[0] >= 0 && given->numbers.at[0] <= FRAMES_MAX) ||
               fail(problem, "frames must be from 0 to %d", FRAMES_MAX);
    case FORM_expect_cues:
        return given->keywords.count == 3 ||
               !(captures_have(given, "none") || captures_have(given, "any")) ||
               fail(problem, "none and any stand alone");
    case FORM_expect_data:
    case FORM_expect_saved_data:
    case FORM_expect_sees_data:
        return check_json(given->json, problem);
    case FORM_expect_ended:
        return check_reason(given->names.at[0], problem);
    case FORM_act_history:
    case FORM_act_undo:
        return check_choice(statement, problem);
    case FORM_rig_faults:
        return check_faults(given, problem);
    default:
        return true;
    }
}

static bool check_ending(const Statement *statement, Problem *problem) {
    FormId form = statement->form;
    const Captures *outcome = &statement->outcome;
    bool is_request = FORMS[form].kind == KIND_send;
    bool is_refusal = captures_have(outcome, "refused");
    if (statement->is_unawaited && outcome->keywords.count) {
        return fail(problem, "a line with & may end either way, so it takes no ->");
    }
    if (!is_request &&
        (statement->is_guarded ||
         (statement->is_unawaited && form != FORM_act_connect && form != FORM_act_disconnect) ||
         (outcome->keywords.count &&
          !(is_refusal &&
            (form == FORM_act_connect || form == FORM_rig_start || form == FORM_act_undo))))) {
        return fail(problem, "only a request can end like that");
    }
    return !is_refusal || outcome->names.count == 0 || check_reason(outcome->names.at[0], problem);
}

static bool is_word(const Words *words, size_t index, const char *word) {
    return index < words->count && strcmp(words->at[index], word) == 0;
}

static bool parse(Statement *statement, const Words *words, Problem *problem) {
    size_t count = words->count;
    statement->is_unawaited = count > 1 && is_word(words, count - 1, "&");
    count -= statement->is_unawaited;
    size_t end = 1;
    while (end < count && !is_word(words, end, "->")) {
        end++;
    }
    statement->is_guarded =
        end > 2 && is_word(words, end - 2, "if") && is_word(words, end - 1, "unchanged");
    return match_form(statement, words->at, end - (statement->is_guarded ? 2 : 0), problem) &&
           (end == count ||
            match_outcome(statement, words->at + end + 1, count - end - 1, problem)) &&
           check_values(statement, problem) && check_ending(statement, problem);
}

bool statement_parse(Statement *statement, Words words, const char *usual_actor, Problem *problem) {
    *statement = (Statement){.words = words};
    Words *own = &statement->words;
    if (usual_actor && is_actor_left_out(own->at, own->count)) {
        words_prepend(own, usual_actor);
    }
    statement->is_repeated = is_word(own, 0, "await");
    if (statement->is_repeated) {
        free(own->at[0]);
        own->at[0] = alloc_text("expect");
    }
    return parse(statement, own, problem);
}

void statement_free(Statement *statement) {
    captures_free(&statement->given);
    captures_free(&statement->outcome);
    words_free(&statement->words);
}
