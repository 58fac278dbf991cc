// The database's tables and functions, which the .sql files have.
#ifndef COFFER_FORMAT_H
#define COFFER_FORMAT_H

#include "postgres/setup.h"

// Gives 0 for a database without Coffer's tables. A newer format is refused.
SetupOutcome format_read(Postgres *db, int64_t *format, Problem *problem);
// Begins a transaction without time limits, in which the tables have STORED_FORMAT and nobody else
// can change their format. Gives the format that they had, which their documents still have.
SetupOutcome format_begin_change(Postgres *db, int64_t *format, Problem *problem);

#endif
