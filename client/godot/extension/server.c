#include "server.h"

#include "link.h"

enum { CAUSE_BYTES = 4096 };

typedef struct {
    CofferServer *server;
    Variant log; // a Callable, while there is a server
} Host;

// It comes on any thread. Godot's queue of deferred calls takes it to the main one.
static void pass_on_line(void *context, CofferLogLevel level, const char *line) {
    const Host *host = context;
    Variant number = variant_of_int(level);
    Variant text = variant_of_text(line);
    variant_call(&host->log, "call_deferred", (const Variant *[]){&number, &text}, 2);
    godot.variant_destroy(&text);
}

// (folder, catalog, max_players, is_verbose, log). Returns true, or why not.
static Variant host_start(void *instance, const Argument *arguments) {
    Host *host = instance;
    if (host->server) {
        return variant_of_text("it is running already");
    }
    godot.variant_new_copy(&host->log, arguments[4].callable);
    CofferServerOptions options = {.size = sizeof options,
                                   .folder = arguments[0].text,
                                   .catalog = arguments[1].text,
                                   .max_players = arguments[2].number,
                                   .is_verbose = arguments[3].flag,
                                   .log = pass_on_line,
                                   .log_context = host};
    char cause[CAUSE_BYTES];
    host->server = coffer_server_start(&options, cause, sizeof cause);
    if (host->server) {
        return variant_of_bool(true);
    }
    godot.variant_destroy(&host->log);
    return variant_of_text(cause);
}

static Variant host_is_ready(void *instance, const Argument *arguments) {
    (void)arguments;
    const Host *host = instance;
    return host->server ? variant_of_bool(coffer_server_is_ready(host->server)) : variant_nil();
}

// (name, role, seconds). Returns the ticket, or the number of the reason why not.
static Variant host_make_ticket(void *instance, const Argument *arguments) {
    const Host *host = instance;
    if (!host->server) {
        return variant_nil();
    }
    int64_t role = arguments[1].number;
    if (role < COFFER_PLAYER || role > COFFER_VIEWER) {
        return variant_of_int(COFFER_OUT_OF_RANGE);
    }
    char ticket[COFFER_TICKET_BYTES];
    CofferReason reason = coffer_server_make_ticket(host->server, ticket, arguments[0].text,
                                                    (CofferRole)role, arguments[2].number);
    return reason == COFFER_OK ? variant_of_text(ticket) : variant_of_int(reason);
}

// Returns a CofferNativeLink.
static Variant host_dial(void *instance, const Argument *arguments) {
    (void)arguments;
    const Host *host = instance;
    return host->server ? link_dial(host->server) : variant_nil();
}

// (address). Returns the port, or why not.
static Variant host_listen(void *instance, const Argument *arguments) {
    const Host *host = instance;
    if (!host->server) {
        return variant_nil();
    }
    char cause[CAUSE_BYTES];
    int64_t port = coffer_server_listen(host->server, arguments[0].text, cause, sizeof cause);
    return port != 0 ? variant_of_int(port) : variant_of_text(cause);
}

// (is_paused)
static Variant host_set_paused(void *instance, const Argument *arguments) {
    const Host *host = instance;
    if (host->server) {
        coffer_server_set_paused(host->server, arguments[0].flag);
    }
    return variant_nil();
}

// (folder). Waits, and returns true, or why not.
static Variant host_copy(void *instance, const Argument *arguments) {
    const Host *host = instance;
    if (!host->server) {
        return variant_nil();
    }
    char cause[CAUSE_BYTES];
    bool is_copied = coffer_server_copy(host->server, arguments[0].text, cause, sizeof cause);
    return is_copied ? variant_of_bool(true) : variant_of_text(cause);
}

static void host_finish(void *instance) {
    Host *host = instance;
    if (!host->server) {
        return;
    }
    coffer_server_stop(host->server);
    godot.variant_destroy(&host->log);
}

static const Method METHODS[] = {
    {"start", "ttibc", host_start},
    {"is_ready", "", host_is_ready},
    {"make_ticket", "tii", host_make_ticket},
    {"dial", "", host_dial},
    {"listen", "t", host_listen},
    {"set_paused", "b", host_set_paused},
    {"copy", "t", host_copy},
    {NULL},
};

const Class SERVER_CLASS = {
    .name = "CofferNativeServer", .size = sizeof(Host), .methods = METHODS, .finish = host_finish};
