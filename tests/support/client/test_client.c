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

static const CofferEvent *next_event(TestClient *self, int64_t started_ms) {
    const CofferEvent *event = NULL;
    while ((event = coffer_poll(self->client)) == NULL) {
        test_keep_waiting(started_ms, "an event");
    }
    return event;
}

const CofferEvent *test_client_next(TestClient *self) {
    return next_event(self, test_now_ms());
}

const CofferEvent *test_client_await(TestClient *self, CofferEventType type) {
    const CofferEvent *event = NULL;
    for (int64_t started_ms = test_now_ms();
         (event = next_event(self, started_ms))->type != type;) {
        REQUIRE(event->type != COFFER_EVENT_ENDED);
    }
    return event;
}

const CofferEvent *test_client_answer(TestClient *self, CofferRequest request) {
    const CofferEvent *answer = NULL;
    while ((answer = test_client_await(self, COFFER_EVENT_ANSWER))->request != request) {
    }
    return answer;
}
