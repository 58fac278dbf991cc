// The blocks. They change only by notes that Coffer has saved, so a stale file can catch up.
#ifndef SANDBOX_WORLD_H
#define SANDBOX_WORLD_H

#include <stdbool.h>

enum { BLOCKS = 12, ANVIL = 12, FURNACE = 13, LAVA = 14 };

typedef struct {
    long long last_event;
    long long changes[BLOCKS]; // how often each block was mined or placed
} World;

bool world_has_ore(const World *world, int spot);

// A file that does not exist is a new world. Both return false for any other failure.
bool world_load(World *world, const char *path);
bool world_save(const World *world, const char *path);

#endif
