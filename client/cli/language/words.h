// Cuts a line into words. Double quotes keep spaces and '#' inside one; in them, \" and \\ stand
// for themselves. Outside them, '#' starts a comment. A word of JSON is kept as it is written.
#ifndef COFFER_WORDS_H
#define COFFER_WORDS_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/problem.h"

enum { LINE_BYTES_MAX = 16384 };

typedef LIST(char *) Words;

// Only the grammar knows where JSON stands, so `is_json_next` is asked about the words so far.
bool words_split(Slice line, bool (*is_json_next)(const Words *words), Words *words,
                 Problem *problem);
// Appends them as they could be typed. `json` is the one of them that is JSON, or NULL.
void words_join(Buffer *out, char *const *words, size_t count, const char *json);
// Copies the word.
void words_prepend(Words *words, const char *word);
void words_free(Words *words);

// Takes the next line off `text`, whichever way it ends. False if there is none.
bool next_line(Slice *text, Slice *line);

#endif
