// The server without its I/O. Messages, finished jobs and the time go in; messages to send and jobs
// to run come out, through the host. Nothing that depends on a change comes out before that change
// is saved. All calls come from one thread, and never from inside a host callback.
#ifndef COFFER_ENGINE_H
#define COFFER_ENGINE_H

#include "common/feature.h"

// The features start with ENGINE_LAYERS, from layers.h. It takes the catalog. engine_destroy hands
// back the one that is then in use.
Engine *engine_create(EngineHost host, EngineSettings settings, Features features, Catalog *catalog,
                      Now now);
Catalog *engine_destroy(Engine *engine);
EngineState engine_state(const Engine *engine);
// Whether it failed because its catalog does not fit the world. Another engine would fail too.
bool engine_has_refused_catalog(const Engine *engine);

// Tickets signed with either are accepted; `previous` may be empty. Both are copied.
void engine_set_secrets(Engine *engine, Slice current, Slice previous);
// Asks the host for the catalog. On any fault the old one stays.
bool engine_reload(Engine *engine, Faults *faults);
// Gives a catalog what the world remembers of earlier ones, and returns false if it contradicts
// that. It logs, and adds to the faults, the cause, or a warning for each held item that has gone.
bool engine_review_catalog(const Engine *engine, Catalog *catalog, Faults *faults);

void engine_set_time(Engine *engine, Now now);
// Holds the world clock at the time that was last set, or lets it go on from there.
void engine_set_paused(Engine *engine, bool is_paused);
// `nonce` must be fresh random bytes.
void engine_accept(Engine *engine, LinkId link, const uint8_t nonce[NONCE_BYTES]);
void engine_receive(Engine *engine, LinkId link, Slice message);
void engine_disconnect(Engine *engine, LinkId link);
void engine_job_done(Engine *engine, StoreJob *job);
// Returns the milliseconds until the next call: ENGINE_TICK_MS, or less while it sees to many
// connections in turns.
int64_t engine_tick(Engine *engine);
// Call after each run of the calls above: all that they changed goes into one commit. Returns true
// if it has more to do, and is to be called again without waiting for anything.
bool engine_flush(Engine *engine);
// Says goodbye to every client. The state is ENGINE_STOPPED once all is saved and sent.
void engine_stop(Engine *engine);

#endif
