#include "bystander.h"

#include "os/file.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { FRAME_MS = 5 };

struct Bystander {
    const TestServer *server;
    TestClient player;
    pthread_t thread;
    int64_t first_resident_kib;
    int64_t first_allocated_kib;
    int64_t peak_allocated_kib;
    atomic_long answers;
    atomic_int mishap;
    atomic_bool should_stop;
};

static int64_t server_kib(const Bystander *self, const char *label) {
    char *path = alloc_printf("/proc/%d/status", (int)self->server->process);
    Buffer status = {0};
    Problem ignored;
    REQUIRE(file_read(path, SIZE_MAX, &status, &ignored));
    const char *line = strstr(buffer_text(&status), label);
    REQUIRE(line != NULL); // it has none if it has died
    int64_t kib = strtoll(line + strlen(label), NULL, 10);
    buffer_free(&status);
    free(path);
    return kib;
}

static void take_event(Bystander *self, const CofferEvent *event) {
    if (event->type == COFFER_EVENT_DISCONNECTED || event->type == COFFER_EVENT_ENDED) {
        self->mishap = event->reason ? (int)event->reason : COFFER_CONNECTION_LOST;
    } else if (event->type == COFFER_EVENT_ANSWER) {
        int64_t allocated_kib = server_kib(self, "VmData:");
        self->peak_allocated_kib = MAX_OF(self->peak_allocated_kib, allocated_kib);
        self->mishap = (int)event->reason;
        self->answers++;
    }
}

static void *play(void *bystander) {
    Bystander *self = bystander;
    CofferClient *client = self->player.client;
    for (; !self->should_stop && !self->mishap; poll(NULL, 0, FRAME_MS)) {
        if (coffer_pending(client) == 0) {
            coffer_click(client, coffer_main(0));
        }
        for (const CofferEvent *event; !self->mishap && (event = coffer_poll(client));) {
            take_event(self, event);
        }
    }
    return NULL;
}

Bystander *bystander_start(const TestServer *server) {
    Bystander *self = NEW(Bystander);
    self->server = server;
    self->player = test_client_log_in(server, "bystander", COFFER_PLAYER);
    self->first_resident_kib = server_kib(self, "VmRSS:");
    self->first_allocated_kib = self->peak_allocated_kib = server_kib(self, "VmData:");
    REQUIRE(pthread_create(&self->thread, NULL, play, self) == 0);
    return self;
}

void bystander_await_answer(Bystander *bystander) {
    long wanted = bystander->answers + 2; // one click may be under way
    for (int64_t started_ms = test_now_ms(); bystander->answers < wanted && !bystander->mishap;) {
        test_keep_waiting(started_ms, "the well-behaved player to be served");
    }
}

BystanderReport bystander_stop(Bystander *bystander) {
    bystander->should_stop = true;
    REQUIRE(pthread_join(bystander->thread, NULL) == 0);
    BystanderReport report = {
        .mishap = (CofferReason)bystander->mishap,
        .resident_growth_kib = server_kib(bystander, "VmHWM:") - bystander->first_resident_kib,
        .allocated_growth_kib = bystander->peak_allocated_kib - bystander->first_allocated_kib};
    coffer_destroy(bystander->player.client);
    free(bystander);
    return report;
}
