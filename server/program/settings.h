// What `cofferd serve` was told, checked. The first bad option is the problem, and nothing starts.
#ifndef COFFER_SETTINGS_H
#define COFFER_SETTINGS_H

#include "dispatch/engine.h"
#include "net/address.h"
#include "os/command_line.h"
#include "program/log.h"

typedef struct {
    const char *catalog; // NULL for the sample
    const char *data;
    const char *database;    // NULL for SQLite in the data folder
    const char *secret_file; // NULL for the one in the data folder
    bool is_dev;
    Address listen;
    bool has_http;
    Address http;
    Log log;
    EngineSettings engine;
} Settings;

bool settings_read(const Invocation *invocation, Settings *settings, Problem *problem);
// NULL for both without --database.
bool settings_read_database(const Invocation *invocation, const char **url, const char **world,
                            Problem *problem);

#endif
