// Reads the suite's files, and compares their lines.
#include "kit.h"
#include "os/file.h"

static int count_of(const cJSON *array, const cJSON *sought) {
    int count = 0;
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, array) {
        count += strcmp(line->valuestring, sought->valuestring) == 0;
    }
    return count;
}

static bool has_all(const char *what, const char *fault, const cJSON *lines, const cJSON *wanted) {
    bool has_each = true;
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, wanted) {
        if (count_of(lines, line) < count_of(wanted, line)) {
            fprintf(stderr, "%s: %s: %s\n", what, fault, line->valuestring);
            has_each = false;
        }
    }
    return has_each;
}

bool lines_agree(const char *what, const cJSON *expected, const cJSON *found) {
    bool lacks_none = has_all(what, "missing", found, expected);
    return has_all(what, "not expected", expected, found) && lacks_none;
}

cJSON *read_json_file(const char *path) {
    Buffer text = {0};
    Problem problem;
    cJSON *json = NULL;
    if (file_read(path, SIZE_MAX, &text, &problem)) {
        json = json_parse(buffer_slice(&text), &problem);
    }
    buffer_free(&text);
    if (json == NULL) {
        fprintf(stderr, "%s: %s\n", path, problem.text);
        exit(EXIT_FAILURE);
    }
    return json;
}
