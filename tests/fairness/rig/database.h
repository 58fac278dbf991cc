// The PostgreSQL of tests/postgres/with_database, emptied, and behind a relay.
#ifndef COFFER_TEST_DATABASE_H
#define COFFER_TEST_DATABASE_H

#include "relay.h"

typedef struct {
    Relay *relay;
    char url[64]; // leads through the relay
} Database;

Database database_open(void);
void database_close(Database *database);

#endif
