// A libcoffer client that a test drives one step at a time.
#ifndef COFFER_TEST_CLIENT_H
#define COFFER_TEST_CLIENT_H

#include "coffer.h"
#include "test_server.h"

typedef struct {
    CofferClient *client;
    char ticket[COFFER_TICKET_BYTES];
} TestClient;

// With the development secret. The first only starts the login; the second waits for it.
TestClient test_client_connect(const TestServer *server, const char *name, CofferRole role);
TestClient test_client_log_in(const TestServer *server, const char *name, CofferRole role);

// The result is valid until the next poll. The last two pass over other events.
const CofferEvent *test_client_next(TestClient *self);
const CofferEvent *test_client_await(TestClient *self, CofferEventType type);
const CofferEvent *test_client_answer(TestClient *self, CofferRequest request);

#endif
