// What `cofferd serve` was told, checked. The first bad option is the problem, and nothing starts.
#ifndef COFFER_SETTINGS_H
#define COFFER_SETTINGS_H

#include "net/address.h"
#include "node/node_settings.h"
#include "os/command_line.h"
#include "web/web_address.h"

typedef struct {
    bool is_given;
    bool has_tls;
    WebAddress address;
} Listener;

typedef struct {
    NodeSettings node;
    const char *database; // NULL for SQLite in the data folder
    Address listen;
    Listener http;
    Listener web;
    Listener websocket;
    const char *tls_cert; // both NULL without TLS
    const char *tls_key;
} Settings;

bool settings_read(const Invocation *invocation, Settings *settings, Problem *problem);
// NULL for both without --database.
bool settings_read_database(const Invocation *invocation, const char **url, const char **world,
                            Problem *problem);

#endif
