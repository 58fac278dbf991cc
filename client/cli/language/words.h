// Cuts a line into words. Double quotes keep spaces and '#' inside one; in them, \" and \\ stand
// for themselves. Outside them, '#' starts a comment.
#ifndef COFFER_WORDS_H
#define COFFER_WORDS_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/problem.h"

enum { LINE_BYTES_MAX = 16384 };

typedef LIST(char *) Words;

bool words_split(Slice line, Words *words, Problem *problem);
// Appends them as they could be typed.
void words_join(Buffer *out, char *const *words, size_t count);
void words_free(Words *words);

// Takes the next line off `text`, whichever way it ends. False if there is none.
bool next_line(Slice *text, Slice *line);

#endif
