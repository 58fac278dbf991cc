#include "stampede.h"

#include "filling.h"

#include <poll.h>
#include <sys/resource.h>

static void allow_many_sockets(void) {
    struct rlimit files;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &files) == 0);
    files.rlim_cur = files.rlim_max;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &files) == 0);
}

Stampede stampede(World *world, int64_t players) {
    allow_many_sockets();
    User *crowd = alloc_zeroed((size_t)players, sizeof(User));
    for (int64_t i = 0; i < players; i++) {
        Name name = name_of_player(i);
        crowd[i] = user_connect(world->server, name.text, COFFER_PLAYER);
    }
    Stampede report = {crowd, players};
    int64_t started_ms = test_now_ms();
    while (report.got_in < players && report.milliseconds < TEST_PATIENCE_MS) {
        report = (Stampede){crowd, players};
        for (User *player = crowd; player < crowd + players; player++) {
            user_poll(player);
            report.got_in += coffer_state(player->client) == COFFER_READY;
            report.drops += player->drops;
        }
        user_poll(&world->game);
        report.milliseconds = test_now_ms() - started_ms;
        poll(NULL, 0, 1);
    }
    return report;
}

void stampede_leave(Stampede *herd) {
    for (int64_t i = 0; i < herd->size; i++) {
        user_leave(&herd->crowd[i]);
    }
    free(herd->crowd);
    herd->crowd = NULL;
}
