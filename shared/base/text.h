// Checks on text that comes from users, and the means to show it safely.
#ifndef COFFER_TEXT_H
#define COFFER_TEXT_H

#include "base/bytes.h"
#include "base/problem.h"

// Well-formed UTF-8 without control characters, so it is safe in a log or on a terminal.
bool text_is_printable(Slice text);

// Appends `text` with control characters and stray bytes written as \xNN.
void text_escape(Buffer *out, Slice text);

// Appends a form of the printable text that is the same for all that differ from it only by letter
// case or Unicode form: NFKC with case folding.
void text_fold(Buffer *out, Slice text);

// The same for each character by itself, taken apart into its letter and marks. So what a text
// starts with folds to what the folded text starts with, wherever it is cut.
void text_fold_each(Buffer *out, Slice text);

// The columns that `text` takes on a terminal.
size_t text_width(Slice text);

// Takes the byte order mark off a file's contents and checks that the rest is UTF-8 without NUL.
// A problem starts with the line's number and a colon.
bool text_of_file(Slice *contents, Problem *problem);

// The line, from 1, that holds the byte at `offset`.
size_t text_line_at(Slice text, size_t offset);

Slice text_trim(Slice text);
// Its start, in at most so many bytes. It ends between characters, so that it stays UTF-8.
Slice text_cut(Slice text, size_t bytes_max);

// Reads a whole decimal integer. One that 64 bits cannot hold becomes the nearest that they can.
bool text_to_int(Slice text, int64_t *value);

// Finds, among the words that it is offered, the one nearest to a misspelt word.
typedef struct {
    const char *word;
    const char *nearest;
    size_t distance;
} Suggestion;

Suggestion suggestion_for(const char *word);
void suggestion_offer(Suggestion *suggestion, const char *candidate);
// Whether the nearest word is near enough to be what was meant.
bool suggestion_is_close(const Suggestion *suggestion);

#endif
