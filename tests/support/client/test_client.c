#include "test_client.h"

#include <time.h>

TestClient test_client_connect(const TestServer *server, const char *name, CofferRole role) {
    TestClient self = {.client = coffer_create()};
    coffer_set_timeout(self.client, TEST_PATIENCE_MS);
    REQUIRE(coffer_make_ticket(self.ticket, coffer_dev_secret(), name, role, time(NULL) + 600) ==
            COFFER_OK);
    REQUIRE(coffer_connect(self.client, server->address, self.ticket) == COFFER_OK);
    return self;
}

TestClient test_client_log_in(const TestServer *server, const char *name, CofferRole role) {
    TestClient self = test_client_connect(server, name, role);
    test_client_await(&self, COFFER_EVENT_CONNECTED);
    return self;
}

const CofferEvent *test_client_await(TestClient *self, CofferEventType type) {
    for (int64_t started_ms = test_now_ms();; test_keep_waiting(started_ms, "an event")) {
        for (const CofferEvent *event; (event = coffer_poll(self->client));) {
            if (event->type == type) {
                return event;
            }
            REQUIRE(event->type != COFFER_EVENT_ENDED);
        }
    }
}

const CofferEvent *test_client_answer(TestClient *self, CofferRequest request) {
    const CofferEvent *answer = NULL;
    while ((answer = test_client_await(self, COFFER_EVENT_ANSWER))->request != request) {
    }
    return answer;
}
