#include "proto/reasons.h"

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
