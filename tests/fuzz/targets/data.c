// A stack's data. What is accepted is one whole value, and keeps its bytes through an import.
#include "base/json_value.h"
#include "base/text.h"
#include "fuzz.h"
#include "rules/import_text.h"

static void check_import(const Data *data) {
    Buffer text = {0};
    buffer_printf(&text, "{\"data\": %.*s}", SLICE_ARGS(data_text(data)));
    cJSON *top = import_parse(buffer_slice(&text), &(Problem){0});
    Data *imported = NULL;
    bool is_read = top && import_read_data(json_member(top, "data"), &imported, &(Problem){0});
    REQUIRE(is_read && slice_equal(data_text(imported), data_text(data)));
    data_release(imported);
    cJSON_Delete(top);
    buffer_free(&text);
}

void fuzz_one(Slice input) {
    REQUIRE(json_value_length(input) <= input.size);
    Data *data = NULL;
    Problem problem;
    if (data_accept(input, &data, &problem)) {
        REQUIRE(data == NULL && text_is_printable(slice_of(problem.text)));
    } else if (data) {
        REQUIRE(json_value_length(data_text(data)) == data_text(data).size);
        REQUIRE(data_value(data).size > 0);
        check_import(data);
    }
    data_release(data);
}

void fuzz_write_seeds(void) {
    seed_save_text("{\"name\": \"Dawn \\u00e9\\\"\", \"id\": 9007199254740993,\r\n"
                   "\t\"data\": [-0.25e+2, true, false, null, {}]}");
    seed_save_text("\"text\"");
}
