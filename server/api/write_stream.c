#include "api/write_stream.h"

#include "api/write_answer.h"
#include "api/write_things.h"
#include "api/writing.h"

#include <inttypes.h>

// Frees the JSON. A line break in it would end the field. None can be inside a string, so each is
// only white space.
static void put_data(Buffer *out, Buffer *json) {
    for (size_t i = 0; i < json->size; i++) {
        if (json->data[i] == '\n' || json->data[i] == '\r') {
            json->data[i] = ' ';
        }
    }
    buffer_append(out, slice_of("data: "));
    buffer_append(out, buffer_slice(json));
    buffer_append(out, slice_of("\n\n"));
    buffer_free(json);
}

void write_stream_event(Buffer *out, Catalog *catalog, Slice sections) {
    Section first;
    Reason reason = wire_get(&(Reader){.rest = sections}, &first);
    REQUIRE(reason == REASON_OK);
    Buffer json = {0};
    if (first.type == SECTION_EVENT) {
        buffer_printf(out, "id: %" PRId64 "\nevent: event\n", first.event.number);
        write_event(&json, &first.event);
    } else if (first.type == SECTION_RECORD) {
        buffer_printf(out, "id: %" PRId64 "\nevent: record\n", first.record.number);
        write_records(&json, sections);
    } else {
        buffer_printf(out, "event: inventory\n");
        put_object(&json, NULL);
        write_inventory(&json, catalog, sections);
        end_object(&json);
    }
    put_data(out, &json);
}

void write_stream_end(Buffer *out, Reason reason) {
    Buffer json = {0};
    write_problem(&json, status_of_reason(reason), reason, (Slice){0});
    buffer_printf(out, "event: end\n");
    put_data(out, &json);
}
