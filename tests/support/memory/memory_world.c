#include "memory_world.h"

#include "common/context.h"
#include "wiring/features.h"

enum { START_SECONDS = 1800000000, TICKET_SECONDS = 100000000, SESSION_MS = 24 * 3600 * 1000 };

Catalog *memory_catalog(const char *text) {
    Faults faults = {0};
    Catalog *catalog = catalog_parse(&(CatalogFile){"catalog.json", slice_of(text)}, 1, &faults);
    if (catalog == NULL) {
        fputs(buffer_text(&faults.lines), stderr);
    }
    REQUIRE(catalog != NULL);
    buffer_free(&faults.lines);
    return catalog;
}

static Guest *guest_on(const MemoryWorld *world, LinkId link) {
    LIST_EACH (i, world->guests) {
        if (world->guests.at[i]->link == link) {
            return world->guests.at[i];
        }
    }
    return NULL;
}

static void send_down(void *world, LinkId link, Slice message) {
    Guest *guest = guest_on(world, link);
    if (guest) {
        buffer_put_sized(&guest->down, message, 4);
    }
}

static void close_link(void *world, LinkId link, Reason reason) {
    Guest *guest = guest_on(world, link);
    if (guest) {
        guest->close_reason = reason;
    }
}

static uint64_t delivered(void *world, LinkId link) {
    const Guest *guest = guest_on(world, link);
    return guest ? guest->bytes_delivered : 0;
}

static void submit(void *world, StoreJob *job) {
    LIST_ADD(((MemoryWorld *)world)->store.jobs, job);
}

static Catalog *read_catalog(void *world, Faults *faults) {
    (void)faults;
    return ((MemoryWorld *)world)->next_catalog;
}

static void check_log(void *world, LogLevel level, const char *text) {
    (void)world;
    REQUIRE(level != LOG_ERROR && *text);
}

static void start_engine(MemoryWorld *world, Catalog *catalog, Features features) {
    EngineHost host = {world, send_down, close_link, delivered, submit, read_catalog, check_log};
    EngineSettings settings = {.session_ms = SESSION_MS, .max_clients = 16, .stats = &world->stats};
    bytes_set(settings.fresh_secret, ++world->starts, 8);
    world->engine = engine_create(host, settings, features, catalog, world->now);
    engine_set_secrets(world->engine, slice_of(MEMORY_SECRET), (Slice){0});
    memory_store_run(&world->store, world->engine);
    REQUIRE(engine_state(world->engine) == ENGINE_SERVING);
}

MemoryWorld *memory_world_create(Catalog *catalog) {
    return memory_world_create_with(catalog, ALL_FEATURES);
}

MemoryWorld *memory_world_create_with(Catalog *catalog, Features features) {
    MemoryWorld *world = NEW(MemoryWorld);
    world->now = (Now){START_SECONDS * INT64_C(1000), 1000};
    start_engine(world, catalog, features);
    return world;
}

void memory_world_reload(MemoryWorld *world, Catalog *catalog) {
    Faults faults = {0};
    world->next_catalog = catalog;
    REQUIRE(engine_reload(world->engine, &faults));
    buffer_free(&faults.lines);
    memory_world_settle(world);
}

void memory_world_destroy(MemoryWorld *world) {
    memory_store_run(&world->store, world->engine);
    catalog_destroy(engine_destroy(world->engine));
    LIST_EACH (i, world->guests) {
        Guest *guest = world->guests.at[i];
        guest->path.sent = guest_send; // the logout is no longer the test's business
        client_destroy(guest->client);
        buffer_free(&guest->up);
        buffer_free(&guest->down);
        free(guest);
    }
    free(world->guests.at);
    memory_store_free(&world->store);
    free(world);
}

// Fresh for each link, and the same in each run.
static void make_nonce(LinkId link, uint8_t end, uint8_t nonce[NONCE_BYTES]) {
    memset(nonce, end, NONCE_BYTES);
    bytes_set(nonce, link, 8);
}

static void open_plainly(Guest *guest) {
    uint8_t nonce[NONCE_BYTES];
    make_nonce(guest->link, 'c', nonce);
    client_link_up(guest->client, nonce);
}

void guest_send(Guest *guest, Slice message) {
    buffer_put_sized(&guest->up, message, 4);
}

static void receive_plainly(Guest *guest, Slice message) {
    client_receive(guest->client, message);
}

static void close_plainly(Guest *guest, Reason reason) {
    client_link_down(guest->client, reason);
}

static void on_dial(void *guest) {
    ((Guest *)guest)->is_dialling = true;
}

static void on_send(void *context, Slice message) {
    Guest *guest = context;
    guest->path.sent(guest, message);
}

static void on_hang_up(void *context) {
    Guest *guest = context;
    guest->is_dialling = false;
    guest->close_reason = REASON_OK;
    guest->link = 0;
    guest->up.size = guest->down.size = 0;
}

Guest *memory_world_invite(MemoryWorld *world, const char *name, CofferRole role) {
    Guest *guest = NEW(Guest);
    *guest = (Guest){world, client_create((ClientHost){guest, on_dial, on_send, on_hang_up}),
                     .path = {open_plainly, guest_send, receive_plainly, close_plainly}};
    LIST_ADD(world->guests, guest);
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, MEMORY_SECRET, name, role, START_SECONDS + TICKET_SECONDS);
    REQUIRE(client_start(guest->client, ticket) == REASON_OK);
    return guest;
}

void guest_lose_link(Guest *guest) {
    engine_disconnect(guest->world->engine, guest->link);
    guest->path.closed(guest, REASON_CONNECTION_LOST);
}

static void open_link(Guest *guest) {
    uint8_t nonce[NONCE_BYTES];
    guest->is_dialling = false;
    guest->link = ++guest->world->last_link;
    guest->bytes_delivered = 0;
    make_nonce(guest->link, 's', nonce);
    engine_accept(guest->world->engine, guest->link, nonce);
    guest->path.opened(guest);
}

static void pass_up(Guest *guest) {
    for (Reader messages = reader_of(buffer_slice(&guest->up)); messages.rest.size;) {
        engine_receive(guest->world->engine, guest->link, reader_sized(&messages, 4));
    }
    guest->up.size = 0;
}

void memory_world_crash(MemoryWorld *world) {
    LIST_EACH (i, world->guests) {
        pass_up(world->guests.at[i]);
    }
    engine_flush(world->engine);
    memory_store_drop_jobs(&world->store);
    Features features = world->engine->features;
    Catalog *catalog = engine_destroy(world->engine);
    LIST_EACH (i, world->guests) {
        Guest *guest = world->guests.at[i];
        if (guest->link) {
            guest->path.closed(guest, REASON_CONNECTION_LOST);
        }
    }
    start_engine(world, catalog, features);
}

static void pass_down(Guest *guest) {
    Buffer arrived = guest->down;
    guest->down = (Buffer){0};
    for (Reader messages = reader_of(buffer_slice(&arrived)); messages.rest.size && guest->link;) {
        Slice message = reader_sized(&messages, 4);
        guest->bytes_delivered += message.size;
        guest->path.arrived(guest, message);
    }
    buffer_free(&arrived);
}

// Returns false if it had nothing to do.
static bool serve(Guest *guest) {
    client_tick(guest->client, guest->world->now.steady_us / 1000);
    while (!guest->keeps_events && client_next_event(guest->client)) {
    }
    if (guest->is_cut_off) {
        return false;
    }
    if (guest->is_dialling) {
        open_link(guest);
    } else if (guest->down.size) {
        pass_down(guest);
    } else if (guest->close_reason) {
        guest->path.closed(guest, guest->close_reason);
    } else if (guest->up.size) {
        pass_up(guest);
    } else {
        return false;
    }
    return true;
}

void memory_world_settle(MemoryWorld *world) {
    for (bool is_busy = true; is_busy;) {
        memory_store_run(&world->store, world->engine);
        is_busy = false;
        LIST_EACH (i, world->guests) {
            is_busy |= serve(world->guests.at[i]);
        }
    }
}

void memory_world_wait(MemoryWorld *world, int64_t ms) {
    world->now.unix_ms += ms;
    world->now.steady_us += ms * 1000;
    engine_set_time(world->engine, world->now);
    engine_tick(world->engine);
    memory_world_settle(world);
}
