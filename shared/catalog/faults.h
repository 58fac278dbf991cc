// What is wrong with a catalog, as lines for its author.
#ifndef COFFER_FAULTS_H
#define COFFER_FAULTS_H

#include "base/bytes.h"

enum { FAULT_LINES_MAX = 100 }; // of errors, and again of warnings

// One line for each fault up to that limit, as "FILE: ENTRY: cause" or "FILE:LINE: cause". Safe to
// print.
typedef struct {
    Buffer lines;
    size_t errors;
    size_t warnings;
} Faults;

PRINTF_LIKE(2) void faults_add_error(Faults *faults, const char *format, ...);
PRINTF_LIKE(2) void faults_add_warning(Faults *faults, const char *format, ...);

typedef struct {
    Slice text; // without the word that marks a warning
    bool is_warning;
} Fault;

// Takes the next one off those lines. Returns false at their end.
bool faults_next(Slice *lines, Fault *fault);

#endif
