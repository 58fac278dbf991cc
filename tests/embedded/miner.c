// A game that is there to be killed. It gives ann gold, one unit at a time, and copies its save now
// and then. It prints what she has at the start, after each answer, and in each copy.
// Usage: miner SAVE [COPIES]; without a prefix for the copies, it stops at once.
#include "rig.h"

enum { UNITS_MAX = 100000, UNITS_A_COPY = 5 };

int main(int argc, char **argv) {
    CHECK(argc == 2 || argc == 3);
    CofferServer *server = start_on(argv[1]);
    CofferClient *ann = log_in_locally(server, "ann", COFFER_CREATIVE_PLAYER);
    int64_t gold = own_gold(ann);
    printf("starts with %lld\n", (long long)gold);
    for (int units = 1; argc == 3 && units <= UNITS_MAX; units++) {
        value_of(ann, coffer_add(ann, coffer_player("ann"), "gold", 1));
        printf("has %lld\n", (long long)++gold);
        fflush(stdout);
        if (units % UNITS_A_COPY == 0) {
            char copy[FILENAME_MAX];
            snprintf(copy, sizeof copy, "%s%lld", argv[2], (long long)gold);
            CHECK(coffer_server_copy(server, copy, NULL, 0));
            printf("copied %lld\n", (long long)gold);
        }
    }
    coffer_destroy(ann);
    coffer_server_stop(server);
    return 0;
}
