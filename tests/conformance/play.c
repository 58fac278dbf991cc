// The C library's runner for the live play, and the pattern for a kit's.
#include "kit.h"

#ifdef _WIN32
#include <windows.h>

static CofferClient *create_client(void) {
    return coffer_create();
}

static void wait_briefly(const CofferClient *client) {
    (void)client;
    Sleep(1);
}
#else
#include "websocket/client.h"

#include <poll.h>

static CofferClient *create_client(void) {
    static DialTrouble trouble;
    return client_for_address(getenv("COFFER_SERVER"), &trouble);
}

static void wait_briefly(const CofferClient *client) {
    poll(&(struct pollfd){(int)coffer_socket(client), POLLIN}, 1, 10);
}
#endif

static void print_and_free(cJSON *lines) {
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, lines) {
        printf("> %s\n", line->valuestring);
    }
    cJSON_Delete(lines);
}

static void poll_once(Kit *kit) {
    wait_briefly(kit->client);
    cJSON *lines = cJSON_CreateArray();
    for (const CofferEvent *event; (event = coffer_poll(kit->client));) {
        kit_describe_event(kit, event, lines);
    }
    print_and_free(lines);
    REQUIRE(coffer_state(kit->client) != COFFER_OFFLINE);
}

static void await_fewer_pending(Kit *kit, size_t most) {
    while (coffer_pending(kit->client) > most) {
        poll_once(kit);
    }
}

int main(void) {
    cJSON *play = read_json_file(getenv("COFFER_PLAY"));
    Kit kit = {create_client()};
    REQUIRE(!coffer_connect(kit.client, getenv("COFFER_SERVER"), getenv("COFFER_TICKET")));
    while (coffer_state(kit.client) != COFFER_READY) {
        poll_once(&kit);
    }
    size_t window = (size_t)json_member(play, "window")->valueint;
    for (int round = 0; round < json_member(play, "rounds")->valueint; round++) {
        const cJSON *call = NULL;
        cJSON_ArrayForEach (call, json_member(play, "calls")) {
            await_fewer_pending(&kit, window - 1);
            kit_call(&kit, call->valuestring);
        }
    }
    await_fewer_pending(&kit, 0);
    kit_call(&kit, "verify");
    await_fewer_pending(&kit, 0);
    cJSON *mirror = cJSON_CreateArray();
    kit_describe_mirror(&kit, mirror);
    print_and_free(mirror);
    coffer_destroy(kit.client);
    kit_free(&kit);
    cJSON_Delete(play);
    return EXIT_SUCCESS;
}
