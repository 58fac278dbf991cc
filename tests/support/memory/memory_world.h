// The real engine and real client cores in one process, with a clock that only the test moves and
// a network that loses nothing. So all that happens is the same in every run.
#ifndef COFFER_MEMORY_WORLD_H
#define COFFER_MEMORY_WORLD_H

#include "core/client_core.h"
#include "memory_store.h"

#define MEMORY_SECRET "the secret of a world in memory, for tests"

typedef struct MemoryWorld MemoryWorld;
typedef struct Guest Guest;

// What lies between a guest's client and the network. Each passes on what it likes: with
// client_link_up, guest_send, client_receive and client_link_down.
typedef struct {
    void (*opened)(Guest *guest);
    void (*sent)(Guest *guest, Slice message);
    void (*arrived)(Guest *guest, Slice message);
    void (*closed)(Guest *guest, Reason reason);
} GuestPath;

struct Guest {
    MemoryWorld *world;
    CofferClient *client;
    GuestPath path; // a test may replace any of them, and then finds `context` here
    void *context;
    bool keeps_events; // for the test to take; else they are dropped
    bool is_cut_off;   // so nothing passes either way, until this is cleared

    LinkId link; // 0 while it has none
    bool is_dialling;
    Reason close_reason; // once the server has closed the link
    uint64_t bytes_delivered;
    Buffer up; // messages on their way, each behind a u32 for its size
    Buffer down;
};

struct MemoryWorld {
    Engine *engine;
    MemoryStore store;
    Stats stats;
    Now now;
    Catalog *next_catalog;
    LIST(Guest *) guests;
    LinkId last_link;
    uint64_t starts; // of its engines, each of which gets another fresh secret
};

// The text must have no fault.
Catalog *memory_catalog(const char *text);

// These three take the catalog.
MemoryWorld *memory_world_create(Catalog *catalog);
MemoryWorld *memory_world_create_with(Catalog *catalog, Features features);
void memory_world_reload(MemoryWorld *world, Catalog *catalog);
// The engine runs what the guests have sent, and dies before it is saved. Another then starts.
void memory_world_crash(MemoryWorld *world);
void memory_world_destroy(MemoryWorld *world);

// Starts a login, which goes on when the world next settles.
Guest *memory_world_invite(MemoryWorld *world, const char *name, CofferRole role);
// Passes messages until none is on its way.
void memory_world_settle(MemoryWorld *world);
// Moves the clock in one step, and settles.
void memory_world_wait(MemoryWorld *world, int64_t ms);

void guest_send(Guest *guest, Slice message);
// Ends the link for both ends, and loses what is on its way.
void guest_lose_link(Guest *guest);

#endif
