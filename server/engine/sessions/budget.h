// What one player may ask of the server: requests, by their work, and logins. A budget stays with
// the player, so a new connection does not refill it. The game has none, and neither has anyone
// while the rate limit is 0.
#ifndef COFFER_BUDGET_H
#define COFFER_BUDGET_H

#include "sessions/connection.h"

// The work that one request of the rate limit stands for. At 200 a second, that is 5% of the time.
enum { REQUEST_WORK_NS = 250000 };

// A player may get a second ahead of their budget. Work is charged after it is done.
bool budget_has_room(const Connection *connection);
void budget_charge(const Connection *connection, int64_t work_ns);

bool budget_allows_login(const Engine *engine, const Owner *player);
void budget_charge_login(const Connection *connection);
// For one part of the catalog, which a player can fetch again with each login.
void budget_charge_fetch(const Connection *connection, size_t part_bytes, size_t catalog_bytes);

#endif
