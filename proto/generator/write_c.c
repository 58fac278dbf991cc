// The C that the preprocessor cannot make from the schema by itself.
#include "generator/arguments.h"
#include "generator/writers.h"

#include <ctype.h>

static void put_opening(Buffer *out, const char *job) {
    buffer_printf(out, "// %s\n// " GENERATED_NOTICE "\n// clang-format off\n", job);
}

static bool is_of_feature(const Row *row, const char *feature) {
    return row->type == ROW_REQUEST && strcmp(row->feature, feature) == 0;
}

static bool is_first_with_its_handler(const Row *request) {
    for (const Row *earlier = ROWS; earlier < request; earlier++) {
        if (is_of_feature(earlier, request->feature) &&
            strcmp(earlier->handler, request->handler) == 0) {
            return false;
        }
    }
    return true;
}

void write_feature_header(Buffer *out, const char *feature) {
    char *upper = alloc_printf("%s", feature);
    for (char *at = upper; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    put_opening(out, "This feature's requests, and the handlers that it must define.");
    put_pattern(out,
                "#ifndef COFFER_$_REQUESTS_H\n"
                "#define COFFER_$_REQUESTS_H\n\n"
                "#include \"common/feature.h\"\n\n"
                "extern const Feature $_FEATURE;\n\n",
                upper);
    ROWS_EACH (row) {
        if (is_of_feature(row, feature) && is_first_with_its_handler(row)) {
            buffer_printf(out, "Reason %s(Request *request);\n", row->handler);
        }
    }
    put_pattern(out, "\n#define $_REQUESTS (const RequestHandler[]){ \\\n", upper);
    ROWS_EACH (row) {
        if (is_of_feature(row, feature)) {
            buffer_printf(out, "    {SECTION_%s, %s}, \\\n", row->constant, row->handler);
        }
    }
    buffer_printf(out, "    {0}}\n\n#endif\n");
    free(upper);
}

void write_predicted_header(Buffer *out) {
    put_opening(out, "The requests that are a shared rule, which a client runs too.");
    buffer_printf(
        out,
        "#ifndef COFFER_PREDICTED_H\n#define COFFER_PREDICTED_H\n\n#define PREDICTED_REQUESTS(X)");
    ROWS_EACH (row) {
        if (row->type == ROW_REQUEST && (row->traits & IS_PREDICTED)) {
            buffer_printf(out, " \\\n    X(%s, %s, %s)", row->constant, row->c_struct, row->name);
        }
    }
    buffer_printf(out, "\n\n#endif\n");
}

static const ArgumentKind *c_kind_of(const Binding *binding) {
    const ArgumentKind *kind = argument_kind(binding->kind);
    if (kind->c_parameter == NULL) {
        schema_fail("a C call cannot have an argument of the kind %s", binding->kind);
    }
    return kind;
}

static void put_signature(Buffer *out, const Row *call) {
    buffer_printf(out, "\nCofferRequest coffer_%s(CofferClient *client", call->name);
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        if (binding->parameter) {
            Buffer parameter = {0};
            put_pattern(&parameter, c_kind_of(binding)->c_parameter, binding->parameter);
            buffer_printf(out, ",");
            put_wrapped(out, "        ", buffer_slice(&parameter));
            buffer_free(&parameter);
        }
    }
    buffer_printf(out, ") {\n");
}

// The fields that calls such as coffer_with_tags have set for the next operation.
static void put_options(Buffer *out, const Row *request) {
    static const struct {
        const char *field;
        const char *value;
    } OPTIONS[] = {
        {"has_tags", "client->requests.next.has_tags"},
        {"tags", "argument_tags(client)"},
        {"data", "argument_data(client)"},
        {"keep", "argument_keep(client)"},
        {"with_session", "client->requests.next.with_session"},
    };
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        if (row_field(request, OPTIONS[i].field)) {
            buffer_printf(out, "    operation.%s.%s = %s;\n", request->name, OPTIONS[i].field,
                          OPTIONS[i].value);
        }
    }
}

static void put_call(Buffer *out, const Row *call) {
    const Row *request = row_request_of(call);
    put_signature(out, call);
    buffer_printf(out,
                  "    Reason fault = REASON_OK;\n    Section operation = {.type = SECTION_%s};\n",
                  request->constant);
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        buffer_printf(out, "    operation.%s.%s = ", request->name, binding->field);
        if (binding->parameter) {
            put_pattern(out, c_kind_of(binding)->c_value, binding->parameter);
        } else {
            buffer_printf(out, "%s", binding->constant);
        }
        buffer_printf(out, ";\n");
    }
    put_options(out, request);
    buffer_printf(out, "    return requests_make(client, &operation, fault);\n}\n");
}

void write_c_calls(Buffer *out) {
    put_opening(out, "The requests of coffer.h that only fill in their fields.");
    buffer_printf(out, "#include \"core/arguments.h\"\n");
    ROWS_EACH (row) {
        if (row->type == ROW_C_CALL) {
            put_call(out, row);
        }
    }
}
