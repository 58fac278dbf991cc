// What a node is told by the program that it runs in. It borrows all texts.
#ifndef COFFER_NODE_SETTINGS_H
#define COFFER_NODE_SETTINGS_H

#include "common/host.h"
#include "node/catalog_files.h"
#include "node/log.h"

// The defaults of cofferd's options, which the embedded server has too.
#define DEFAULT_RATE_LIMIT 200
#define DEFAULT_LEDGER_SECONDS 2592000
#define DEFAULT_LEDGER_BYTES 1073741824
#define DEFAULT_SNAPSHOT_SECONDS 10
#define DEFAULT_SESSION_SECONDS 86400

typedef struct {
    CatalogSource catalog;
    const char *data;
    const char *secret_file; // NULL for the one in the data folder
    bool is_dev;
    bool is_loopback; // only this machine can reach the wire
    Log log;
    EngineSettings engine;
} NodeSettings;

#endif
