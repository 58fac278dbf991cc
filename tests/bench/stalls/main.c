// Measures one disturbance. Usage: bench_stalls CASE SECONDS; without arguments it lists the cases.
#include "cases.h"
#include "trial.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>

static const struct {
    const char *name;
    void (*run)(void);
} CASES[] = {
    {"hauling", case_hauling},         {"belting", case_belting},
    {"littering", case_littering},     {"waving", case_waving},
    {"shuffling", case_shuffling},     {"writing", case_writing},
    {"pestering", case_pestering},     {"logins", case_logins},
    {"large_world", case_large_world}, {"piles", case_piles},
    {"rights", case_rights},           {"import", case_import},
    {"far_hauling", case_far_hauling}, {"far_ageing", case_far_ageing},
    {"far_batch", case_far_batch},     {"far_stampede", case_far_stampede},
    {"erasure", case_erasure},         {"database_erasure", case_database_erasure},
    {"players", case_players},         {"database_players", case_database_players},
};

// Each child of this program is a cofferd, and gets the core that servers.sh gives to servers.
static void move_to_the_servers_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(0, &cores);
    REQUIRE(sched_setaffinity(0, sizeof cores, &cores) == 0);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        for (size_t i = 0; i < COUNT_OF(CASES); i++) {
            puts(CASES[i].name);
        }
        return EXIT_SUCCESS;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    REQUIRE(pthread_atfork(NULL, NULL, move_to_the_servers_core) == 0);
    trials_set_length(strtol(argv[2], NULL, 10));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        if (strcmp(argv[1], CASES[i].name) == 0) {
            CASES[i].run();
            return EXIT_SUCCESS;
        }
    }
    fprintf(stderr, "there is no case called %s\n", argv[1]);
    return EXIT_FAILURE;
}
