// `coffer run` and `coffer test`. Every file is parsed before any runs.
#include "cli/commands.h"
#include "cli/report.h"
#include "language/scenario.h"
#include "os/file.h"
#include "statements/perform.h"
#include "text/drawing.h"

#define SCENARIO_EXTENSION ".coffer"

typedef struct {
    const char *path;
    Scenario scenario;
    Buffer errors;
} Script;

// How `coffer test` plays each scenario.
typedef struct {
    int64_t seed;
    const char *database; // may be NULL
    int is_websocket;
} Trial;

static bool load(Script *script, bool has_rig) {
    Buffer text = {0};
    Problem problem;
    if (file_read(script->path, SCENARIO_BYTES_MAX, &text, &problem)) {
        scenario_parse(&script->scenario, script->path, buffer_slice(&text), has_rig,
                       &script->errors);
    } else {
        buffer_printf(&script->errors, "%s\n", problem.text);
    }
    buffer_free(&text);
    return script->errors.size == 0;
}

static void script_free(Script *script) {
    scenario_free(&script->scenario);
    buffer_free(&script->errors);
}

// Puts the statement's place before the failure, and its actor's slots after it.
static bool locate_failure(Stage *stage, const Statement *statement) {
    Buffer located = {0};
    buffer_printf(&located, "%s:%zu: ", stage->path, statement->line);
    words_join(&located, statement->words.at, statement->words.count, statement->given.json);
    buffer_printf(&located, "\n%s", buffer_text(&stage->failure));
    const Captures *given = &statement->given;
    const Actor *actor = map_get(&stage->actors, slice_of(given->actor));
    // The game has no slots of its own, but the player whom it names may be here.
    if (actor && !actor_is_player(actor) && given->names.count) {
        actor = map_get(&stage->actors, slice_of(given->names.at[0]));
    }
    if (actor && actor->client) {
        draw_client(&located, actor->client);
    }
    buffer_free(&stage->failure);
    stage->failure = located;
    return false;
}

static bool play(Stage *stage, const Scenario *scenario) {
    stage->login_ms = PATIENCE_MS;
    LIST_EACH (i, *scenario) {
        if (!perform(stage, &scenario->at[i])) {
            return locate_failure(stage, &scenario->at[i]);
        }
    }
    stage->failure.size = 0;
    return true;
}

static void test_one(const Script *script, Trial trial, Report *report) {
    int64_t started_ms = steady_ms();
    // The rig tells clients of a restart, so they can outlast any cut with their chests open.
    Stage stage = {.access = {"the test's server", coffer_dev_secret()},
                   .path = script->path,
                   .database = trial.database,
                   .is_websocket = trial.is_websocket,
                   .login_ms = PATIENCE_MS,
                   .silence_ms = 2 * PATIENCE_MS};
    const Scenario *scenario = &script->scenario;
    bool has_passed = ((rig_open(&stage, scenario->at, scenario->count, (uint64_t)trial.seed) &&
                        stage_game(&stage)) ||
                       locate_failure(&stage, scenario->at)) &&
                      play(&stage, scenario) && rig_close(&stage);
    if (!has_passed && stage.server) {
        buffer_append(&stage.failure, buffer_slice(&stage.server->complaints));
    }
    report_add(report, script->path, steady_ms() - started_ms, buffer_slice(&stage.output),
               buffer_slice(&stage.failure));
    stage_free(&stage);
}

static int test_all(const Paths *paths, Trial trial, ReportFormat format) {
    Script *scripts = alloc_zeroed(paths->count, sizeof *scripts);
    Report report = {.format = format};
    LIST_EACH (i, *paths) {
        scripts[i].path = paths->at[i];
        if (!load(&scripts[i], true)) {
            report_add(&report, scripts[i].path, 0, (Slice){0}, buffer_slice(&scripts[i].errors));
        }
    }
    LIST_EACH (i, *paths) {
        if (scripts[i].errors.size == 0 && !is_interrupted()) {
            test_one(&scripts[i], trial, &report);
        }
        script_free(&scripts[i]);
    }
    free(scripts);
    int status = report_end(&report);
    return is_interrupted() ? EXIT_FAILURE : status;
}

int command_test(const Invocation *invocation) {
    Problem problem;
    int format = 0;
    Trial trial = {.database = option_text(invocation, "database")};
    if (!option_choice(invocation, "format", REPORT_FORMATS, &format, &problem) ||
        !option_int(invocation, "seed", 0, INT32_MAX, &trial.seed, &problem) ||
        !option_choice(invocation, "transport", "enet|websocket", &trial.is_websocket, &problem)) {
        return report_misuse(invocation, &problem);
    }
    Paths paths = {0};
    bool are_found = true;
    for (size_t i = 0; i < invocation->count && are_found; i++) {
        are_found = paths_collect(&paths, invocation->arguments[i], SCENARIO_EXTENSION, &problem);
    }
    catch_interrupts();
    int status = are_found ? test_all(&paths, trial, (ReportFormat)format)
                           : report_failure(invocation, &problem);
    paths_free(&paths);
    return status;
}

int command_run(const Invocation *invocation) {
    Buffer secret = {0};
    int status = read_secret(invocation, true, &secret);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    Script script = {.path = invocation->arguments[0]};
    Stage stage = stage_for(invocation, &secret);
    stage.path = script.path;
    // What was sent with & is collected, or leaving could cut it short.
    bool has_passed = load(&script, false) && stage_game(&stage) &&
                      play(&stage, &script.scenario) && act_wait(&(Call){.stage = &stage});
    buffer_append(&stage.failure, buffer_slice(&script.errors));
    if (has_passed) {
        buffer_printf(&stage.output, "ok   %s\n", script.path);
    }
    show_output(&stage);
    stage_free(&stage);
    script_free(&script);
    buffer_free(&secret);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
