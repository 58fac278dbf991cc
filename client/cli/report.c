#include "cli/report.h"

#include "base/text.h"
#include "language/words.h"

// Appends text as one safe line; for XML, with its markup escaped too.
static void put_text(Buffer *out, Slice text, bool is_xml) {
    Buffer safe = {0};
    text_escape(&safe, text);
    for (size_t i = 0; i < safe.size; i++) {
        uint8_t byte = safe.data[i];
        bool is_markup = is_xml && (byte == '<' || byte == '>' || byte == '&' || byte == '"');
        buffer_printf(out, is_markup ? "&#%d;" : "%c", byte);
    }
    buffer_free(&safe);
}

static void put_lines(Buffer *out, const char *prefix, Slice lines, bool is_xml) {
    for (Slice line; next_line(&lines, &line);) {
        buffer_printf(out, "%s", prefix);
        put_text(out, line, is_xml);
        buffer_printf(out, "\n");
    }
}

static void add_junit_case(Buffer *out, const char *path, int64_t ms, Slice output, Slice failure) {
    buffer_printf(out, "  <testcase classname=\"coffer\" name=\"");
    put_text(out, slice_of(path), true);
    buffer_printf(out, "\" time=\"%.3f\">", (double)ms / 1000);
    Slice lines = failure;
    Slice first;
    if (next_line(&lines, &first)) {
        buffer_printf(out, "<failure message=\"");
        put_text(out, first, true);
        buffer_printf(out, "\">");
        put_lines(out, "", failure, true);
        buffer_printf(out, "</failure>");
    }
    if (output.size) {
        buffer_printf(out, "<system-out>");
        put_lines(out, "", output, true);
        buffer_printf(out, "</system-out>");
    }
    buffer_printf(out, "</testcase>\n");
}

// In TAP, a '#' in a name would start a directive such as SKIP.
static void put_tap_name(Buffer *out, const char *path) {
    Buffer name = {0};
    for (; *path; path++) {
        buffer_printf(&name, *path == '#' || *path == '\\' ? "\\%c" : "%c", *path);
    }
    put_text(out, buffer_slice(&name), false);
    buffer_free(&name);
}

void report_add(Report *report, const char *path, int64_t ms, Slice output, Slice failure) {
    ++*(failure.size ? &report->failed : &report->passed);
    size_t number = report->passed + report->failed;
    Buffer text = {0};
    if (report->format == REPORT_JUNIT) {
        add_junit_case(&report->cases, path, ms, output, failure);
    } else if (report->format == REPORT_TAP) {
        buffer_printf(&text, "%s%sok %zu - ", number == 1 ? "TAP version 13\n" : "",
                      failure.size ? "not " : "", number);
        put_tap_name(&text, path);
        buffer_printf(&text, "\n");
        put_lines(&text, "# ", output, false);
        put_lines(&text, "# ", failure, false);
    } else {
        put_lines(&text, "", output, false);
        buffer_printf(&text, failure.size ? "FAIL " : "ok   ");
        put_text(&text, slice_of(path), false);
        buffer_printf(&text, "\n");
        put_lines(&text, "  ", failure, false);
    }
    fputs(buffer_text(&text), stdout);
    fflush(stdout);
    buffer_free(&text);
}

int report_end(Report *report) {
    size_t total = report->passed + report->failed;
    if (report->format == REPORT_JUNIT) {
        printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<testsuite name=\"coffer\" tests=\"%zu\" failures=\"%zu\">\n%s</testsuite>\n",
               total, report->failed, buffer_text(&report->cases));
    } else if (report->format == REPORT_TAP) {
        printf("1..%zu\n", total);
    } else {
        printf("%zu passed, %zu failed\n", report->passed, report->failed);
    }
    buffer_free(&report->cases);
    return report->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
