// A real cofferd with tests/fairness/catalog.json, and the game's connection to it.
#ifndef COFFER_TEST_WORLD_H
#define COFFER_TEST_WORLD_H

#include "user.h"

typedef struct {
    TestServer *server;
    User game;
} World;

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define DEFAULT_OPTIONS ((const char *const[]){NULL})

// On SQLite if `database` is NULL; else it is PostgreSQL's URL.
World *world_start(const char *database, const char *const *options);
// Stops it cleanly, and starts it with these options in place of the last.
void world_restart(World *world, const char *const *options);
// Demands a clean exit and audit.
void world_stop(World *world);

// The game gives the player coins in slot 0 and a wand in slot 1. Then they log in.
User world_join(World *world, const char *player);

// Whether a line of the log, since the latest start, has both texts.
bool world_has_logged(const World *world, const char *text, const char *other_text);
bool world_has_lost_its_lease(const World *world);
// The value of a series in /metrics, such as `coffer_connections{role="game"}`; 0 if it is absent.
int64_t world_metric(const World *world, const char *series);

#endif
