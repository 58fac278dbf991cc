#include "user.h"

#include <poll.h>
#include <stdio.h>

User user_connect(const TestServer *server, const char *name, CofferRole role) {
    return (User){test_client_connect(server, name, role).client};
}

User user_log_in(const TestServer *server, const char *name, CofferRole role) {
    User user = user_connect(server, name, role);
    user_await_ready(&user);
    return user;
}

void user_leave(User *user) {
    coffer_destroy(user->client);
    user->client = NULL;
}

static const CofferEvent *next_event(User *user) {
    const CofferEvent *event = coffer_poll(user->client);
    if (event == NULL) {
        return NULL;
    }
    if (event->type == COFFER_EVENT_ANSWER && event->reason) {
        user->refusals++;
        user->refusal = event->reason;
        snprintf(user->detail, sizeof user->detail, "%s", event->text);
    } else if (event->type == COFFER_EVENT_ANSWER) {
        user->successes++;
    } else if (event->type == COFFER_EVENT_DISCONNECTED || event->type == COFFER_EVENT_ENDED) {
        user->drops++;
    } else if (event->type == COFFER_EVENT_TRADE_ASKED) {
        user->trade_prompts++;
    } else if (coffer_event_is_saved(event)) {
        user->last_event = event->value;
    }
    return event;
}

void user_poll(User *user) {
    while (next_event(user)) {
    }
}

void user_keep_waiting(const User *user, int64_t started_ms, const char *what) {
    enum { MOMENT_MS = 5 };
    poll(&(struct pollfd){(int)coffer_socket(user->client), POLLIN, 0}, 1, MOMENT_MS);
    if (test_now_ms() - started_ms > TEST_PATIENCE_MS) {
        fprintf(stderr, "gave up waiting for %s\n", what);
        abort();
    }
}

void user_await_ready(User *user) {
    int64_t started_ms = test_now_ms();
    for (user_poll(user); coffer_state(user->client) != COFFER_READY; user_poll(user)) {
        REQUIRE(coffer_state(user->client) != COFFER_OFFLINE);
        user_keep_waiting(user, started_ms, "a login");
    }
}

void user_await_pending(User *user, size_t most) {
    int64_t progress_ms = test_now_ms();
    size_t pending = coffer_pending(user->client);
    for (user_poll(user); coffer_pending(user->client) > most; user_poll(user)) {
        if (coffer_pending(user->client) < pending) {
            pending = coffer_pending(user->client);
            progress_ms = test_now_ms();
        }
        user_keep_waiting(user, progress_ms, "the next answer");
    }
}

const CofferEvent *user_answer(User *user, CofferRequest request) {
    for (int64_t started_ms = test_now_ms();; user_keep_waiting(user, started_ms, "an answer")) {
        for (const CofferEvent *event; (event = next_event(user));) {
            if (event->type == COFFER_EVENT_ANSWER && event->request == request) {
                return event;
            }
        }
    }
}

CofferReason user_reason(User *user, CofferRequest request) {
    return user_answer(user, request)->reason;
}

static void require_no_refusal_since(const User *user, int64_t refusals) {
    if (user->refusals > refusals) {
        fprintf(stderr, "refused with %s %s\n", coffer_reason_name(user->refusal), user->detail);
        abort();
    }
}

const CofferEvent *user_succeed(User *user, CofferRequest request) {
    int64_t refusals = user->refusals;
    const CofferEvent *answer = user_answer(user, request);
    require_no_refusal_since(user, refusals);
    return answer;
}

void user_succeed_in_all(User *user) {
    int64_t refusals = user->refusals;
    user_await_pending(user, 0);
    require_no_refusal_since(user, refusals);
}
