#include "bystander.h"

#include "clock/clock.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>

enum { PAUSE_MS = 10 };

struct Bystander {
    User player;
    pthread_t thread;
    int64_t worst_click_us;
    atomic_bool should_stop;
};

static int64_t timed_click_us(User *player) {
    int64_t started_us = steady_us();
    coffer_click(player->client, coffer_main(0));
    for (user_poll(player); coffer_pending(player->client); user_poll(player)) {
        if (steady_us() - started_us > TEST_PATIENCE_MS * INT64_C(1000)) {
            break;
        }
        poll(&(struct pollfd){(int)coffer_socket(player->client), POLLIN, 0}, 1, PAUSE_MS);
    }
    return steady_us() - started_us;
}

static void *play(void *bystander) {
    Bystander *self = bystander;
    do {
        int64_t click_us = timed_click_us(&self->player);
        self->worst_click_us = MAX_OF(self->worst_click_us, click_us);
        poll(NULL, 0, PAUSE_MS);
    } while (!self->should_stop);
    return NULL;
}

Bystander *bystander_start(World *world) {
    Bystander *self = NEW(Bystander);
    self->player = world_join(world, "bystander");
    REQUIRE(pthread_create(&self->thread, NULL, play, self) == 0);
    return self;
}

BystanderReport bystander_stop(Bystander *bystander) {
    bystander->should_stop = true;
    REQUIRE(pthread_join(bystander->thread, NULL) == 0);
    User *player = &bystander->player;
    BystanderReport report = {bystander->worst_click_us, player->drops, player->refusals};
    user_leave(player);
    free(bystander);
    return report;
}
