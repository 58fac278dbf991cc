// The C# kit's method for each request of coffer.h, its steps of a batch, and its events.
#include "generator/csharp_words.h"

#define MEMBER_INDENT "        "
#define BODY_INDENT "            "
#define USINGS "using System;\nusing System.Collections.Generic;\n"

// The calls that have no row in the schema, and are not named after their request.
static const char *const REQUESTS_OF_CALLS[][2] = {
    {"allow_shop", "allow_flag"},     {"revoke_shop", "revoke_flag"}, {"change_tag", "retag"},
    {"ensure_chest", "create_chest"}, {"transfer_some", "transfer"},
};

// .NET's events are named with verbs.
static const char *const RENAMED_EVENTS[][2] = {
    {"COFFER_EVENT_CATALOG", "CatalogChanged"},
    {"COFFER_EVENT_ANSWER", "Answered"},
    {"COFFER_EVENT_SNAPSHOT", "SnapshotApplied"},
    {"COFFER_EVENT_CUE", "Cued"},
    {"COFFER_EVENT_GRAB", "Grabbed"},
    {"COFFER_EVENT_PLACE", "Placed"},
    {"COFFER_EVENT_LAYOUT", "LayoutChanged"},
    {"COFFER_EVENT_MAIL", "MailArrived"},
};

#define LOOK_UP(table, key) look_up(table, COUNT_OF(table), key)

static const char *look_up(const char *const (*table)[2], size_t count, const char *key) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table[i][0], key) == 0) {
            return table[i][1];
        }
    }
    return NULL;
}

static const char *call_name(const CDeclaration *function) {
    return function->name + strlen("coffer_");
}

// A null elsewhere gets a refusal. Null data takes a stack's data off, so it is never a default.
static bool is_nullable(const CDeclaration *function, const CVariable *text) {
    return default_of(function, text) || strcmp(call_name(function), "set_data") == 0;
}

static bool is_verbs(const CVariable *parameter) {
    return strcmp(parameter->name, "verbs") == 0;
}

static bool is_step(const CDeclaration *function) {
    const char *request = LOOK_UP(REQUESTS_OF_CALLS, call_name(function));
    ROWS_EACH (row) {
        bool is_call = row->type == ROW_C_CALL;
        if ((is_call || row->type == ROW_REQUEST) &&
            strcmp(row->name, request ? request : call_name(function)) == 0) {
            return (is_call ? row_request_of(row) : row)->traits & IN_BATCHES;
        }
    }
    return false;
}

// C# needs no parameter for the size of the array or text before it.
static bool is_size(const CDeclaration *function, size_t index) {
    return index < function->variables.count &&
           c_type_is(function->variables.at[index].type, "size_t");
}

static bool is_plain(CType type) {
    const CDeclaration *declared = header_find(public_headers(), type.name);
    return !type.pointers && (declared == NULL || declared->kind == C_ENUM);
}

static void put_parameter_type(Buffer *out, const CDeclaration *function, size_t index) {
    const CVariable *parameter = &function->variables.at[index];
    if (c_type_is(parameter->type, "const char *")) {
        buffer_printf(out, "string%s", is_nullable(function, parameter) ? "?" : "");
    } else if (c_type_is(parameter->type, "const void *")) {
        buffer_printf(out, "ReadOnlyMemory<byte>");
    } else if (is_verbs(parameter)) {
        buffer_printf(out, "Verbs");
    } else if (c_type_is(parameter->type, "int64_t")) {
        buffer_printf(out, "long");
    } else if (is_size(function, index + 1)) {
        buffer_printf(out, "IReadOnlyList<");
        csharp_put_type(out, parameter->type.name);
        buffer_printf(out, ">");
    } else {
        csharp_put_type(out, parameter->type.name);
    }
}

// Only the last parameters can be left out.
static bool is_optional(const CDeclaration *function, size_t index) {
    while (index < function->variables.count &&
           default_of(function, &function->variables.at[index])) {
        index++;
    }
    return index == function->variables.count;
}

// All but the client, and then the options.
static void put_parameters(Buffer *out, const CDeclaration *function, bool with_types) {
    Buffer entry = {0};
    buffer_printf(out, "(");
    for (size_t i = 1; i < function->variables.count; i++) {
        if (is_size(function, i)) {
            continue;
        }
        if (with_types) {
            put_parameter_type(&entry, function, i);
            buffer_printf(&entry, " ");
        }
        csharp_put_camel(&entry, function->variables.at[i].name);
        if (with_types && is_optional(function, i)) {
            buffer_printf(&entry, " = %s", default_of(function, &function->variables.at[i]));
        }
        csharp_put_listed(out, with_types ? BODY_INDENT : BODY_INDENT "    ", &entry);
    }
    buffer_printf(&entry, "%s", with_types ? "RequestOptions? options = null" : "options");
    csharp_put_listed(out, with_types ? BODY_INDENT : BODY_INDENT "    ", &entry);
    buffer_printf(out, ")");
}

// A call such as drop_some shares the comment of the one before it, whose name it starts with.
static void put_opening(Buffer *out, const CDeclaration *function, const char *returned) {
    bool is_variant = slice_starts_with(slice_of(function->name), function[-1].name);
    const char *comment =
        *function->comment || !is_variant ? function->comment : function[-1].comment;
    buffer_printf(out, "\n");
    csharp_put_doc(out, MEMBER_INDENT, comment);
    buffer_printf(out, MEMBER_INDENT "/// <remarks>C's <c>%s</c>.</remarks>\n", function->name);
    buffer_printf(out, MEMBER_INDENT "public %s ", returned);
    csharp_put_pascal(out, call_name(function));
}

static void put_argument(Buffer *out, const CDeclaration *function, size_t index) {
    const CVariable *parameter = &function->variables.at[index];
    if (is_size(function, index)) {
        buffer_printf(out, "Arguments.SizeOf(");
        csharp_put_camel(out, parameter[-1].name);
        buffer_printf(out, ")");
    } else if (is_plain(parameter->type)) {
        buffer_printf(out, "%s", is_verbs(parameter) ? "(long)" : "");
        csharp_put_camel(out, parameter->name);
    } else {
        buffer_printf(out, "native");
        csharp_put_pascal(out, parameter->name);
    }
}

// Whatever can throw comes before the options, which would else stick to the next request.
static void put_request(Buffer *out, const CDeclaration *function) {
    put_opening(out, function, "Task<Answer>");
    buffer_printf(out, "Async");
    put_parameters(out, function, true);
    buffer_printf(out, "\n" MEMBER_INDENT "{\n" BODY_INDENT "using Call call = Enter();\n");
    for (size_t i = 1; i < function->variables.count; i++) {
        if (!is_plain(function->variables.at[i].type)) {
            buffer_printf(out, BODY_INDENT "var ");
            put_argument(out, function, i);
            buffer_printf(out, " = call.Pass(");
            csharp_put_camel(out, function->variables.at[i].name);
            buffer_printf(out, ");\n");
        }
    }
    buffer_printf(out, BODY_INDENT "options?.Apply(call);\n");
    buffer_printf(out, BODY_INDENT "return Expect(Native.%s(call.Client", function->name);
    for (size_t i = 1; i < function->variables.count; i++) {
        Buffer argument = {0};
        put_argument(&argument, function, i);
        csharp_put_listed(out, BODY_INDENT "    ", &argument);
    }
    buffer_printf(out, "));\n" MEMBER_INDENT "}\n");
}

void write_csharp_requests(Buffer *out) {
    csharp_open(out, USINGS "using System.Threading.Tasks;\nusing Coffer.Interop;\n", "Coffer");
    buffer_printf(out, "\n    public sealed unsafe partial class CofferClient\n    {");
    HEADER_EACH (function, public_headers()) {
        if (is_request_function(function) && strcmp(call_name(function), "send_batch") != 0) {
            put_request(out, function);
        }
    }
    buffer_printf(out, "    }\n}\n");
}

void write_csharp_batch(Buffer *out) {
    csharp_open(out, USINGS, "Coffer");
    buffer_printf(out, "\n    public sealed partial class Batch\n    {");
    HEADER_EACH (function, public_headers()) {
        if (is_request_function(function) && is_step(function)) {
            put_opening(out, function, "Batch");
            put_parameters(out, function, true);
            buffer_printf(out, " =>\n" BODY_INDENT
                               "With(options, (client, options) =>\n" BODY_INDENT "    client.");
            csharp_put_pascal(out, call_name(function));
            buffer_printf(out, "Async");
            put_parameters(out, function, false);
            buffer_printf(out, ");\n");
        }
    }
    buffer_printf(out, "    }\n}\n");
}

static void put_event_name(Buffer *out, const CDeclaration *types, const char *name) {
    const char *renamed = LOOK_UP(RENAMED_EVENTS, name);
    if (renamed) {
        buffer_printf(out, "%s", renamed);
    } else {
        csharp_put_member(out, types, name);
    }
}

void write_csharp_events(Buffer *out) {
    const CDeclaration *types = header_find(public_headers(), "CofferEventType");
    csharp_open(out, "using System;\n", "Coffer");
    buffer_printf(out, "\n    public sealed partial class CofferClient\n    {\n");
    LIST_EACH (i, types->enumerators) {
        csharp_put_doc(out, MEMBER_INDENT, types->enumerators.at[i].comment);
        buffer_printf(out, MEMBER_INDENT "public event Action<ClientEvent>? ");
        put_event_name(out, types, types->enumerators.at[i].name);
        buffer_printf(out, ";\n\n");
    }
    buffer_printf(out, MEMBER_INDENT "private Action<ClientEvent>? HandlersOf(ClientEventType type)"
                                     " => type switch\n" MEMBER_INDENT "{\n");
    LIST_EACH (i, types->enumerators) {
        buffer_printf(out, BODY_INDENT "ClientEventType.");
        csharp_put_member(out, types, types->enumerators.at[i].name);
        buffer_printf(out, " => ");
        put_event_name(out, types, types->enumerators.at[i].name);
        buffer_printf(out, ",\n");
    }
    buffer_printf(out, BODY_INDENT "_ => null,\n" MEMBER_INDENT "};\n    }\n}\n");
}
