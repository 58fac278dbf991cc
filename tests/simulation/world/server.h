// The host of the real server engine: it stands where cofferd's event loop does, and lets the judge
// see all that goes in and out.
#ifndef COFFER_SIM_SERVER_H
#define COFFER_SIM_SERVER_H

#include "dispatch/engine.h"
#include "world.h"

Server *server_create(World *world, EngineSettings settings);
void server_destroy(Server *server);
bool server_is_running(const Server *server);

// These two enclose the network's deliveries of one instant.
void server_begin_step(Server *server);
void server_end_step(Server *server);

void server_accept(Server *server, LinkId link);
void server_receive(Server *server, LinkId link, Slice message, Reason earns);
void server_disconnect(Server *server, LinkId link);

// Faults. After the first two, the server starts again by itself.
void server_crash(Server *server);
void server_stop(Server *server);
// For a while, a game seems to have left more unacknowledged than a client may.
void server_lag(Server *server, LinkId link);
void server_edit_catalog(Server *server);
void server_reload(Server *server);

#endif
