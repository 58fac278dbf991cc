#include "api/operations.h"

#include "base/alloc.h"

typedef struct {
    const char *field; // NULL ends a list
    Member member;
} Binding;

typedef struct {
    const char *answer;
    const char *summary;
    const Binding *bindings;
} HttpRow;

#define ARG(KIND, member, field) {#field, {#member, MEMBER_##KIND, .is_required = true}},
#define OPT(KIND, member, field, value) {#field, {#member, MEMBER_##KIND, .usual = (value)}},
#define SET(field, value) {#field, {#field, MEMBER_FIXED, .usual = (value)}},

static const HttpRow ROWS[SECTION_TYPES] = {
#define HTTP_CALL(CONSTANT, Answer, summary, ...)                                                  \
    [SECTION_##CONSTANT] = {#Answer, summary, (const Binding[]){__VA_ARGS__{0}}},
#include "proto/schema.def"
};

static MemberKind kind_of(const Field *field) {
    static const struct {
        const char *spelled;
        MemberKind kind;
    } KINDS[] = {
        {"FLAG", MEMBER_FLAG},   {"NAME", MEMBER_TEXT},       {"BYTES", MEMBER_TEXT},
        {"ITEM", MEMBER_ITEM},   {"RECIPE", MEMBER_RECIPE},   {"OWNER", MEMBER_OWNER},
        {"PARTY", MEMBER_PARTY}, {"TARGET", MEMBER_TARGET},   {"KEEP", MEMBER_KEEP},
        {"TAGS", MEMBER_TAGS},   {"RECORDS", MEMBER_RECORDS},
    };
    if (strcmp(field->name, "has_tags") == 0) {
        return MEMBER_FIXED;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(field->spelled, KINDS[i].spelled) == 0) {
            return KINDS[i].kind;
        }
    }
    REQUIRE(field_encoding(field->kind) == ENCODED_AS_NUMBER); // a new kind needs a MemberKind
    return MEMBER_NUMBER;
}

static Member member_of(const Field *field, const Binding *bindings) {
    for (const Binding *binding = bindings; binding->field; binding++) {
        if (strcmp(binding->field, field->name) == 0) {
            Member member = binding->member;
            member.field = field;
            return member;
        }
    }
    MemberKind kind = kind_of(field);
    bool cannot_be_empty = kind == MEMBER_NUMBER || kind == MEMBER_ITEM || kind == MEMBER_RECIPE ||
                           kind == MEMBER_OWNER || kind == MEMBER_TARGET;
    return (Member){field->name, kind, cannot_be_empty || field->least > 0, .field = field};
}

static bool is_owner(const Member *member) {
    return member->kind == MEMBER_OWNER || member->kind == MEMBER_PARTY ||
           member->kind == MEMBER_TARGET;
}

// An owner is written flat if "player" and "chest" can mean nothing else.
static void flatten_sole_owner(Operation *operation) {
    Member *owner = NULL;
    size_t claims_to_those_names = 0;
    for (size_t i = 0; i < operation->member_count; i++) {
        Member *member = &operation->members[i];
        if (is_owner(member)) {
            owner = member;
        }
        claims_to_those_names += is_owner(member) || strcmp(member->name, "player") == 0 ||
                                 strcmp(member->name, "chest") == 0;
    }
    if (owner && claims_to_those_names == 1) {
        owner->is_flat = true;
    }
}

bool operation_of_type(int type, Operation *operation) {
    if (type < 0 || type >= SECTION_TYPES || ROWS[type].summary == NULL) {
        return false;
    }
    const HttpRow *row = &ROWS[type];
    *operation = (Operation){type, section_name(type), row->summary, row->answer};
    for (const Field *field = section_fields(type); field->name; field++) {
        REQUIRE(operation->member_count < MEMBERS_MAX);
        operation->members[operation->member_count++] = member_of(field, row->bindings);
    }
    flatten_sole_owner(operation);
    return true;
}

bool operation_named(Slice name, Operation *operation) {
    for (int type = 0; type < SECTION_TYPES; type++) {
        if (ROWS[type].summary && slice_is(name, section_name(type))) {
            return operation_of_type(type, operation);
        }
    }
    return false;
}

bool member_is_limit(const Member *member) {
    bool is_filter = strcmp(member->name, "item") == 0 || strcmp(member->name, "by") == 0;
    return !member->is_required &&
           (member->kind == MEMBER_NUMBER || member->kind == MEMBER_COUNT_OR_ALL ||
            member->kind == MEMBER_VERBS || member->kind == MEMBER_SOLE_CONTAINER ||
            member->kind == MEMBER_KEEP || (member->kind == MEMBER_TEXT && is_filter));
}

const char *const *member_words(MemberKind kind) {
    static const char *const EXCESS[] = {
        [EXCESS_LEFT] = "leave",
        [EXCESS_REFUSED] = "refuse",
        [EXCESS_SPILLED] = "spill",
        [EXCESS_MAILED] = "mail",
        NULL,
    };
    static const char *const RETAGGING[] = {
        [RETAG_SET] = "set", [RETAG_RAISE] = "raise", [RETAG_LOWER] = "lower", NULL};
    static const char *const VERBS[VERB_BITS + 1] = {"view", "deposit", "withdraw", "arrange",
                                                     "discard"};
    switch (kind) {
    case MEMBER_VERBS:
        return VERBS;
    case MEMBER_EXCESS:
        return EXCESS;
    case MEMBER_RETAGGING:
        return RETAGGING;
    default:
        return NULL;
    }
}
