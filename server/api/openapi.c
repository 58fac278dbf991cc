#include "api/openapi.h"

#include "api/operations.h"
#include "base/alloc.h"
#include "base/json.h"

static const uint8_t OUTLINE[] = {
#include "openapi.inc"
};

static const uint8_t SCHEMAS[] = {
#include "schemas.inc"
};

// The members of a request's body, while they are put together.
typedef struct {
    const cJSON *schemas; // the document's
    cJSON *properties;
    cJSON *required;
} Body;

// The patterns are this file's own, and nothing that they take needs escaping.
PRINTF_LIKE(1) static cJSON *json_of(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    }
    cJSON *value = json_parse(buffer_slice(&text), &(Problem){0});
    REQUIRE(value != NULL);
    buffer_free(&text);
    return value;
}

static cJSON *reference(const char *schema) {
    return json_of("{'$ref': '#/components/schemas/%s'}", schema);
}

// NULL for a kind that has no schema of its own in the document.
static const char *schema_name_of(MemberKind kind) {
    static const char *const NAMES[MEMBER_DOCUMENT + 1] = {
        [MEMBER_ITEM] = "ItemKey",    [MEMBER_RECIPE] = "RecipeKey", [MEMBER_OWNER] = "Owner",
        [MEMBER_PARTY] = "Whose",     [MEMBER_TARGET] = "Target",    [MEMBER_KEEP] = "Keep",
        [MEMBER_TAGS] = "Tags",       [MEMBER_JSON] = "Data",        [MEMBER_CURSOR] = "Cursor",
        [MEMBER_DOCUMENT] = "Export",
    };
    return NAMES[kind];
}

static cJSON *words_schema(const Member *member) {
    const char *const *words = member_words(member->kind);
    cJSON *schema =
        json_of("{'type': 'string', 'default': '%s', 'enum': []}", words[member->usual]);
    for (; *words; words++) {
        cJSON_AddItemToArray(json_member(schema, "enum"), cJSON_CreateString(*words));
    }
    return schema;
}

static cJSON *verbs_schema(void) {
    cJSON *schema = json_of("{'type': 'array', 'minItems': 1, 'maxItems': %d}", VERB_BITS);
    cJSON_AddItemToObject(schema, "items", reference("Verb"));
    return schema;
}

static cJSON *number_schema(const Member *member) {
    const Field *field = member->field;
    if (field->most > UINT32_MAX) {
        return reference("Integer");
    }
    int least = member->kind == MEMBER_COUNT_OR_ALL ? 1 : (int)field->least;
    cJSON *schema = json_of("{'type': 'integer', 'minimum': %d}", least);
    json_add_int(schema, "maximum", field->most);
    if (member->kind == MEMBER_NUMBER && !member->is_required) {
        json_add_int(schema, "default", member->usual);
    }
    return schema;
}

static cJSON *schema_of(const Member *member) {
    const Field *field = member->field;
    if (schema_name_of(member->kind)) {
        return reference(schema_name_of(member->kind));
    }
    switch (member->kind) {
    case MEMBER_FLAG:
        return json_of("{'type': 'boolean'}");
    case MEMBER_VERBS:
        return verbs_schema();
    case MEMBER_SOLE_CONTAINER:
        return json_of("{'type': 'string', 'minLength': 1, 'maxLength': %d}", (int)field->most);
    case MEMBER_TEXT:
        return json_of("{'type': 'string', 'minLength': %d, 'maxLength': %d}", (int)field->least,
                       (int)field->most);
    case MEMBER_RECORDS:
    case MEMBER_STEPS:
        return json_of("{'type': 'array', 'minItems': %d, 'maxItems': %d, 'items': {'$ref': "
                       "'#/components/schemas/%s'}}",
                       (int)field->least, (int)field->most,
                       member->kind == MEMBER_STEPS ? "Step" : "RecordId");
    case MEMBER_EXCESS:
    case MEMBER_RETAGGING:
        return words_schema(member);
    default:
        return number_schema(member);
    }
}

static void add_properties_of(const Body *body, const char *schema) {
    const cJSON *properties = json_member(json_member(body->schemas, schema), "properties");
    for (const cJSON *each = properties->child; each; each = each->next) {
        cJSON_AddItemToObject(body->properties, each->string, cJSON_Duplicate(each, true));
    }
}

// For members whose name and type leave a doubt. Each means the same in every request that has it.
static void describe(cJSON *schema, const char *name) {
    static const struct {
        const char *name;
        const char *text;
    } DESCRIPTIONS[] = {
        {"table", "A loot table's key in the catalog."},
        {"group", "Any name. A group need not be made first."},
        {"verbs", "What the right allows. Without it, all."},
        {"quota", "The most units that each player may withdraw in a period, or 0 for no limit."},
        {"period", "The quota's, in seconds. Give both or neither."},
    };
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (strcmp(name, DESCRIPTIONS[i].name) == 0) {
            cJSON_AddStringToObject(schema, "description", DESCRIPTIONS[i].text);
        }
    }
}

static void add_member(const Body *body, const Member *member) {
    if (member->is_flat) {
        add_properties_of(body, schema_name_of(member->kind));
        return;
    }
    cJSON *schema = schema_of(member);
    describe(schema, member->name);
    cJSON_AddItemToObject(body->properties, member->name, schema);
    if (member->kind == MEMBER_JSON) {
        cJSON_AddItemToObject(body->properties, "data_text", reference("DataText"));
    } else if (member->is_required) {
        cJSON_AddItemToArray(body->required, cJSON_CreateString(member->name));
    }
}

// `options` names the schema of the members that it has besides its own.
static cJSON *body_schema(const cJSON *schemas, const Operation *operation, const char *options) {
    cJSON *schema = json_of(
        "{'type': 'object', 'additionalProperties': false, 'properties': {}, 'required': []}");
    Body body = {schemas, json_member(schema, "properties"), json_member(schema, "required")};
    for (size_t i = 0; i < operation->member_count; i++) {
        if (operation->members[i].kind != MEMBER_FIXED) {
            add_member(&body, &operation->members[i]);
        }
    }
    if (operation->type == SECTION_HISTORY) {
        cJSON_AddItemToObject(body.properties, "serial", reference("Integer"));
    }
    if (options) {
        add_properties_of(&body, options);
    }
    return schema;
}

// The standard wants at least one name there.
static cJSON *without_empty_required(cJSON *schema) {
    if (json_member(schema, "required")->child == NULL) {
        cJSON_DeleteItemFromObjectCaseSensitive(schema, "required");
    }
    return schema;
}

static void add_step(cJSON *schemas, const Operation *operation) {
    cJSON *schema = body_schema(schemas, operation, "Guard");
    cJSON_AddItemToObject(json_member(schema, "properties"), "request",
                          json_of("{'type': 'string', 'enum': ['%s']}", operation->name));
    cJSON_AddItemToArray(json_member(schema, "required"), cJSON_CreateString("request"));
    char *name = alloc_printf("%s_step", operation->name);
    cJSON_AddItemToObject(schemas, name, schema);
    cJSON_AddItemToArray(json_member(json_member(schemas, "Step"), "oneOf"), reference(name));
    free(name);
}

static bool array_has(const cJSON *array, const char *text) {
    for (const cJSON *each = array->child; each; each = each->next) {
        if (strcmp(each->valuestring, text) == 0) {
            return true;
        }
    }
    return false;
}

static void add_parameters(cJSON *route, const cJSON *schemas, const Operation *operation) {
    cJSON *body = body_schema(schemas, operation, NULL);
    cJSON *parameters = cJSON_AddArrayToObject(route, "parameters");
    for (const cJSON *each = json_member(body, "properties")->child; each; each = each->next) {
        cJSON *parameter = json_of("{'name': '%s', 'in': 'query'}", each->string);
        cJSON_AddBoolToObject(parameter, "required",
                              array_has(json_member(body, "required"), each->string));
        cJSON_AddItemToObject(parameter, "schema", cJSON_Duplicate(each, true));
        cJSON_AddItemToArray(parameters, parameter);
    }
    cJSON_Delete(body);
}

static void add_body(cJSON *route, cJSON *schemas, const Operation *operation) {
    bool is_query = request_is_query(operation->type);
    if (!is_query) {
        cJSON_AddItemToObject(route, "parameters",
                              json_of("[{'$ref': '#/components/parameters/IdempotencyKey'}]"));
    }
    char *name = alloc_printf("%s_request", operation->name);
    cJSON_AddItemToObject(schemas, name,
                          without_empty_required(body_schema(
                              schemas, operation, is_query ? "QueryOptions" : "Options")));
    cJSON_AddItemToObject(route, "requestBody",
                          json_of("{'required': true, 'content': {'application/json': {'schema': "
                                  "{'$ref': '#/components/schemas/%s'}}}}",
                                  name));
    free(name);
}

static const char *roles_of(unsigned traits) {
    if (traits & FOR_VIEWERS) {
        return "For the roles game, support and viewer.";
    }
    return traits & FOR_SUPPORT ? "For the game, and for support if it says why."
                                : "For the game alone.";
}

static void add_route(cJSON *paths, cJSON *schemas, const Operation *operation) {
    bool only_reads = request_only_reads(operation->type);
    cJSON *route = json_of("{'operationId': '%s', 'tags': ['%s']}", operation->name,
                           only_reads ? "queries" : "requests");
    cJSON_AddStringToObject(route, "summary", operation->summary);
    cJSON_AddStringToObject(route, "description", roles_of(request_traits(operation->type)));
    if (only_reads) {
        add_parameters(route, schemas, operation);
    } else {
        add_body(route, schemas, operation);
    }
    cJSON_AddItemToObject(
        route, "responses",
        json_of(
            "{'200': {'description': '%s', 'content': {'application/json': {'schema': {'$ref': "
            "'#/components/schemas/%s'}}}}, 'default': {'$ref': '#/components/responses/Refused'}}",
            only_reads ? "The answer." : "It is done, and saved.", operation->answer));
    char *path = alloc_printf("/v1/%s", operation->name);
    cJSON_AddItemToObject(cJSON_AddObjectToObject(paths, path), only_reads ? "get" : "post", route);
    free(path);
}

static void add_reasons(cJSON *schema) {
    static const char *const NAMES[] = {
#define REASON(number, CONSTANT, name, text) #name,
#include "proto/schema.def"
    };
    cJSON_AddItemToObject(schema, "x-extensible-enum",
                          cJSON_CreateStringArray(NAMES + 1, COUNT_OF(NAMES) - 1));
}

void openapi_write(Buffer *out) {
    cJSON *document = json_parse(SLICE_OF_ARRAY(OUTLINE), &(Problem){0});
    cJSON *schemas = json_parse(SLICE_OF_ARRAY(SCHEMAS), &(Problem){0});
    REQUIRE(document != NULL && schemas != NULL);
    cJSON_AddItemToObject(json_member(document, "components"), "schemas", schemas);
    cJSON_AddStringToObject(json_member(document, "info"), "version", COFFER_VERSION);
    add_reasons(json_member(schemas, "Reason"));
    for (int type = 0; type < SECTION_TYPES; type++) {
        Operation operation;
        if (!operation_of_type(type, &operation)) {
            continue;
        }
        add_route(json_member(document, "paths"), schemas, &operation);
        if (request_traits(type) & IN_BATCHES) {
            add_step(schemas, &operation);
        }
    }
    json_print(out, document);
    cJSON_Delete(document);
}
