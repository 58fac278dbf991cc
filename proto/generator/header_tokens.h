// Cuts a public header into tokens, and gives each the comments that stand around it.
#ifndef COFFER_HEADER_TOKENS_H
#define COFFER_HEADER_TOKENS_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/problem.h"

// A word, a number, a quoted text or one sign. Of the directives, only a `#define` of a constant
// is kept, as the token "#define" and those of its line. Comments are without their marks.
typedef struct {
    Slice text; // empty at the end of the file
    size_t line;
    Slice section;
    Slice above;
    Slice group;
    Slice behind;
} Token;

typedef LIST(Token) Tokens;

// The last token is the end of the file. A problem starts with the line's number and a colon.
bool tokens_read(Tokens *tokens, Slice text, Problem *problem);
bool token_is_word(const Token *token);

#endif
