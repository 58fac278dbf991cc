// What the program around an engine gives it: a way to send, a store, a log and settings.
#ifndef COFFER_HOST_H
#define COFFER_HOST_H

#include "catalog/catalog_parse.h"
#include "common/log_level.h"
#include "common/stats.h"
#include "proto/link_id.h"
#include "proto/reasons.h"
#include "store/store.h"

enum {
    CLIENTS_MAX = 100000,
    ANONYMOUS_MAX = 256, // and the free places; beyond that, the one that has waited longest goes
    LOGIN_MS_MAX = 5000,
    INBOX_MESSAGES_MAX = 2 * ANSWER_WINDOW,
    INBOX_BYTES_MAX = 1024 * 1024,
    GAME_INBOX_BYTES_MAX =
        INBOX_MESSAGES_MAX * CLIENT_MESSAGE_BYTES_MAX, // its requests can be long
    BACKLOG_BYTES_BEHIND = 256 * 1024,  // with more unread, a client is not sent what others change
    BACKLOG_BYTES_PAUSE = 1024 * 1024,  // nor served
    PAUSED_BYTES_MAX = 3 * 1024 * 1024, // that can come on top of that before it is dropped
    EVENTS_KEPT_MAX = 100000,
    KEYS_KEPT_MAX = 10000000,
    IDLE_MS_MAX = 60000,
    IDLE_ENTRIES_MAX = 4096,
    ENGINE_TICK_MS = 50,
    FRESH_SECRET_BYTES = 32,
};

typedef struct Engine Engine;

typedef struct {
    int64_t unix_ms;   // may jump either way, so it only dates records and checks tickets
    int64_t steady_us; // never goes back
} Now;

typedef struct {
    void *context;
    // These three may name a link that has gone.
    void (*send)(void *context, LinkId link, Slice message);
    void (*close)(void *context, LinkId link, Reason reason); // after what was sent
    uint64_t (*delivered)(void *context, LinkId link);        // bytes acknowledged, in all
    // The host owns the job until it passes it to engine_job_done.
    void (*submit)(void *context, StoreJob *job);
    Catalog *(*read_catalog)(void *context, Faults *faults);
    void (*log)(void *context, LogLevel level, const char *text);
} EngineHost;

typedef struct {
    int64_t rate_limit;  // requests a second for one player; 0 for none
    int64_t snapshot_ms; // 0 for no periodic snapshots
    int64_t session_ms;
    int64_t max_clients;
    int64_t max_events;   // kept; 0 for EVENTS_KEPT_MAX
    int64_t max_keys;     // kept; 0 for KEYS_KEPT_MAX
    int64_t ledger_ms;    // for which records are kept; 0 for no limit
    int64_t ledger_bytes; // likewise
    const char *world;    // its name; NULL unless the store is shared
    int64_t world_number; // from 1; 0 stands for 1
    int64_t clock_ms;     // the time that a shared store's worlds have reached; else 0
    int64_t number_floor; // that a new world counts from; 0 unless its store has been restored
    const char *audience; // what a ticket's aud must hold; NULL for USUAL_AUDIENCE
    bool has_test_clock;  // the game may then move the world clock ahead
    LogLevel log_level;
    Stats *stats; // the host's, so that it outlasts an engine
    // Random, and new for each engine. A feature may save it as a secret of the world's.
    uint8_t fresh_secret[FRESH_SECRET_BYTES];
} EngineSettings;

typedef enum {
    ENGINE_STARTING, // it has yet to read and write the store
    ENGINE_SERVING,
    ENGINE_STOPPING,
    ENGINE_STOPPED,
    ENGINE_FAILED, // what it holds may not be what is saved: drop its links, and make a new engine
} EngineState;

#endif
