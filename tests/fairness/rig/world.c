#include "world.h"

#include <arpa/inet.h>
#include <signal.h>
#include <unistd.h>

#define HTTP_ANNOUNCEMENT "metrics at http://127.0.0.1:"

enum { STARTING_COINS = 1000000 };

static void start_with(World *world, const char *const *options) {
    TestServer *server = world->server;
    while (server->options.count) {
        free(server->options.at[--server->options.count]);
    }
    const char *const fixed[] = {"--dev", "--http=0", "--catalog", FAIRNESS_CATALOG};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        LIST_ADD(server->options, alloc_text(fixed[i]));
    }
    for (; *options; options++) {
        LIST_ADD(server->options, alloc_text(*options));
    }
    test_server_start(server);
    world->game = user_log_in(server, "game", COFFER_GAME);
}

World *world_start(const char *database, const char *const *options) {
    World *world = NEW(World);
    world->server = test_server_create(DEFAULT_OPTIONS);
    if (database) {
        test_server_set_variable(world->server, "COFFER_DATABASE", database);
    }
    start_with(world, options);
    return world;
}

void world_restart(World *world, const char *const *options) {
    user_leave(&world->game);
    REQUIRE(test_server_end(world->server, SIGTERM) == 0);
    start_with(world, options);
}

void world_stop(World *world) {
    user_leave(&world->game);
    test_server_destroy(world->server);
    free(world);
}

User world_join(World *world, const char *player) {
    coffer_add(world->game.client, coffer_player(player), "coin", STARTING_COINS);
    coffer_add(world->game.client, coffer_player(player), "wand", 1);
    user_succeed_in_all(&world->game);
    return user_log_in(world->server, player, COFFER_PLAYER);
}

bool world_has_logged(const World *world, const char *text, const char *other_text) {
    char *log = test_server_log(world->server);
    bool is_found = false;
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        is_found |= strstr(line, text) && strstr(line, other_text);
    }
    free(log);
    return is_found;
}

bool world_has_lost_its_lease(const World *world) {
    return world_has_logged(world, "error", "lease");
}

static uint16_t http_port(const World *world) {
    char *log = test_server_log(world->server);
    const char *announcement = strstr(log, HTTP_ANNOUNCEMENT);
    REQUIRE(announcement != NULL);
    long port = strtol(announcement + strlen(HTTP_ANNOUNCEMENT), NULL, 10);
    free(log);
    return (uint16_t)port;
}

static Buffer fetch_metrics(const World *world) {
    static const char REQUEST[] = "GET /metrics HTTP/1.0\r\n\r\n";
    struct sockaddr_in address = {AF_INET, htons(http_port(world)), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(connect(link, (struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(write(link, REQUEST, strlen(REQUEST)) == (ssize_t)strlen(REQUEST));
    Buffer page = {0};
    uint8_t bytes[4096];
    for (ssize_t size; (size = read(link, bytes, sizeof bytes)) > 0;) {
        buffer_append(&page, (Slice){bytes, (size_t)size});
    }
    close(link);
    return page;
}

int64_t world_metric(const World *world, const char *series) {
    Buffer page = fetch_metrics(world);
    char *start = alloc_printf("\n%s ", series);
    const char *line = strstr(buffer_text(&page), start);
    int64_t value = line ? strtoll(line + strlen(start), NULL, 10) : 0;
    free(start);
    buffer_free(&page);
    return value;
}
