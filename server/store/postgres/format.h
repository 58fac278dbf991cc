// The database's tables and functions, which schema.sql has.
#ifndef COFFER_FORMAT_H
#define COFFER_FORMAT_H

#include "statements.h"

typedef enum { FORMAT_READY, FORMAT_UNKNOWN, FORMAT_REFUSED } FormatState;

// With `creates`, an empty database gets them, once, however many nodes start together. A newer
// format is refused untouched.
FormatState format_check(Postgres *db, bool creates, Problem *problem);

#endif
