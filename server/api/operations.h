// The API's view of the schema: which requests it offers, and how their fields are spelled in JSON.
// The reader of requests and the OpenAPI document both go by this, so they cannot differ.
//
// A field is a member of the same name. A number must be given, as must whatever may not be empty.
// The request's HTTP_CALL row has a binding for each field that differs from that.
#ifndef COFFER_OPERATIONS_H
#define COFFER_OPERATIONS_H

#include "proto/shapes.h"

typedef enum {
    MEMBER_FIXED, // it has no member, and keeps its usual value
    MEMBER_NUMBER,
    MEMBER_FLAG,
    MEMBER_TEXT,
    MEMBER_ITEM, // these two by key
    MEMBER_RECIPE,
    MEMBER_OWNER, // {"player": NAME} or {"chest": NAME}
    MEMBER_PARTY, // the same or a mailbox, or nobody
    MEMBER_TARGET,
    MEMBER_KEEP,
    MEMBER_TAGS, // it sets has_tags too
    MEMBER_RECORDS,
    // Only a binding gives one of the rest.
    MEMBER_JSON,   // any value; or, as NAME_text, a string that holds it
    MEMBER_EXCESS, // these two are words
    MEMBER_RETAGGING,
    MEMBER_VERBS,               // a list of words, for bits
    MEMBER_SOLE_CONTAINER,      // a text, without which it is about every container
    MEMBER_COUNT_OR_ALL,        // 0 stands for all, so it cannot be given
    MEMBER_SLOTS_UNLESS_LAYOUT, // one of the two must be given
    MEMBER_CURSOR,              // a page's `next`, which sets since_ms too
    MEMBER_STEPS,
    MEMBER_DOCUMENT, // it is uploaded, and the field is its hash
} MemberKind;

typedef struct {
    const char *name;
    MemberKind kind;
    bool is_required;
    bool is_flat; // an owner's or a target's members stand among the request's own
    int64_t usual;
    const Field *field;
} Member;

enum { MEMBERS_MAX = 12 };

typedef struct {
    int type;
    const char *name;
    const char *summary;
    const char *answer; // the name of its schema in schemas.json
    Member members[MEMBERS_MAX];
    size_t member_count;
} Operation;

// These return false for what the API does not offer.
bool operation_of_type(int type, Operation *operation);
bool operation_named(Slice name, Operation *operation);

// Whether the request does or finds more without it.
bool member_is_limit(const Member *member);
// For a kind that has words: those by their numbers or bits, and then NULL. Else NULL.
const char *const *member_words(MemberKind kind);

#endif
