// Tells how scenarios went, on standard output: as text, TAP or JUnit XML.
#ifndef COFFER_REPORT_H
#define COFFER_REPORT_H

#include "base/bytes.h"

#define REPORT_FORMATS "text|tap|junit"

typedef enum { REPORT_TEXT, REPORT_TAP, REPORT_JUNIT } ReportFormat;

typedef struct {
    ReportFormat format;
    size_t passed;
    size_t failed;
    Buffer cases; // JUnit's, which must follow the totals
} Report;

// `failure` is empty for a pass. `output` is what the scenario's statements printed.
void report_add(Report *report, const char *path, int64_t ms, Slice output, Slice failure);
// Returns the exit status.
int report_end(Report *report);

#endif
