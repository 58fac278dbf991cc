// The schema's reasons: every named outcome of a request or a connection.
#ifndef COFFER_REASONS_H
#define COFFER_REASONS_H

#include <stdint.h>

typedef enum {
#define REASON(number, NAME, name, text) REASON_##NAME = (number),
#include "proto/schema.def"
} Reason;

// No reason of this version is higher, though the wire has room for 65,535.
enum { REASON_MAX = 255 };

// A newer server's reason, as one that fits the arrays and the enums of this version.
Reason reason_from_wire(int64_t number);

// Both accept any number, since a newer server may know more reasons.
const char *reason_name(int64_t reason);
const char *reason_text(int64_t reason);

#endif
