#include "database.h"

#include "base/require.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void drop_all_tables(const char *url) {
    PGconn *connection = PQconnectdb(url);
    PGresult *result = PQexec(connection, "SET client_min_messages = error; "
                                          "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    REQUIRE(PQresultStatus(result) == PGRES_COMMAND_OK);
    PQclear(result);
    PQfinish(connection);
}

Database database_open(void) {
    const char *url = getenv("TEST_DATABASE");
    REQUIRE(url != NULL);
    drop_all_tables(url);
    Database database = {relay_start((uint16_t)strtol(strrchr(url, ':') + 1, NULL, 10))};
    snprintf(database.url, sizeof database.url, "postgresql://coffer@127.0.0.1:%u/postgres",
             relay_port(database.relay));
    return database;
}

void database_close(Database *database) {
    relay_stop(database->relay);
}
