// Documents as rows of coffer_cell, both ways. A statement that fails is a problem of its job.
#ifndef COFFER_ROWS_H
#define COFFER_ROWS_H

#include "postgres/statements.h"
#include "store/store.h"

// Adds the seven arrays that coffer_apply takes.
void rows_put_patches(Parameters *parameters, int64_t own_world, Slice patches);
bool rows_scan(Postgres *db, int64_t own_world, StoreJob *job);

#endif
