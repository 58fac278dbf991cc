#include "catalog/faults.h"

#include "base/text.h"

#include <string.h>

#define WARNING_LEAD "warning: "

// `earlier` counts the lines of its sort.
VPRINTF_LIKE(4)
static void add_line(Faults *faults, size_t earlier, const char *lead, const char *format,
                     va_list arguments) {
    Buffer line = {0};
    if (earlier < FAULT_LINES_MAX) {
        buffer_vprintf(&line, format, arguments);
    } else if (earlier == FAULT_LINES_MAX) {
        buffer_printf(&line, "and more; only the first %d are listed", FAULT_LINES_MAX);
    } else {
        return;
    }
    buffer_append(&faults->lines, slice_of(lead));
    text_escape(&faults->lines, buffer_slice(&line));
    buffer_printf(&faults->lines, "\n");
    buffer_free(&line);
}

void faults_add_error(Faults *faults, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(faults, faults->errors++, "", format, arguments);
    va_end(arguments);
}

void faults_add_warning(Faults *faults, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(faults, faults->warnings++, WARNING_LEAD, format, arguments);
    va_end(arguments);
}

bool faults_next(Slice *lines, Fault *fault) {
    if (lines->size == 0) {
        return false;
    }
    fault->is_warning = slice_strip(lines, WARNING_LEAD);
    const uint8_t *end = memchr(lines->data, '\n', lines->size);
    REQUIRE(end != NULL);
    fault->text = (Slice){lines->data, (size_t)(end - lines->data)};
    *lines = slice_from(*lines, fault->text.size + 1);
    return true;
}
