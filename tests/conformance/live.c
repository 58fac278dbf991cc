// Conducts the live play: a kit's runner plays on a real cofferd, through a proxy that loses,
// repeats and delays, and the server is killed on the way.
// Usage: conformance-live [--websocket] COMMAND [ARGUMENT]...
#include "kit.h"
#include "loopback/loopback.h"
#include "os/file.h"
#include "rig/proxy.h"
#include "test_client.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLAY_PATH SUITE_DIR "/live.json"
#define PLAYER "ann"

static const NetFaults FAULTS = {.loss = 10, .dup = 5, .delay = 2, .jitter = 4};

typedef struct {
    cJSON *play;
    bool is_over_websocket;
    TestServer *server;
    int web_keeper; // holds the port of the WebSocket through the kill
    TestClient game;
    Proxy *proxy;
    char *printed_path;
    pid_t runner;
    bool has_killed;
} Live;

static void set_the_stage(Live *live) {
    live->server =
        test_server_create((const char *[]){"--dev", "--catalog", SUITE_DIR "/catalog.json", NULL});
    live->web_keeper = loopback_socket(SOCK_STREAM, 0);
    uint16_t web_port = loopback_port(live->web_keeper);
    char *web = alloc_printf("127.0.0.1:%u", web_port);
    test_server_set_variable(live->server, "COFFER_WEB", web);
    free(web);
    test_server_start(live->server);
    live->game = test_client_log_in(live->server, "game", COFFER_GAME);
    CofferClient *game = live->game.client;
    CofferRequest added = coffer_add(game, coffer_player(PLAYER), "wood", 99);
    REQUIRE(test_client_answer(&live->game, added)->reason == COFFER_OK);
    CofferRequest followed = coffer_follow(game, coffer_player(PLAYER));
    REQUIRE(test_client_answer(&live->game, followed)->reason == COFFER_OK);
    live->proxy = live->is_over_websocket
                      ? stream_proxy_create(web_port, 1, &(Problem){0})
                      : datagram_proxy_create(live->server->port, 1, &(Problem){0});
    REQUIRE(live->proxy != NULL);
    proxy_set_faults(live->proxy, FAULTS);
}

static void start_runner(Live *live, char **command) {
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), PLAYER, COFFER_PLAYER, INT32_MAX);
    char *address =
        alloc_printf(live->is_over_websocket ? "ws://127.0.0.1:%u/v1/socket" : "127.0.0.1:%u",
                     proxy_port(live->proxy));
    setenv("COFFER_SERVER", address, true);
    setenv("COFFER_TICKET", ticket, true);
    setenv("COFFER_PLAY", PLAY_PATH, true);
    free(address);
    live->printed_path = alloc_printf("%s/printed", live->server->folder);
    live->runner = fork();
    REQUIRE(live->runner >= 0);
    if (live->runner == 0) {
        alarm(TEST_PATIENCE_MS / 1000); // so that it never outlives a test that has given up
        REQUIRE(freopen(live->printed_path, "w", stdout));
        execvp(command[0], command);
        perror(command[0]);
        _exit(EXIT_FAILURE);
    }
}

static int64_t saved_revision(const Live *live) {
    return coffer_inventory_revision(coffer_followed(live->game.client, coffer_player(PLAYER)));
}

// The proxy runs on this thread, so the runner cannot get far ahead of what the game has seen.
static bool conduct(Live *live) {
    int status = 0;
    int64_t started_ms = test_now_ms();
    int64_t fatal_revision =
        saved_revision(live) + json_member(live->play, "kill_after_changes")->valueint;
    while (waitpid(live->runner, &status, WNOHANG) == 0) {
        proxy_forward(live->proxy);
        while (coffer_poll(live->game.client)) {
        }
        if (!live->has_killed && saved_revision(live) >= fatal_revision) {
            live->has_killed = true;
            test_server_end(live->server, SIGKILL);
            test_server_start(live->server);
            coffer_reconnect(live->game.client);
        }
        test_keep_waiting(started_ms, "the runner to finish");
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

// The other events depend on the network.
static bool is_judged(Slice line) {
    return slice_starts_with(line, "answer ") || slice_starts_with(line, "stack ");
}

static cJSON *read_printed(const Live *live, bool *has_reconnected) {
    Buffer text = {0};
    REQUIRE(file_read(live->printed_path, SIZE_MAX, &text, &(Problem){0}));
    cJSON *lines = cJSON_CreateArray();
    char *rest = NULL;
    for (char *line = strtok_r(buffer_text(&text), "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        Slice said = slice_of(line);
        if (!slice_strip(&said, "> ")) {
            puts(line);
        } else if (is_judged(said)) {
            cJSON_AddItemToArray(lines, cJSON_CreateString((const char *)said.data));
        } else {
            *has_reconnected |= slice_starts_with(said, "disconnected ");
        }
    }
    buffer_free(&text);
    return lines;
}

static cJSON *expected_lines(const cJSON *play) {
    cJSON *lines = cJSON_Duplicate(json_member(play, "mirror"), true);
    for (int round = 0; round < json_member(play, "rounds")->valueint; round++) {
        const cJSON *answer = NULL;
        cJSON_ArrayForEach (answer, json_member(play, "answers")) {
            cJSON_AddItemToArray(lines, cJSON_Duplicate(answer, true));
        }
    }
    cJSON_AddItemToArray(lines, cJSON_CreateString("answer verify ok 1"));
    return lines;
}

static bool judge(const Live *live) {
    bool has_reconnected = false;
    cJSON *printed = read_printed(live, &has_reconnected);
    cJSON *expected = expected_lines(live->play);
    bool agrees = lines_agree("the live play", expected, printed);
    cJSON_Delete(expected);
    cJSON_Delete(printed);
    if (!live->has_killed || !has_reconnected) {
        fprintf(stderr, "the runner did not play through the kill\n");
        return false;
    }
    return agrees;
}

int main(int count, char **arguments) {
    bool is_over_websocket = count > 1 && strcmp(arguments[1], "--websocket") == 0;
    char **command = arguments + 1 + is_over_websocket;
    if (*command == NULL) {
        fprintf(stderr, "Usage: %s [--websocket] COMMAND [ARGUMENT]...\n", arguments[0]);
        return EXIT_FAILURE;
    }
    Live live = {read_json_file(PLAY_PATH), is_over_websocket};
    set_the_stage(&live);
    start_runner(&live, command);
    bool has_finished = conduct(&live);
    bool has_passed = judge(&live) && has_finished;
    printf("the live play %s\n", has_passed ? "passed" : "FAILED");
    coffer_destroy(live.game.client);
    proxy_destroy(live.proxy);
    test_server_destroy(live.server);
    close(live.web_keeper);
    cJSON_Delete(live.play);
    free(live.printed_path);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
