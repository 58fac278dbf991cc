// The cofferd that `coffer test` runs for one scenario: the one beside this program, on a free
// loopback port and a temporary folder. It ends when this program does, however that ends.
#ifndef COFFER_PRIVATE_SERVER_H
#define COFFER_PRIVATE_SERVER_H

#include "base/bytes.h"
#include "base/problem.h"

#include <sys/types.h>

typedef struct {
    char *folder;
    const char *database; // NULL for SQLite in that folder
    char *catalog;        // NULL for the sample
    uint16_t port;        // ENet's
    int port_keeper;      // tells other runs that it is taken
    int web_keeper;       // holds the WebSocket's port; -1 without one
    pid_t process;        // 0 while it is down
    int log;              // its standard error, or -1
    Buffer line;          // of the log, unfinished
    Buffer complaints;    // all that it wrote above the info level
    bool is_listening;
    bool is_told_to_end;
    int status; // of its last run, as from waitpid
} PrivateServer;

PrivateServer *private_server_create(bool has_websocket, Problem *problem);
// Kills it if it runs, and removes its data. Accepts NULL.
void private_server_destroy(PrivateServer *server);

// The one that its clients use: the WebSocket's, if it has one.
uint16_t private_server_port(const PrivateServer *server);

// None waits: private_server_listen notices what follows.
bool private_server_start(PrivateServer *server, Problem *problem);
// Runs `cofferd audit` in the place of the server, which must be down.
bool private_server_audit(PrivateServer *server, Problem *problem);
void private_server_signal(PrivateServer *server, int signal);
void private_server_listen(PrivateServer *server);

#endif
