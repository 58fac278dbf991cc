// `coffer connect`: statements from a person or a pipe, with the slots drawn as they change.
#include "commands.h"
#include "drawing.h"
#include "line_input.h"
#include "perform.h"

#include <string.h>

enum { FRAMES_BEFORE_CUES = 30 };

static bool has_news(Actor *actor) {
    return actor->is_changed || actor->stage->output.size;
}

static void show_news(Actor *actor) {
    if (actor->is_changed) {
        actor->is_changed = false;
        draw_client(&actor->stage->output, actor->client);
    }
    show_output(actor->stage);
}

static void help(Buffer *out, bool is_about_expectations) {
    for (const Form *form = FORMS; form < FORMS + FORM_COUNT; form++) {
        Slice pattern = slice_of(form->pattern);
        Slice text = slice_of(form->help);
        slice_strip(&pattern, "ACTOR ");
        bool is_games = slice_strip(&text, "game");
        slice_strip(&text, ": ");
        if (form->kind != KIND_rig && (form->kind == KIND_expect) == is_about_expectations) {
            int padding = text.size ? MAX_OF(44 - (int)pattern.size - (is_games ? 5 : 0), 1) : 0;
            buffer_printf(out, "  %s%.*s%*s%.*s\n", is_games ? "game " : "", SLICE_ARGS(pattern),
                          padding, "", SLICE_ARGS(text));
        }
    }
    buffer_printf(
        out, "  help [expect], quit\n"
             "A SLOT is 3, equipment:head, cursor or @box:3. An OWNER is a player or a @chest.\n"
             "TAGS are {wear=3,charges=1}. A STACK is a SLOT, or a serial such as $12.\n"
             "A PART is a STACK, or a container such as main.\n"
             "A line may start with another actor's name. Tab completes words.\n");
}

// Takes the words.
static bool obey(Actor *actor, Words words) {
    Stage *stage = actor->stage;
    if (strcmp(words.at[0], "help") == 0) {
        help(&stage->output, words.count > 1 && strcmp(words.at[1], "expect") == 0);
        words_free(&words);
        return true;
    }
    Statement statement;
    Problem problem;
    bool is_done = (statement_parse(&statement, words, actor->name, &problem) &&
                    (FORMS[statement.form].kind != KIND_rig ||
                     fail(&problem, "that works only in `coffer test`"))) ||
                   stage_fail(stage, "%s (try: help)", problem.text);
    is_done = is_done && perform(stage, &statement);
    statement_free(&statement);
    if (is_done) {
        stage->failure.size = 0;
    }
    // So that what the line did for this actor shows before the next prompt.
    if (coffer_state(actor->client) == COFFER_READY && !coffer_pending(actor->client)) {
        stage_barrier(actor);
    }
    return is_done;
}

// Returns whether every line succeeded.
static bool converse(Actor *actor, LineInput *input) {
    bool are_all_done = true;
    for (Slice line; line_input_read(input, &line);) {
        Words words = {0};
        Problem problem;
        bool is_split =
            words_split(line, &words, &problem) || stage_fail(actor->stage, "%s", problem.text);
        if (is_split && words.count == 1 &&
            (strcmp(words.at[0], "quit") == 0 || strcmp(words.at[0], "exit") == 0)) {
            words_free(&words);
            break;
        }
        if (is_split && words.count) {
            are_all_done &= obey(actor, words);
        } else {
            are_all_done &= is_split;
            words_free(&words);
        }
        show_news(actor);
    }
    return are_all_done;
}

static bool attend(Actor *actor, CofferRole role) {
    Stage *stage = actor->stage;
    bool is_in = stage_log_in(actor, role);
    stage->output.size = 0; // the first snapshot is drawn, not told
    if (!is_in) {
        return false;
    }
    catch_interrupts();
    LineInput *input = line_input_create(actor, (News){has_news, show_news});
    bool is_terminal = line_input_is_terminal(input);
    buffer_printf(&stage->output, "connected to %s%s\n", stage->access.address,
                  is_terminal ? "; type help to begin" : "");
    show_news(actor);
    // A person is past any loading screen once the slots are drawn.
    for (; is_terminal && actor->frames < FRAMES_BEFORE_CUES; actor->frames++) {
        coffer_frame(actor->client);
    }
    bool is_well = converse(actor, input) || is_terminal;
    line_input_destroy(input);
    is_well = (is_terminal || is_interrupted() || act_wait(&(Call){.stage = stage})) && is_well;
    show_news(actor);
    return is_well && (actor_is_online(actor) || actor->ended == COFFER_LOGGED_OUT);
}

int command_connect(const Invocation *invocation) {
    const char *ticket = option_text(invocation, "ticket");
    Buffer secret = {0};
    int status = read_secret(invocation, ticket == NULL, &secret);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    Stage stage = stage_for(invocation, &secret);
    Actor *actor = stage_actor(&stage, invocation->arguments[0]);
    stage.access.ticket = ticket;
    stage.narrated = actor;
    bool is_creative = option_text(invocation, "creative") && actor->role == COFFER_PLAYER;
    status = attend(actor, is_creative ? COFFER_CREATIVE_PLAYER : actor->role) ? EXIT_SUCCESS
                                                                               : EXIT_FAILURE;
    show_output(&stage);
    stage_free(&stage);
    buffer_free(&secret);
    return status;
}
