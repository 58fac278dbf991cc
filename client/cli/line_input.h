// Reads lines for the prompt: from a terminal with editing, history and completion, else from a
// pipe. While it waits, the stage keeps turning, and `show_news` may print above the line being
// typed.
#ifndef COFFER_LINE_INPUT_H
#define COFFER_LINE_INPUT_H

#include "stage/stage.h"

typedef struct LineInput LineInput;

typedef struct {
    bool (*has_news)(Actor *actor);
    void (*show_news)(Actor *actor);
} News;

LineInput *line_input_create(Actor *actor, News news);
void line_input_destroy(LineInput *input);
bool line_input_is_terminal(const LineInput *input);

// False at the end of input, and once the actor's connection has ended for good.
// The line is valid until the next call.
bool line_input_read(LineInput *input, Slice *line);

#endif
