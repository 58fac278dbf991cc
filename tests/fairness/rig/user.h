// A player or the game on libcoffer, who keeps count of what the server does to them.
#ifndef COFFER_TEST_USER_H
#define COFFER_TEST_USER_H

#include "test_client.h"

typedef struct {
    CofferClient *client;
    int64_t successes;
    int64_t refusals;
    CofferReason refusal; // the latest, and its text
    char detail[256];
    int64_t drops; // links that ended, for good or not
    int64_t trade_prompts;
    int64_t last_event; // the number of the latest of the game's events
} User;

// The first only starts the login; the second waits for it.
User user_connect(const TestServer *server, const char *name, CofferRole role);
User user_log_in(const TestServer *server, const char *name, CofferRole role);
void user_leave(User *user);

// Counts all that has come, and sends what has been asked. It does not wait.
void user_poll(User *user);
// Sleeps until a datagram comes, or for a moment. Ends the test when patience runs out.
void user_keep_waiting(const User *user, int64_t started_ms, const char *what);
void user_await_ready(User *user);
// Waits until no more than so many requests are without an answer.
void user_await_pending(User *user, size_t most);

// The answer is valid until the next poll.
const CofferEvent *user_answer(User *user, CofferRequest request);
CofferReason user_reason(User *user, CofferRequest request);
// These two end the test on a refusal. The second waits for all that has been asked.
const CofferEvent *user_succeed(User *user, CofferRequest request);
void user_succeed_in_all(User *user);

#endif
