// The calls of coffer_server.h. They check what the game gives them, and keep copies of its texts.
#include "base/text.h"
#include "clock/clock.h"
#include "coffer_server.h"
#include "embedded/copying.h"
#include "embedded/node_thread.h"
#include "os/file.h"
#include "proto/issuing.h"

enum {
    PLAYERS_USUAL = 64,
    PLAYERS_MAX = 3500, // one ENet host's room
    PATH_BYTES_MAX = 4 * 32768,
};

_Static_assert((int)COFFER_LOG_ERROR == (int)LOG_ERROR &&
                   (int)COFFER_LOG_VERBOSE == (int)LOG_VERBOSE,
               "the levels are passed on as they are");

struct CofferServer {
    char *folder;
    char *catalog_path; // one of these two is NULL
    char *catalog_text;
    Hub *hub;
    NodeThread *node;

    uv_mutex_t log_mutex; // guards the rest, and lets one line out at a time
    void (*log)(void *context, CofferLogLevel level, const char *line);
    void *log_context;
    Problem first_error; // which is why a start has failed
};

static void write_to_game(void *context, LogLevel level, const char *line) {
    CofferServer *server = context;
    uv_mutex_lock(&server->log_mutex);
    if (level == LOG_ERROR && *server->first_error.text == '\0') {
        fail(&server->first_error, "%s", line);
    }
    if (server->log) {
        server->log(server->log_context, (CofferLogLevel)level, line);
    }
    uv_mutex_unlock(&server->log_mutex);
}

static void give_cause(const Problem *problem, char *cause, size_t room) {
    if (room > 0) {
        slice_copy_text(text_cut(slice_of(problem->text), room - 1), cause, room);
    }
}

static bool check_options(const CofferServerOptions *options, Problem *problem) {
    if (options->size == 0) {
        return fail(problem, "the options need their size");
    }
    if (slice_of(options->folder).size == 0) {
        return fail(problem, "the options need a folder");
    }
    if ((options->catalog == NULL) == (options->catalog_text == NULL)) {
        return fail(problem, "the options need either a catalog or a catalog_text");
    }
    if (options->catalog && *options->catalog == '\0') {
        return fail(problem, "the catalog's path is empty");
    }
    if (options->max_players < 0 || options->max_players > PLAYERS_MAX) {
        return fail(problem, "max_players must be from 0 to %d", PLAYERS_MAX);
    }
    return true;
}

// The server opens its files again later, and by then the game may have changed its directory.
static bool keep_path(const char *path, char **kept, Problem *problem) {
    if (path == NULL) {
        return true;
    }
    if (system_root_bytes(path)) {
        *kept = alloc_text(path);
        return true;
    }
    size_t size = PATH_BYTES_MAX;
    char *directory = alloc_zeroed(size, 1);
    int error = uv_cwd(directory, &size);
    *kept = alloc_printf("%s/%s", directory, path);
    free(directory);
    return error == 0 || fail(problem, "cannot find the current directory: %s", uv_strerror(error));
}

static NodeSettings settings_for(CofferServer *server, const CofferServerOptions *options) {
    LogLevel level = options->is_verbose ? LOG_VERBOSE : LOG_INFO;
    return (NodeSettings){
        .catalog = {server->catalog_path ? server->catalog_path : "the catalog",
                    slice_of(server->catalog_text)},
        .data = server->folder,
        .log = {level, write_to_game, server},
        .engine = {.rate_limit = DEFAULT_RATE_LIMIT,
                   .snapshot_ms = DEFAULT_SNAPSHOT_SECONDS * INT64_C(1000),
                   .session_ms = DEFAULT_SESSION_SECONDS * INT64_C(1000),
                   .max_clients = options->max_players ? options->max_players : PLAYERS_USUAL,
                   .ledger_ms = DEFAULT_LEDGER_SECONDS * INT64_C(1000),
                   .ledger_bytes = DEFAULT_LEDGER_BYTES,
                   .log_level = level}};
}

static CofferServer *start(const CofferServerOptions *options, Problem *problem) {
    CofferServer *server = NEW(CofferServer);
    int error = uv_mutex_init(&server->log_mutex);
    REQUIRE(error == 0);
    server->log = options->log;
    server->log_context = options->log_context;
    server->catalog_text = options->catalog_text ? alloc_text(options->catalog_text) : NULL;
    server->hub = hub_create();
    if (keep_path(options->folder, &server->folder, &server->first_error) &&
        keep_path(options->catalog, &server->catalog_path, &server->first_error)) {
        NodeSettings settings = settings_for(server, options);
        server->node = node_thread_start(&settings, server->hub);
    }
    if (server->node == NULL) {
        *problem = server->first_error;
        coffer_server_stop(server);
        return NULL;
    }
    return server;
}

CofferServer *coffer_server_start(const CofferServerOptions *options, char *cause, size_t room) {
    // The game may have been built with a shorter struct than this one, or a longer.
    CofferServerOptions known = {0};
    if (options) {
        memcpy(&known, options, MIN_OF(options->size, sizeof known));
    }
    Problem problem = {""};
    CofferServer *server = check_options(&known, &problem) ? start(&known, &problem) : NULL;
    give_cause(&problem, cause, room);
    return server;
}

void coffer_server_stop(CofferServer *server) {
    if (server == NULL) {
        return;
    }
    if (server->node) {
        node_thread_stop(server->node);
    }
    hub_release(server->hub);
    uv_mutex_destroy(&server->log_mutex);
    free(server->folder);
    free(server->catalog_path);
    free(server->catalog_text);
    free(server);
}

bool coffer_server_is_ready(CofferServer *server) {
    return node_thread_is_serving(server->node);
}

CofferReason coffer_server_make_ticket(CofferServer *server, char ticket[COFFER_TICKET_BYTES],
                                       const char *name, CofferRole role, int64_t seconds) {
    int64_t now = wall_ms() / 1000;
    // One that is out of range is refused as a time before 1970 is.
    int64_t expires_at = seconds > 0 ? now + MIN_OF(seconds, TICKET_TIME_MAX - now) : -1;
    TicketOrder order = {name, NULL, (size_t)role, expires_at};
    return (CofferReason)ticket_issue(ticket, COFFER_TICKET_BYTES, node_thread_secret(server->node),
                                      order);
}

const CofferTransport *coffer_server_transport(void) {
    return &ENDPOINT_TRANSPORT;
}

void *coffer_server_endpoint(CofferServer *server) {
    return hub_make_endpoint(server->hub);
}

int64_t coffer_server_listen(CofferServer *server, const char *address, char *cause, size_t room) {
    Problem problem = {""};
    Address bound = {0};
    bool is_listening = address_parse(address ? address : "", &bound, &problem) &&
                        node_thread_listen(server->node, &bound, &problem);
    give_cause(&problem, cause, room);
    return is_listening ? bound.port : 0;
}

void coffer_server_set_paused(CofferServer *server, bool is_paused) {
    node_thread_set_paused(server->node, is_paused);
}

bool coffer_server_copy(CofferServer *server, const char *folder, char *cause, size_t room) {
    Problem problem = {"the copy needs a folder"};
    bool is_copied = slice_of(folder).size && save_copy(server->folder, folder, &problem);
    give_cause(is_copied ? &(Problem){""} : &problem, cause, room);
    return is_copied;
}
