// `coffer connect`: statements from a person or a pipe, with the slots drawn as they change.
#include "base/text.h"
#include "cli/commands.h"
#include "cli/line_input.h"
#include "statements/perform.h"
#include "text/drawing.h"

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
             "JSON is one value, such as {\"name\": \"Dawn\"}, or none.\n"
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

static bool looks_like(const char *word, const char *verb) {
    Suggestion suggestion = suggestion_for(word);
    suggestion_offer(&suggestion, verb);
    return strcmp(word, verb) == 0 || (!is_verb(word) && suggestion.distance <= 2 &&
                                       strlen(word) + 1 >= strlen(verb) && word[0] == verb[0]);
}

// Spoils the next request if the bad line was to begin it. The line may start with its actor.
static void spoil_if_begun(Actor *usual, const Words *words) {
    bool names_actor = words->count > 1 && (strcmp(words->at[0], GAME_ACTOR) == 0 ||
                                            map_get(&usual->stage->actors, slice_of(words->at[0])));
    Actor *actor = names_actor ? stage_actor(usual->stage, words->at[0]) : usual;
    const char *verb = words->count ? words->at[names_actor] : "";
    if (looks_like(verb, "batch") && !actor->is_batching && actor->client) {
        coffer_begin_batch(actor->client);
        actor->is_composing = actor->is_batching = true;
    }
    actor->is_spoiled |= looks_like(verb, "key") || looks_like(verb, "note") ||
                         looks_like(verb, "why") || looks_like(verb, "dry");
}

// Lines may be pasted, so those that follow a bad one cannot be trusted to have heeded it. A
// request must not go without its key, nor a batch without a step.
static void spoil_what_is_begun(Actor *usual, Slice line) {
    Words words = {0};
    statement_split(line, &words, &(Problem){0});
    spoil_if_begun(usual, &words);
    words_free(&words);
    MAP_EACH (entry, usual->stage->actors) {
        Actor *actor = map_value(entry);
        actor->is_spoiled |= actor->is_composing;
    }
}

typedef enum { LINE_DONE, LINE_BAD, LINE_QUITS } LineOutcome;

static LineOutcome take_line(Actor *actor, Slice line) {
    Words words = {0};
    Problem problem;
    LineOutcome outcome = LINE_DONE;
    if (!statement_split(line, &words, &problem)) {
        stage_fail(actor->stage, "%s", problem.text);
        outcome = LINE_BAD;
    } else if (words.count == 1 &&
               (strcmp(words.at[0], "quit") == 0 || strcmp(words.at[0], "exit") == 0)) {
        outcome = LINE_QUITS;
    } else if (words.count) {
        return obey(actor, words) ? LINE_DONE : LINE_BAD;
    }
    words_free(&words);
    return outcome;
}

static bool has_sent_all(Stage *stage) {
    MAP_EACH (entry, stage->actors) {
        const Actor *actor = map_value(entry);
        if (actor->is_composing) {
            return stage_fail(stage,
                              actor->is_batching
                                  ? "the input ended in a batch, which was not sent"
                                  : "the input ended before the request that its last lines began");
        }
    }
    return true;
}

// A person goes on after a bad line. A script stops there, and false is returned.
static bool converse(Actor *actor, LineInput *input) {
    bool is_script = !line_input_is_terminal(input);
    size_t number = 0;
    for (Slice line; line_input_read(input, &line);) {
        number++;
        LineOutcome outcome = take_line(actor, line);
        if (outcome == LINE_QUITS) {
            break;
        }
        if (outcome == LINE_BAD && is_script) {
            stage_fail(actor->stage, "stopped at line %zu", number);
            show_news(actor);
            return false;
        }
        if (outcome == LINE_BAD) {
            spoil_what_is_begun(actor, line);
        }
        show_news(actor);
    }
    return !is_script || has_sent_all(actor->stage);
}

static bool attend(Actor *actor) {
    Stage *stage = actor->stage;
    bool is_in = stage_log_in(actor, actor->role);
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
    bool is_well = converse(actor, input);
    line_input_destroy(input);
    is_well = (is_terminal || is_interrupted() || act_wait(&(Call){.stage = stage})) && is_well;
    show_news(actor);
    return is_well && (actor_is_online(actor) || actor->ended == COFFER_LOGGED_OUT);
}

int command_connect(const Invocation *invocation) {
    const char *ticket = option_text(invocation, "ticket");
    if (ticket && option_text(invocation, "account")) {
        return report_misuse(invocation,
                             &(Problem){"a ticket names its own account; leave --account out"});
    }
    if (ticket && option_is_typed(invocation, "role")) {
        return report_misuse(invocation,
                             &(Problem){"a ticket names its own role; leave --role out"});
    }
    CofferRole role = COFFER_PLAYER;
    Problem problem;
    if (!read_role(invocation, &role, &problem)) {
        return report_misuse(invocation, &problem);
    }
    Buffer secret = {0};
    int status = read_secret(invocation, ticket == NULL, &secret);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    Stage stage = stage_for(invocation, &secret);
    Actor *actor = stage_actor(&stage, invocation->arguments[0]);
    actor_set_account(actor, option_text(invocation, "account"));
    if (actor_is_player(actor) || role == COFFER_SUPPORT || role == COFFER_VIEWER) {
        actor->role = role;
    }
    actor_give_ticket(actor, ticket);
    stage.narrated = actor;
    status = attend(actor) ? EXIT_SUCCESS : EXIT_FAILURE;
    show_output(&stage);
    stage_free(&stage);
    buffer_free(&secret);
    return status;
}
