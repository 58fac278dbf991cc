#include "arena.h"

#include "bystander.h"

#include <string.h>

enum { MEMORY_GROWTH_KIB_MAX = 16 * 1024 };

bool arena_tests_websocket(void) {
    return slice_is(slice_of(getenv("TEST_TRANSPORT")), "websocket");
}

RawDoor arena_door(const TestServer *server) {
    bool is_websocket = arena_tests_websocket();
    return (RawDoor){is_websocket ? test_server_web_port(server) : server->port, is_websocket};
}

int arena_set_up(void **state) {
    Arena *arena = NEW(Arena);
    const char **options = *state;
    arena->server =
        test_server_create((const char *[]){"--dev", "--web=0", options[0], options[1], NULL});
    // glibc then fills new memory with a pattern, so that a read of it shows.
    test_server_set_variable(arena->server, "MALLOC_PERTURB_", "90");
    test_server_start(arena->server);
    arena->enet = (RawDoor){arena->server->port};
    arena->websocket = (RawDoor){test_server_web_port(arena->server), true};
    arena->door = arena_door(arena->server);
    arena->bystander = bystander_start(arena->server);
    *state = arena;
    return 0;
}

int arena_tear_down(void **state) {
    Arena *arena = *state;
    arena_await_service(arena);
    BystanderReport report = bystander_stop(arena->bystander);
    test_server_destroy(arena->server);
    free(arena);
    assert_int_equal(report.mishap, COFFER_OK);
    // A sanitizer holds freed memory back, so the figures would be its own.
    if (!IS_SANITIZED) {
        print_message("the server grew by %lld KiB resident, %lld KiB allocated\n",
                      (long long)report.resident_growth_kib,
                      (long long)report.allocated_growth_kib);
        assert_true(report.resident_growth_kib <= MEMORY_GROWTH_KIB_MAX);
        assert_true(report.allocated_growth_kib <= MEMORY_GROWTH_KIB_MAX);
    }
    return 0;
}

void arena_await_service(const Arena *arena) {
    bystander_await_answer(arena->bystander);
}

void arena_await_log(const Arena *arena, const char *text) {
    for (int64_t started_ms = test_now_ms();; test_keep_waiting(started_ms, text)) {
        char *log = test_server_log(arena->server);
        bool is_there = strstr(log, text) != NULL;
        free(log);
        if (is_there) {
            return;
        }
    }
}

RawClient arena_player(const Arena *arena, const char *name) {
    return raw_enter(arena->door, coffer_dev_secret(), name, "player");
}

RawClient arena_game(const Arena *arena) {
    return raw_enter(arena->door, coffer_dev_secret(), "game", "game");
}

RawClient arena_resume(const Arena *arena, const char *name, const RawClient *earlier) {
    RawClient client = raw_connect(arena->door);
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), name, "player");
    memcpy(client.session, earlier->session, RAW_SESSION_BYTES);
    client.sequence = earlier->sequence;
    assert_true(raw_log_in(&client, &ticket));
    assert_memory_equal(client.session, earlier->session, RAW_SESSION_BYTES);
    buffer_free(&ticket.claims);
    raw_join(&client);
    return client;
}

RawTicket arena_ticket_of_size(size_t size) {
    // Base64 skips every fourth size, so the header is padded too. It starts a little short.
    const char *headers[] = {"{\"alg\":\"HS256\"}", "{\"alg\": \"HS256\"}"};
    for (size_t attempt = size * 3 / 2 - 200; attempt < 2 * size; attempt++) {
        Buffer payload = {0};
        buffer_printf(&payload, "{\"sub\":\"mallory\",\"role\":\"player\",\"exp\":9000000000%*s}",
                      (int)(attempt / 2), "");
        RawTicket ticket =
            raw_ticket_sign(coffer_dev_secret(), headers[attempt % 2], buffer_text(&payload));
        buffer_free(&payload);
        if (ticket.claims.size == size) {
            return ticket;
        }
        buffer_free(&ticket.claims);
    }
    abort();
}

void expect_bare_disconnect(RawClient *client, CofferReason reason) {
    assert_int_equal(raw_await_close(client), reason);
    assert_int_equal(client->goodbye, 0);
}

void expect_goodbye(RawClient *client, CofferReason reason, bool final) {
    assert_int_equal(raw_await_close(client), reason);
    assert_int_equal(client->goodbye, reason);
    assert_int_equal(client->goodbye_is_final, final);
}
