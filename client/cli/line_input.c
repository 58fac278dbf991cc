#include "cli/line_input.h"

#include "cli/completion.h"

#include <histedit.h>
#include <locale.h>
#include <unistd.h>
#include <wchar.h>

enum { HISTORY_LINES = 500 };

struct LineInput {
    Actor *actor;
    News news;
    EditLine *editor; // NULL for a pipe
    History *history;
    char *history_path;
    char *prompt;
    Buffer line;
    bool was_return; // that ended the last line, so a line feed is still part of its end
    uint8_t unread[4096];
    Slice rest; // of `unread`
};

static LineInput *input_of(EditLine *editor) {
    LineInput *input = NULL;
    el_get(editor, EL_CLIENTDATA, &input);
    return input;
}

static void tell_news(LineInput *input) {
    if (!input->news.has_news(input->actor)) {
        return;
    }
    if (input->editor) {
        fputs("\r\033[K", stdout);
    }
    input->news.show_news(input->actor);
    if (input->editor && actor_is_online(input->actor)) {
        el_set(input->editor, EL_REFRESH);
    }
}

// Returns -1 at the end.
static int next_byte(LineInput *input) {
    Actor *actor = input->actor;
    while (input->rest.size == 0) {
        stage_turn(actor->stage);
        tell_news(input);
        if (is_interrupted() || (!actor_is_online(actor) && actor->ended != COFFER_LOGGED_OUT)) {
            return -1;
        }
        if (stage_sleep(actor->stage, STDIN_FILENO)) {
            ssize_t size = read(STDIN_FILENO, input->unread, sizeof input->unread);
            if (size <= 0) {
                return -1;
            }
            input->rest = (Slice){input->unread, (size_t)size};
        }
    }
    uint8_t byte = input->rest.data[0];
    input->rest = slice_from(input->rest, 1);
    return byte;
}

static int next_character(EditLine *editor, wchar_t *character) {
    mbstate_t state = {0};
    for (int byte; (byte = next_byte(input_of(editor))) >= 0;) {
        size_t used = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (used <= 1) {
            return 1;
        }
        state = used == (size_t)-1 ? (mbstate_t){0} : state;
    }
    return -1;
}

static char *prompt_of(EditLine *editor) {
    return input_of(editor)->prompt;
}

static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    const LineInfo *line = el_line(editor);
    Slice typed = {(const uint8_t *)line->buffer, (size_t)(line->cursor - line->buffer)};
    Buffer addition = {0};
    Buffer choices = {0};
    completion_find(input_of(editor)->actor, typed, &addition, &choices);
    if (addition.size) {
        el_insertstr(editor, buffer_text(&addition));
    } else if (choices.size) {
        printf("\n%s\n", buffer_text(&choices));
    }
    unsigned char result = CC_ERROR;
    if (addition.size) {
        result = CC_REFRESH;
    } else if (choices.size) {
        result = CC_REDISPLAY;
    }
    buffer_free(&addition);
    buffer_free(&choices);
    return result;
}

static void start_editor(LineInput *input) {
    HistEvent event;
    setlocale(LC_CTYPE, "C.UTF-8"); // names are UTF-8, whatever the user's locale
    input->prompt = alloc_printf("%s> ", input->actor->name);
    input->history = history_init();
    history(input->history, &event, H_SETSIZE, HISTORY_LINES);
    history(input->history, &event, H_SETUNIQUE, 1);
    if (getenv("HOME")) {
        input->history_path = alloc_printf("%s/.coffer_history", getenv("HOME"));
        history(input->history, &event, H_LOAD, input->history_path);
    }
    input->editor = el_init("coffer", stdin, stdout, stderr);
    el_set(input->editor, EL_CLIENTDATA, input);
    el_set(input->editor, EL_EDITOR, "emacs");
    el_set(input->editor, EL_PROMPT, prompt_of);
    el_set(input->editor, EL_HIST, history, input->history);
    el_set(input->editor, EL_GETCFN, next_character);
    // The narrow form copies its two texts, and never frees them.
    el_wset(input->editor, EL_ADDFN, L"complete", L"Complete the word", complete);
    el_set(input->editor, EL_BIND, "^I", "complete", NULL);
}

LineInput *line_input_create(Actor *actor, News news) {
    LineInput *input = NEW(LineInput);
    input->actor = actor;
    input->news = news;
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        start_editor(input);
    }
    return input;
}

void line_input_destroy(LineInput *input) {
    if (input->history_path) {
        history(input->history, &(HistEvent){0}, H_SAVE, input->history_path);
    }
    if (input->editor) {
        el_end(input->editor);
        history_end(input->history);
    }
    buffer_free(&input->line);
    free(input->history_path);
    free(input->prompt);
    free(input);
}

bool line_input_is_terminal(const LineInput *input) {
    return input->editor != NULL;
}

static bool read_typed(LineInput *input, Slice *line) {
    int count = 0;
    const char *typed = el_gets(input->editor, &count);
    *line = slice_of(typed);
    if (typed == NULL) {
        putchar('\n');
    } else if (line->size > 1) {
        history(input->history, &(HistEvent){0}, H_ENTER, typed);
    }
    line->size -= line->size && line->data[line->size - 1] == '\n';
    return typed != NULL;
}

bool line_input_read(LineInput *input, Slice *line) {
    if (input->editor) {
        return read_typed(input, line);
    }
    input->line.size = 0;
    int byte = next_byte(input);
    if (byte == '\n' && input->was_return) {
        byte = next_byte(input);
    }
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = next_byte(input)) {
        if (input->line.size <= LINE_BYTES_MAX) {
            buffer_put(&input->line, (uint8_t)byte, 1);
        }
    }
    input->was_return = byte == '\r';
    *line = buffer_slice(&input->line);
    slice_strip(line, "\xef\xbb\xbf");
    return byte >= 0 || line->size;
}
