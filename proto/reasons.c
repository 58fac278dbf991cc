#include "proto/reasons.h"

const char *reason_name(int64_t reason) {
    switch (reason) {
#define X(number, NAME, name, text)                                                                \
    case number:                                                                                   \
        return #name;
        REASON_TABLE(X)
#undef X
    default:
        return "unknown";
    }
}

const char *reason_text(int64_t reason) {
    switch (reason) {
#define X(number, NAME, name, text)                                                                \
    case number:                                                                                   \
        return text;
        REASON_TABLE(X)
#undef X
    default:
        return "a reason that this version does not know";
    }
}
