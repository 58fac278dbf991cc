#include "base/problem.h"

#include <stdarg.h>

bool fail(Problem *problem, const char *format, ...) {
    Problem written;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    *problem = written;
    return false;
}
