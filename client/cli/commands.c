// What the commands share, and those that are a few lines each.
#include "cli/commands.h"

#include "base/text.h"
#include "bench/bench.h"
#include "os/secret_file.h"
#include "statements/perform.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

int read_secret(const Invocation *invocation, bool is_needed, Buffer *secret) {
    const char *dev = NULL;
    const char *file = NULL;
    Problem problem = {"give --dev or --secret-file"};
    if (!option_either(invocation, "dev", &dev, "secret-file", &file, &problem) ||
        (is_needed && !dev && !file)) {
        return report_misuse(invocation, &problem);
    }
    if (dev) {
        buffer_printf(secret, "%s", coffer_dev_secret());
    }
    return !file || secret_file_read(file, secret, &problem) ? EXIT_SUCCESS
                                                             : report_failure(invocation, &problem);
}

Stage stage_for(const Invocation *invocation, Buffer *secret) {
    Access access = {option_text(invocation, "server"), secret->size ? buffer_text(secret) : NULL};
    return (Stage){.access = access, .login_ms = PROMPT_LOGIN_MS, .silence_ms = USUAL_SILENCE_MS};
}

// Servers' and users' text is made safe for a terminal here.
static void show_lines(Buffer *text, FILE *stream) {
    Buffer safe = {0};
    Slice lines = buffer_slice(text);
    for (Slice line; next_line(&lines, &line);) {
        text_escape(&safe, line);
        buffer_printf(&safe, "\n");
    }
    fputs(buffer_text(&safe), stream);
    fflush(stream);
    buffer_free(&safe);
    text->size = 0;
}

void show_output(Stage *stage) {
    show_lines(&stage->output, stdout);
    show_lines(&stage->failure, stderr);
}

bool read_role(const Invocation *invocation, CofferRole *role, Problem *problem) {
    static const CofferRole ROLES[] = {COFFER_PLAYER, COFFER_GAME, COFFER_SUPPORT, COFFER_VIEWER};
    int choice = 0;
    if (!option_choice(invocation, "role", "player|game|support|viewer", &choice, problem)) {
        return false;
    }
    bool is_creative = ROLES[choice] == COFFER_PLAYER && option_text(invocation, "creative");
    *role = is_creative ? COFFER_CREATIVE_PLAYER : ROLES[choice];
    return true;
}

static int print_ticket(const Invocation *invocation, const char *secret) {
    const char *name = invocation->arguments[0];
    CofferRole role = COFFER_PLAYER;
    int64_t seconds = 0;
    Problem problem;
    if (!read_role(invocation, &role, &problem) ||
        !option_int(invocation, "expires-in", 0, INT32_MAX, &seconds, &problem)) {
        return report_misuse(invocation, &problem);
    }
    char ticket[COFFER_TICKET_BYTES];
    CofferReason reason = coffer_make_account_ticket(
        ticket, secret, name, option_text(invocation, "account"), role, time(NULL) + seconds);
    if (reason != COFFER_OK) {
        fail(&problem, "%s", coffer_reason_text(reason));
        return report_misuse(invocation, &problem);
    }
    puts(ticket);
    return EXIT_SUCCESS;
}

int command_ticket(const Invocation *invocation) {
    Buffer secret = {0};
    int status = read_secret(invocation, true, &secret);
    status = status ? status : print_ticket(invocation, buffer_text(&secret));
    buffer_free(&secret);
    return status;
}

int command_bench(const Invocation *invocation) {
    Buffer secret = {0};
    int status = read_secret(invocation, true, &secret);
    status = status ? status : bench_run(invocation, buffer_text(&secret));
    buffer_free(&secret);
    return status;
}

// A ticket that was typed comes before any secret, and one from the environment after.
static const char *chosen_ticket(const Invocation *invocation) {
    bool has_secret = option_text(invocation, "dev") || option_text(invocation, "secret-file");
    return !has_secret || option_is_typed(invocation, "ticket") ? option_text(invocation, "ticket")
                                                                : NULL;
}

static bool compose_from_options(const Invocation *invocation, Stage *stage) {
    const char *key = option_text(invocation, "key");
    const char *why = option_text(invocation, "why");
    bool is_similar = option_text(invocation, "similar") != NULL;
    if (!key && !why && !is_similar) {
        return true;
    }
    Actor *game = stage_game(stage);
    if (game == NULL) {
        return false;
    }
    if (key) {
        coffer_with_key(game->client, key);
    }
    coffer_with_why(game->client, why);
    if (is_similar) {
        coffer_allow_similar_name(game->client);
    }
    game->is_composing = true;
    return true;
}

// An export holds data byte for byte, tabs and all, so only a terminal gets it escaped.
static void write_export(Stage *stage) {
    if (!isatty(STDOUT_FILENO)) {
        fputs(buffer_text(&stage->output), stdout);
        stage->output.size = 0;
    }
}

int command_once(const Invocation *invocation) {
    Words words = {0};
    LIST_ADD(words, alloc_text(GAME_ACTOR));
    LIST_ADD(words, alloc_text(invocation->command->name));
    for (size_t i = 0; i < invocation->count; i++) {
        LIST_ADD(words, alloc_text(invocation->arguments[i]));
    }
    Statement statement;
    Problem problem;
    Buffer secret = {0};
    const char *ticket = chosen_ticket(invocation);
    int status = EXIT_SUCCESS;
    if (!statement_parse(&statement, words, NULL, &problem)) {
        status = report_misuse(invocation, &problem);
    } else if (ticket == NULL) {
        status = read_secret(invocation, true, &secret);
    }
    if (status == EXIT_SUCCESS) {
        Stage stage = stage_for(invocation, &secret);
        stage.is_json = option_text(invocation, "json") != NULL;
        actor_give_ticket(stage_actor(&stage, GAME_ACTOR), ticket);
        status = compose_from_options(invocation, &stage) && perform(&stage, &statement)
                     ? EXIT_SUCCESS
                     : EXIT_FAILURE;
        if (stage.is_json && stage.output.size == 0 && !stage.has_printed_lines) {
            CofferReason ended = stage_actor(&stage, GAME_ACTOR)->ended;
            print_json(&stage, answer_to_json(ended ? ended : COFFER_OUTCOME_UNKNOWN));
        }
        if (statement.form == FORM_act_export) {
            write_export(&stage);
        }
        show_output(&stage);
        stage_free(&stage);
    }
    statement_free(&statement);
    buffer_free(&secret);
    return status;
}
