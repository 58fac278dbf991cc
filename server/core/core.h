// The server without its I/O. Messages, finished jobs and the time go in; messages to send and jobs
// to run come out, through the host. Nothing that depends on a change comes out before that change
// is saved. All calls come from one thread, and never from inside a host callback.
#ifndef COFFER_CORE_H
#define COFFER_CORE_H

#include "catalog_parse.h"
#include "log_level.h"
#include "reasons.h"
#include "stats.h"
#include "store.h"

enum {
    CLIENTS_MAX = 100000,
    ANONYMOUS_MAX = 256, // and the free places; beyond that, the one that has waited longest goes
    LOGIN_MS_MAX = 5000,
    INBOX_MESSAGES_MAX = 2 * ANSWER_WINDOW,
    INBOX_BYTES_MAX = 1024 * 1024,
    BACKLOG_BYTES_PAUSE = 1024 * 1024, // a client that is this far behind is not served
    BACKLOG_BYTES_MAX = 4 * 1024 * 1024,
    RIGHTS_MAX = 100000, // for one chest
    EVENTS_KEPT_MAX = 100000,
    CONSUMERS_MAX = 64,
    KEYS_KEPT_MAX = 10000000,
    PILES_MAX = 65536,
    IDLE_MS_MAX = 60000,
    IDLE_ENTRIES_MAX = 4096,
    CORE_TICK_MS = 50,
};

typedef struct Core Core;

// The host's name for a connection. It is never 0 and never repeats.
typedef uint64_t LinkId;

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
    // The host owns the job until it passes it to core_job_done.
    void (*submit)(void *context, StoreJob *job);
    Catalog *(*read_catalog)(void *context, Faults *faults);
    void (*log)(void *context, LogLevel level, const char *text);
} CoreHost;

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
    LogLevel log_level;
    Stats *stats; // the host's, so that it outlasts a core
} CoreSettings;

typedef enum {
    CORE_STARTING, // it has yet to read and write the store
    CORE_SERVING,
    CORE_STOPPING,
    CORE_STOPPED,
    CORE_FAILED, // what it holds may not be what is saved: drop its links, and make a new core
} CoreState;

// Takes the catalog. core_destroy hands back the one that is then in use.
Core *core_create(CoreHost host, CoreSettings settings, Catalog *catalog, Now now);
Catalog *core_destroy(Core *core);
CoreState core_state(const Core *core);

// Tickets signed with either are accepted; `previous` may be empty. Both are copied.
void core_set_secrets(Core *core, Slice current, Slice previous);
// Asks the host for the catalog. On any fault the old one stays.
bool core_reload(Core *core, Faults *faults);

void core_set_time(Core *core, Now now);
// `nonce` must be fresh random bytes.
void core_accept(Core *core, LinkId link, const uint8_t nonce[NONCE_BYTES]);
void core_receive(Core *core, LinkId link, Slice message);
void core_disconnect(Core *core, LinkId link);
void core_job_done(Core *core, StoreJob *job);
// Returns the milliseconds until the next call: CORE_TICK_MS, or less while it sees to many
// connections in turns.
int64_t core_tick(Core *core);
// Call after each run of the calls above: all that they changed goes into one commit.
void core_flush(Core *core);

// Says goodbye to every client. The state is CORE_STOPPED once all is saved and sent.
void core_stop(Core *core);

#endif
