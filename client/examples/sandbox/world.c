#include "world.h"

#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_ORE = 8 };

bool world_has_ore(const World *world, int spot) {
    return (spot < FIRST_ORE) == (world->changes[spot] % 2 == 0);
}

static bool read_number(FILE *file, long long *number) {
    char line[64];
    char *end = line;
    *number = fgets(line, sizeof line, file) ? strtoll(line, &end, 10) : 0;
    return end > line;
}

bool world_load(World *world, const char *path) {
    *world = (World){0};
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return errno == ENOENT;
    }
    bool is_whole = read_number(file, &world->last_event);
    for (int spot = 0; is_whole && spot < BLOCKS; spot++) {
        is_whole = read_number(file, &world->changes[spot]);
    }
    fclose(file);
    return is_whole;
}

// The rename means that a kill leaves the old save or the new one.
bool world_save(const World *world, const char *path) {
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *file = fopen(draft, "w");
    if (file == NULL) {
        return false;
    }
    fprintf(file, "%lld events\n", world->last_event);
    for (int spot = 0; spot < BLOCKS; spot++) {
        fprintf(file, "%lld changes, %s\n", world->changes[spot],
                world_has_ore(world, spot) ? "ore" : "air");
    }
    bool is_written = sync_file(file);
    return fclose(file) == 0 && is_written && replace_file(draft, path);
}
