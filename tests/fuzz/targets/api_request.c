// The body of a request to the HTTP API. What is accepted is a request that the codec can read, and
// a refusal is valid JSON.
#include "api/operations.h"
#include "api/read_request.h"
#include "api/write_answer.h"
#include "base/json_value.h"
#include "catalog/catalog_parse.h"
#include "fuzz.h"

static const Catalog *sample_catalog(void) {
    static const char TEXT[] =
        "{\"items\": [{\"key\": \"gold\"}, {\"key\": \"ore\"}], \"recipes\": ["
        "{\"key\": \"mint\", \"inputs\": {\"ore\": 1}, \"outputs\": {\"gold\": 1}}]}";
    static const Catalog *catalog;
    if (catalog == NULL) {
        catalog = catalog_parse(&(CatalogFile){"catalog.json", slice_of(TEXT)}, 1, &(Faults){0});
        REQUIRE(catalog != NULL);
    }
    return catalog;
}

static void check_sections(Slice sections) {
    REQUIRE(sections.size > 0);
    for (Reader rest = reader_of(sections); rest.rest.size;) {
        Reason reason = wire_get(&rest, &(Section){0});
        REQUIRE(reason == REASON_OK);
    }
}

static void check_refusal(const Input *input) {
    Buffer problem = {0};
    Buffer value = {0};
    REQUIRE(input->detail.size > 0 && input->detail.size <= DETAIL_BYTES_MAX);
    write_problem(&problem, status_of_reason(input->fault), input->fault,
                  buffer_slice(&input->detail));
    bool is_json = json_put_canonical(&value, buffer_slice(&problem), &(Problem){0});
    REQUIRE(is_json);
    buffer_free(&value);
    buffer_free(&problem);
}

// The first byte is the request's type.
void fuzz_one(Slice input) {
    if (input.size == 0 || !operation_of_type(input.data[0], &(Operation){0})) {
        return;
    }
    Input read = {0};
    WireForm form = {0};
    Object object;
    object_of_body(&object, &read, slice_from(input, 1));
    read_request(&object, input.data[0], slice_of("key"), sample_catalog(), &form);
    if (read.fault) {
        check_refusal(&read);
    } else {
        check_sections(buffer_slice(&form.sections));
    }
    wire_form_free(&form);
    input_free(&read);
}

static void save(int type, const char *body) {
    Buffer seed = {0};
    buffer_put(&seed, (uint64_t)type, 1);
    buffer_append(&seed, slice_of(body));
    seed_save(&seed);
}

void fuzz_write_seeds(void) {
    save(SECTION_ADD, "{\"player\": \"ann\", \"item\": \"gold\", \"count\": 5, \"excess\": "
                      "\"mail\", \"tags\": {\"wear\": 1}, "
                      "\"data\": [1], \"dry_run\": true, \"why\": \"\\u00e9\", \"note\": \"n\", "
                      "\"if_revision\": \"7\"}");
    save(SECTION_BATCH, "{\"steps\": [{\"request\": \"craft_in\", \"chest\": \"box\", \"recipe\": "
                        "\"mint\"}, {\"request\": \"transfer\", "
                        "\"from\": {\"player\": \"ann\", \"serial\": 1}, \"to\": {\"chest\": "
                        "\"box\", \"container\": \"main\", \"slot\": 0}, "
                        "\"keep\": {\"bound\": true, \"names\": [\"ore\"]}}]}");
    save(SECTION_UNDO, "{\"records\": [{\"number\": 1, \"unix_ms\": 2}]}");
    save(SECTION_HISTORY, "{\"mailbox\": \"ann\", \"serial\": 1, \"after\": \"60000-2\"}");
    save(SECTION_IMPORT, "{\"player\": \"ann\", \"inventory\": {\"slots\": []}}");
    save(SECTION_SET_DATA, "{\"player\": \"ann\", \"slot\": 0, \"data_text\": \"{}\"}");
}
