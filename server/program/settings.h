// What `cofferd serve` was told, checked. The first bad option is the problem, and nothing starts.
#ifndef COFFER_SETTINGS_H
#define COFFER_SETTINGS_H

#include "dispatch/engine.h"
#include "net/address.h"
#include "os/command_line.h"
#include "program/log.h"
#include "web/web_address.h"

typedef struct {
    bool is_given;
    bool has_tls;
    WebAddress address;
} Listener;

typedef struct {
    const char *catalog; // NULL for the sample
    const char *data;
    const char *database;    // NULL for SQLite in the data folder
    const char *secret_file; // NULL for the one in the data folder
    bool is_dev;
    Address listen;
    Listener http;
    Listener web;
    Listener websocket;
    const char *tls_cert; // both NULL without TLS
    const char *tls_key;
    Log log;
    EngineSettings engine;
} Settings;

bool settings_read(const Invocation *invocation, Settings *settings, Problem *problem);
// Whether only this machine can reach the wire.
bool settings_are_loopback(const Settings *settings);
// NULL for both without --database.
bool settings_read_database(const Invocation *invocation, const char **url, const char **world,
                            Problem *problem);

#endif
