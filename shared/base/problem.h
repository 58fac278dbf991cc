// Why something failed, as one line for a person.
#ifndef COFFER_PROBLEM_H
#define COFFER_PROBLEM_H

#include "base/require.h"

#include <stdbool.h>

typedef struct {
    char text[1024];
} Problem;

// Sets the text, which the arguments may include. Returns false, for `return fail(...)`.
PRINTF_LIKE(2) bool fail(Problem *problem, const char *format, ...);

#endif
