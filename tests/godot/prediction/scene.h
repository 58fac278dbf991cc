// A random player with two open chests.
#ifndef COFFER_SCENE_H
#define COFFER_SCENE_H

#include "rules/reach.h"

typedef enum {
    SCENE_SOUND,   // as play leaves it
    SCENE_CHANGED, // as a new catalog can leave it: against any rule, and with placeholders
    SCENE_CROWDED, // a chest has about as many stacks as it may have
} SceneKind;

enum { SCENE_CHESTS = 2, SCENE_ITEMS = 7, SCENE_START_MS = 100000 };

typedef struct {
    uint64_t *random;
    Catalog *catalog;
    SceneKind kind;
    const Item *items[SCENE_ITEMS]; // few, so that alike stacks meet
    int64_t last_serial;
    int64_t now_ms;
    Inventory *all[1 + SCENE_CHESTS]; // by handle
    Reach reach;                      // without the chests that have closed since
    Permits permits;                  // over the first chest; empty if the player may do anything
} Scene;

Scene scene_create(uint64_t *random, Catalog *catalog, SceneKind kind);
void scene_destroy(Scene *scene);

uint32_t scene_below(const Scene *scene, uint64_t bound);
bool scene_one_in(const Scene *scene, uint64_t chances);

#endif
