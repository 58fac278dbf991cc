#include "api/read_request.h"

#include "api/read_fields.h"
#include "proto/digest.h"

// `member` is for the message, where the field has another name.
static void put_section(Input *input, WireForm *form, const Section *section, const char *member) {
    Reason reason = input->fault ? REASON_OK : wire_try_put(&form->sections, section);
    if (reason == REASON_OK) {
        return;
    }
    Buffer cause = {0};
    wire_explain(&cause, section);
    input_fail(input, reason, "%s%s%s", member ? member : "", member ? ": " : "",
               cause.size ? buffer_text(&cause) : reason_text(reason));
    buffer_free(&cause);
}

static void read_options(Object *object, int type, Slice key, WireForm *form) {
    Input *input = object->input;
    if (value_flag(input, object_take_limit(object, "dry_run"))) {
        put_section(input, form, &(Section){.type = SECTION_DRY_RUN}, NULL);
    }
    Slice why = value_text(input, object_take(object, "why"));
    if (why.size) {
        put_section(input, form, SECTION_OF(WHY, why, why), "why");
    }
    // A query needs no key, but a client may well send one with every request.
    if (request_is_query(type)) {
        return;
    }
    if (key.size) {
        put_section(input, form, SECTION_OF(KEY, key, key), "Idempotency-Key");
    }
    Slice note = value_text(input, object_take(object, "note"));
    if (note.size) {
        put_section(input, form, SECTION_OF(NOTE, note, note), "note");
    }
    if (value_flag(input, object_take(object, "allow_similar"))) {
        put_section(input, form, &(Section){.type = SECTION_ALLOW_SIMILAR}, NULL);
    }
}

static void read_guard(Object *object, WireForm *form) {
    Value given = object_take_limit(object, "if_revision");
    if (value_is_given(given)) {
        int64_t revision = value_integer(object->input, given, 0, INT64_MAX);
        put_section(object->input, form, SECTION_OF(GUARD, guard, OWN_INVENTORY, revision), NULL);
    }
}

// No operation has more than one item or recipe. A key that is cut short is still too long for any.
static void put_catalog_key(Object *object, const Operation *operation, WireForm *form) {
    Slice key = {0};
    for (size_t i = 0; i < operation->member_count; i++) {
        const Member *member = &operation->members[i];
        if (member->kind == MEMBER_ITEM || member->kind == MEMBER_RECIPE) {
            REQUIRE(key.size == 0);
            key = value_text(object->input, object_take(object, member->name));
        }
    }
    buffer_put_sized(&form->keys, (Slice){key.data, MIN_OF(key.size, NAME_BYTES_MAX + 1)}, 1);
}

static void read_step(Input *input, Value value, const Catalog *catalog, WireForm *form) {
    Object step;
    object_of_value(&step, input, value);
    Slice name = value_text(input, value_require(input, object_take(&step, "request")));
    Operation operation;
    if (!operation_named(name, &operation)) {
        input_fail(input, REASON_MALFORMED, "request must be the name of one, such as add");
    } else if (!(request_traits(operation.type) & IN_BATCHES)) {
        input_fail(input, REASON_NOT_ALLOWED, "%s cannot be a step of a batch", operation.name);
    } else {
        read_guard(&step, form);
        Section section = read_fields(&step, &operation, catalog);
        put_catalog_key(&step, &operation, form);
        object_finish(&step);
        put_section(input, form, &section, NULL);
    }
}

static void read_batch(Object *object, const Catalog *catalog, WireForm *form) {
    Input *input = object->input;
    Values steps =
        value_entries(input, value_require(input, object_take(object, "steps")), BATCH_STEPS_MAX);
    object_finish(object);
    put_section(input, form, SECTION_OF(BATCH, batch, (int64_t)steps.count), NULL);
    for (size_t i = 0; i < steps.count && !input->fault; i++) {
        read_step(input, steps.at[i], catalog, form);
        form->step = input->fault ? (int64_t)i + 1 : 0;
    }
    free(steps.at);
}

void wire_form_free(WireForm *form) {
    buffer_free(&form->sections);
    buffer_free(&form->keys);
}

void read_request(Object *object, int type, Slice key, const Catalog *catalog, WireForm *form) {
    Input *input = object->input;
    bool is_trace = type == SECTION_HISTORY && value_is_given(object_take_limit(object, "serial"));
    Operation operation;
    bool is_offered = operation_of_type(is_trace ? SECTION_TRACE : type, &operation);
    REQUIRE(is_offered);
    read_options(object, type, key, form);
    put_catalog_key(object, &operation, form);
    if (!request_is_query(type)) {
        read_guard(object, form);
    }
    if (type == SECTION_BATCH) {
        read_batch(object, catalog, form);
        return;
    }
    Section section = read_fields(object, &operation, catalog);
    if (type == SECTION_IMPORT) {
        form->upload = value_require(input, object_take(object, "inventory")).text;
        section.import.hash = digest_short(form->upload);
    }
    object_finish(object);
    put_section(input, form, &section, NULL);
}
