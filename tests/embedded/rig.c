#include "rig.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#endif

enum { REST_MS = 2, RESTS_MAX = 60000, TICKET_SECONDS = 3600 };

const char CATALOG[] = "{\"items\": [{\"key\": \"gold\", \"max_stack\": 1000000},"
                       " {\"key\": \"wood\", \"max_stack\": 99}]}";

_Noreturn void fail_at(const char *file, int line, const char *what) {
    fflush(stdout);
    fprintf(stderr, "FAILED at %s:%d: %s\n", file, line, what);
    _Exit(EXIT_FAILURE);
}

void rest(void) {
    static _Thread_local int rests;
    rests++;
    CHECK(rests < RESTS_MAX);
#ifdef _WIN32
    Sleep(REST_MS);
#else
    poll(NULL, 0, REST_MS);
#endif
}

CofferServer *start_on(const char *folder) {
    CofferServerOptions options = {sizeof options, .folder = folder, .catalog_text = CATALOG};
    char cause[512];
    CofferServer *server = coffer_server_start(&options, cause, sizeof cause);
    if (server == NULL) {
        fail_at(__FILE__, __LINE__, cause);
    }
    return server;
}

void refuses_to_start(const CofferServerOptions *options, const char *words) {
    char cause[512];
    CHECK(coffer_server_start(options, cause, sizeof cause) == NULL);
    if (strstr(cause, words) == NULL) {
        fail_at(__FILE__, __LINE__, cause);
    }
    CHECK(coffer_server_start(options, NULL, 0) == NULL);
}

const CofferEvent *await_event(CofferClient *client, CofferEventType type) {
    while (true) {
        const CofferEvent *event = coffer_poll(client);
        if (event == NULL) {
            rest();
        } else if (event->type == type) {
            return event;
        } else if (event->type == COFFER_EVENT_ENDED) {
            fail_at(__FILE__, __LINE__, coffer_reason_text(event->reason));
        }
    }
}

const CofferEvent *await_answer(CofferClient *client, CofferRequest request) {
    const CofferEvent *answer;
    do {
        answer = await_event(client, COFFER_EVENT_ANSWER);
    } while (answer->request != request);
    return answer;
}

int64_t value_of(CofferClient *client, CofferRequest request) {
    const CofferEvent *answer = await_answer(client, request);
    if (answer->reason != COFFER_OK) {
        fail_at(__FILE__, __LINE__, coffer_reason_text(answer->reason));
    }
    return answer->value;
}

static CofferClient *log_in(CofferServer *server, CofferClient *client, const char *address,
                            const char *name, CofferRole role) {
    char ticket[COFFER_TICKET_BYTES];
    CHECK(coffer_server_make_ticket(server, ticket, name, role, TICKET_SECONDS) == COFFER_OK);
    CHECK(coffer_connect(client, address, ticket) == COFFER_OK);
    await_event(client, COFFER_EVENT_CONNECTED);
    return client;
}

CofferClient *log_in_locally(CofferServer *server, const char *name, CofferRole role) {
    CofferClient *client =
        coffer_create_with_transport(coffer_server_transport(), coffer_server_endpoint(server));
    return log_in(server, client, COFFER_SERVER_LOCAL, name, role);
}

CofferClient *log_in_at_port(CofferServer *server, int64_t port, const char *name) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", (int)port);
    return log_in(server, coffer_create(), address, name, COFFER_PLAYER);
}

int64_t own_gold(CofferClient *player) {
    value_of(player, coffer_sync(player));
    return coffer_count(coffer_inventory(player, COFFER_OWN), coffer_find_item(player, "gold"));
}

int64_t saved_gold(const char *folder) {
    CofferServer *server = start_on(folder);
    CofferClient *ann = log_in_locally(server, "ann", COFFER_PLAYER);
    int64_t gold = own_gold(ann);
    coffer_destroy(ann);
    coffer_server_stop(server);
    return gold;
}
