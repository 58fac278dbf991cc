/* libcoffer_server: Coffer's server inside a game's own process, for playing alone or as a host.
 *
 *     CofferServerOptions options = {sizeof options, .folder = "saves/1", .catalog = "items.json"};
 *     CofferServer *server = coffer_server_start(&options, cause, sizeof cause);
 *     coffer_server_make_ticket(server, ticket, "ann", COFFER_PLAYER, 3600);
 *     CofferClient *client =
 *         coffer_create_with_transport(coffer_server_transport(), coffer_server_endpoint(server));
 *     coffer_connect(client, COFFER_SERVER_LOCAL, ticket);
 *     ... all else is in coffer.h ...
 *     coffer_destroy(client);
 *     coffer_server_stop(server);
 *
 * A server runs on threads of its own, which take no signals but those with which a garbage
 * collector stops a thread. It opens no socket until it is told to listen. Several can run in one
 * process, each on its own folder. Any thread may make the calls below, but none may overlap or
 * follow coffer_server_stop.
 *
 * Text and paths are UTF-8, on Windows too, and are copied. A call that can fail for many causes
 * puts a sentence in `cause`, in up to `room` bytes; `cause` may be NULL if `room` is 0. Running
 * out of memory aborts. Later versions only add, as in coffer.h.
 */
#ifndef COFFER_SERVER_H
#define COFFER_SERVER_H

#include "coffer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CofferServer CofferServer;

typedef enum {
    COFFER_LOG_ERROR,
    COFFER_LOG_WARNING,
    COFFER_LOG_INFO,
    COFFER_LOG_VERBOSE
} CofferLogLevel;

/* Zero all that is not wanted. */
typedef struct {
    size_t size; /* sizeof(CofferServerOptions), so that later versions can add fields */

    /* The save, which is made if need be. It is also a data folder for cofferd. */
    const char *folder;
    /* One of these two: a JSON file or a folder of them, or the JSON itself. */
    const char *catalog;
    const char *catalog_text;

    /* Gets one line at a time, from any of the server's threads or the caller's, and never after
     * coffer_server_stop. It must not call this library. */
    void (*log)(void *context, CofferLogLevel level, const char *line);
    void *log_context;
    bool is_verbose;

    int64_t max_players; /* at once; 0 means 64, and the most is 3,500 */
} CofferServerOptions;

/* Waits until the save is open and served. Gives NULL on failure. */
COFFER_API CofferServer *coffer_server_start(const CofferServerOptions *options, char *cause,
                                             size_t room);
/* Says goodbye to all clients, waits until the save is closed, and frees the server. Accepts NULL.
 * A game that dies without this call loses nothing that was answered. */
COFFER_API void coffer_server_stop(CofferServer *server);
/* False while the save cannot be written, as on a full disk. The server keeps trying. */
COFFER_API bool coffer_server_is_ready(CofferServer *server);

/* Writes a ticket that can log in to this save for so many seconds, also after a restart. */
COFFER_API CofferReason coffer_server_make_ticket(CofferServer *server,
                                                  char ticket[COFFER_TICKET_BYTES],
                                                  const char *name, CofferRole role,
                                                  int64_t seconds);

/* ---- Clients in the same process */

/* The address to give coffer_connect for them. */
#define COFFER_SERVER_LOCAL "local"

/* The two arguments of coffer_create_with_transport. The table is static. An endpoint is for one
 * client, and the table's `destroy` frees it, as coffer_destroy does. It may outlive its server,
 * and then reaches nothing. */
COFFER_API const CofferTransport *coffer_server_transport(void);
COFFER_API void *coffer_server_endpoint(CofferServer *server);

/* ---- Friends */

/* Starts to accept ENet clients at "HOST:PORT", such as "0.0.0.0:7777". Port 0 picks a free one.
 * Returns the port, or 0 on failure, after which the server goes on as before. It can succeed once.
 */
COFFER_API int64_t coffer_server_listen(CofferServer *server, const char *address, char *cause,
                                        size_t room);

/* ---- The save */

/* Stops or starts the world clock, so that nothing ages, such as piles and timed rights. Requests
 * are still answered. A server starts unpaused. */
COFFER_API void coffer_server_set_paused(CofferServer *server, bool is_paused);

/* Makes another save, in a folder that holds none yet, with all that was answered before the call.
 * Only the caller waits: play goes on. A failure or a crash leaves no half of a save. */
COFFER_API bool coffer_server_copy(CofferServer *server, const char *folder, char *cause,
                                   size_t room);

#ifdef __cplusplus
}
#endif

#endif
