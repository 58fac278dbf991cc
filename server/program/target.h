// The store that an operator's command is about: a data folder, or a database with all its worlds.
#ifndef COFFER_TARGET_H
#define COFFER_TARGET_H

#include "maintenance/edit.h"
#include "os/command_line.h"
#include "sqlite/database.h"

// One of the two is NULL.
typedef struct {
    const char *folder;
    const char *url;
} StoreTarget;

// A --database from the environment wins over the usual folder, and not over a typed --data.
bool target_read(const Invocation *invocation, StoreTarget *target, Problem *problem);
Store *target_inspect(StoreTarget target, ReadMode mode, Problem *problem);

// Prints to standard error.
extern const Reporter TERMINAL_REPORTER;

#endif
