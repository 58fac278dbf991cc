#include "proto/reasons.h"

#define REASON(number, NAME, name, text) _Static_assert((number) < REASON_MAX, "raise REASON_MAX");
#include "proto/schema.def"

Reason reason_from_wire(int64_t number) {
    return (Reason)(number < REASON_MAX ? number : REASON_MAX);
}

const char *reason_name(int64_t reason) {
    switch (reason) {
#define REASON(number, NAME, name, text)                                                           \
    case number:                                                                                   \
        return #name;
#include "proto/schema.def"
    default:
        return "unknown";
    }
}

const char *reason_text(int64_t reason) {
    switch (reason) {
#define REASON(number, NAME, name, text)                                                           \
    case number:                                                                                   \
        return text;
#include "proto/schema.def"
    default:
        return "a reason that this version does not know";
    }
}
