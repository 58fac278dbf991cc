#include "language/scenario.h"

#include "base/text.h"

enum { ERRORS_MAX = 100 };

static bool check_place(const Statement *statement, size_t earlier, bool has_rig,
                        Problem *problem) {
    if (statement->form == FORM_rig_catalog) {
        return earlier == 0 || fail(problem, "catalog must be the first statement");
    }
    return has_rig || FORMS[statement->form].kind != KIND_rig ||
           fail(problem, "%s works only in `coffer test`", statement->words.at[0]);
}

static bool parse_line(Scenario *scenario, Slice line, size_t number, bool has_rig,
                       Problem *problem) {
    Words words = {0};
    bool is_sound = statement_split(line, &words, problem);
    if (!is_sound || words.count == 0) {
        words_free(&words);
        return is_sound;
    }
    Statement statement;
    is_sound = statement_parse(&statement, words, NULL, problem) &&
               check_place(&statement, scenario->count, has_rig, problem);
    statement.line = number;
    LIST_ADD(*scenario, statement);
    return is_sound;
}

static void add_error(Buffer *errors, const char *path, const Problem *problem) {
    text_escape(errors, slice_of(path));
    buffer_printf(errors, ":");
    text_escape(errors, slice_of(problem->text));
    buffer_printf(errors, "\n");
}

bool scenario_parse(Scenario *scenario, const char *path, Slice text, bool has_rig,
                    Buffer *errors) {
    Problem problem;
    if (!text_of_file(&text, &problem)) {
        add_error(errors, path, &problem);
        return false;
    }
    size_t mistakes = 0;
    Slice line;
    for (size_t number = 1; mistakes < ERRORS_MAX && next_line(&text, &line); number++) {
        if (!parse_line(scenario, line, number, has_rig, &problem)) {
            fail(&problem, "%zu: %s%s", number, problem.text,
                 ++mistakes == ERRORS_MAX ? " (and perhaps more)" : "");
            add_error(errors, path, &problem);
        }
    }
    if (mistakes == 0 && scenario->count == 0) {
        add_error(errors, path, &(Problem){"1: there is no statement, so nothing would be tested"});
    }
    return mistakes == 0 && scenario->count > 0;
}

void scenario_free(Scenario *scenario) {
    LIST_EACH (i, *scenario) {
        statement_free(&scenario->at[i]);
    }
    free(scenario->at);
}
