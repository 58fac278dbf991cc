#include "run.h"

#include "random.h"

#include <stdio.h>

const char *const WORLD_NAMES[WORLDS] = {"north", "south", "east"};
const char *const PLAYER_NAMES[PLAYERS] = {"ann", "bob", "cat", "dan"};

Run run;
Totals totals;

static int find_name(const char *const *names, int count, Slice name) {
    while (count-- > 0 && !slice_is(name, names[count])) {
    }
    return count;
}

int world_named(Slice name) {
    return find_name(WORLD_NAMES, WORLDS, name);
}

int model_player_named(Slice name) {
    return find_name(PLAYER_NAMES, PLAYERS, name);
}

int between(int least, int most) {
    return least + (int)random_below(&run.chance, (uint64_t)most - (uint64_t)least + 1);
}

bool one_in(int times) {
    return between(1, times) == 1;
}

void reach(Case reached) {
    totals.reached[reached]++;
}

bool is_calm_since(int64_t ms) {
    for (int world = 0; world < WORLDS; world++) {
        if (run.troubled_ms[world] >= ms) {
            return false;
        }
    }
    return true;
}

void trace(const char *format, ...) {
    if (run.is_traced) {
        va_list arguments;
        va_start(arguments, format);
        printf("%7" PRId64 " ", run.now_ms);
        vprintf(format, arguments);
        printf("\n");
        va_end(arguments);
    }
}

void broken(const char *promise, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("broken promise: %s, at %" PRId64 " ms: ", promise, run.now_ms);
    vprintf(format, arguments);
    printf("\nreplay with --seed %" PRIu64 " --trace%s\n", run.seed,
           run.canary ? " and the same --canary" : "");
    va_end(arguments);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}
