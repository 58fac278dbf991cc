// Connects, and checks what Coffer assumes of a database before it relies on that. Each problem is
// one line that says what to change.
#ifndef COFFER_SETUP_H
#define COFFER_SETUP_H

#include "postgres/statements.h"

typedef enum {
    SETUP_DONE,
    SETUP_FAILED_FOR_NOW,
    SETUP_REFUSED, // trying again will not help
} SetupOutcome;

// Refuses a pooler that shares connections, and pins the schema that has Coffer's tables or, if
// there is none, the one that would get them.
SetupOutcome setup_connect(Postgres *db, const char *url, Problem *problem);
// What only a node needs. After a success, the problem is empty or has advice.
SetupOutcome setup_check_for_serving(Postgres *db, Problem *problem);

#endif
