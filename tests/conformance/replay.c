// The C library's runner for the recordings, and the pattern for a kit's. It stands in for the
// server, as a transport of the game's own. Usage: conformance-replay RECORDING...
#include "hex.h"
#include "kit.h"
#include "test_server.h"
#include "wiretap.h"

#define SECRET "any secret will do, since the runner is the server"

typedef struct {
    Kit kit;
    Wiretap tap;
    bool is_dialled;
    LIST(CofferLinkEvent) due; // to the client
    size_t reported;
    Buffer message;
    cJSON *sends; // in this step
    cJSON *events;
} Runner;

static void dial(void *runner, const char *address) {
    (void)address;
    ((Runner *)runner)->is_dialled = true;
}

static void hang_up(void *runner) {
    ((Runner *)runner)->is_dialled = false;
}

static void take_sent(void *context, const uint8_t *bytes, size_t size) {
    Runner *runner = context;
    Slice sections = wiretap_from_client(&runner->tap, (Slice){bytes, size});
    REQUIRE(sections.size > 0);
    describe_sent(sections, runner->sends);
}

static void next_event(void *context, CofferLinkEvent *event) {
    Runner *runner = context;
    if (runner->reported < runner->due.count) {
        *event = runner->due.at[runner->reported++];
    }
}

static void poll_all(Runner *runner) {
    for (const CofferEvent *event; (event = coffer_poll(runner->kit.client));) {
        kit_describe_event(&runner->kit, event, runner->events);
    }
    runner->due.count = runner->reported = 0;
}

static void take_hex(Runner *runner, const cJSON *hex) {
    size_t size = strlen(hex->valuestring) / 2;
    runner->message.size = 0;
    hex_to_bytes(hex->valuestring, buffer_extend(&runner->message, size), size);
}

static void deliver(Runner *runner) {
    LIST_ADD(runner->due, (CofferLinkEvent){COFFER_LINK_MESSAGE, .bytes = runner->message.data,
                                            .size = runner->message.size});
}

static void open_link(Runner *runner, const cJSON *challenge) {
    for (int64_t started_ms = test_now_ms(); !runner->is_dialled; poll_all(runner)) {
        test_keep_waiting(started_ms, "the client to dial");
    }
    take_hex(runner, challenge);
    wiretap_reset(&runner->tap);
    wiretap_from_server(&runner->tap, buffer_slice(&runner->message));
    LIST_ADD(runner->due, (CofferLinkEvent){COFFER_LINK_OPENED});
    deliver(runner);
}

static void act(Runner *runner, const cJSON *step) {
    const cJSON *action = step->child;
    if (strcmp(action->string, "open") == 0) {
        open_link(runner, action);
    } else if (strcmp(action->string, "receive") == 0) {
        take_hex(runner, action);
        seal_close(&runner->tap.as_server, &runner->message, 0);
        runner->message.data[0] ^= (uint8_t)cJSON_IsTrue(json_member(step, "altered"));
        deliver(runner);
    } else if (strcmp(action->string, "close") == 0) {
        LIST_ADD(runner->due,
                 (CofferLinkEvent){COFFER_LINK_CLOSED, (CofferReason)action->valueint});
    } else if (strcmp(action->string, "call") == 0) {
        kit_call(&runner->kit, action->valuestring);
    } else {
        REQUIRE(strcmp(action->string, "frames") == 0);
        for (int i = 0; i < action->valueint; i++) {
            coffer_frame(runner->kit.client);
        }
    }
}

static bool passes(Runner *runner, const cJSON *step, const cJSON *expected_mirror) {
    runner->sends = cJSON_CreateArray();
    runner->events = cJSON_CreateArray();
    cJSON *mirror = cJSON_CreateArray();
    act(runner, step);
    poll_all(runner);
    kit_describe_mirror(&runner->kit, mirror);
    bool agrees = lines_agree("sends", json_member(step, "sends"), runner->sends);
    agrees &= lines_agree("events", json_member(step, "events"), runner->events);
    agrees &= lines_agree("mirror", expected_mirror, mirror);
    cJSON_Delete(mirror);
    cJSON_Delete(runner->events);
    cJSON_Delete(runner->sends);
    runner->sends = NULL;
    return agrees;
}

static void connect_as_recorded(Runner *runner, const cJSON *recording) {
    CofferTransport transport = {sizeof transport, dial, hang_up, take_sent, next_event};
    CofferClient *client = runner->kit.client = coffer_create_with_transport(&transport, runner);
    bool is_game = strcmp(json_member(recording, "role")->valuestring, "game") == 0;
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, SECRET, json_member(recording, "name")->valuestring,
                       is_game ? COFFER_GAME : COFFER_PLAYER, INT32_MAX);
    coffer_set_updates(client, cJSON_IsTrue(json_member(recording, "merges")) ? COFFER_MERGED : 0);
    coffer_set_timeout(client, TEST_PATIENCE_MS);
    REQUIRE(coffer_connect(client, "the runner", ticket) == COFFER_OK);
}

static bool replay(const char *path) {
    cJSON *recording = read_json_file(path);
    Runner runner = {.tap.secret = SECRET};
    connect_as_recorded(&runner, recording);
    const cJSON *mirror = NULL;
    const cJSON *step = json_member(recording, "steps")->child;
    int number = 1;
    for (; step; step = step->next, number++) {
        mirror = json_member(step, "mirror") ? json_member(step, "mirror") : mirror;
        if (!passes(&runner, step, mirror)) {
            break;
        }
    }
    bool has_passed = step == NULL;
    printf("%s: %s step %d\n", path, has_passed ? "passed to" : "FAILED at", number - has_passed);
    runner.sends = cJSON_CreateArray(); // for the logout
    coffer_destroy(runner.kit.client);
    cJSON_Delete(runner.sends);
    cJSON_Delete(recording);
    kit_free(&runner.kit);
    wiretap_reset(&runner.tap);
    buffer_free(&runner.message);
    free(runner.due.at);
    return has_passed;
}

int main(int count, char **arguments) {
    bool have_passed = count > 1;
    for (int i = 1; i < count; i++) {
        have_passed &= replay(arguments[i]);
    }
    return have_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
