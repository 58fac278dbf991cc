// The headless program's WebSocket, against a server that is played by hand on loopback.
#include "cmocka_all.h"
#include "loopback/loopback.h"
#include "test_server.h"
#include "websocket/client.h"
#include "websocket/group.h"

#include <errno.h>
#include <openssl/evp.h>
#include <time.h>
#include <unistd.h>

#define BYTES(literal) ((Slice){(const uint8_t *)(literal), sizeof(literal) - 1})

typedef struct {
    int listener;
    int socket; // the server's end of the link, or -1
    char *address;
    Buffer heard; // by the server

    // The other end is one of these two.
    CofferClient *client;
    WebsocketGroup *group;
    Buffer messages; // each followed by "|"
    bool has_heard;
    WebsocketEnd end;
} Scene;

static void on_opened(void *context, size_t link) {
    (void)link;
    buffer_printf(&((Scene *)context)->messages, "opened|");
}

static void on_received(void *context, size_t link, Slice message) {
    (void)link;
    buffer_printf(&((Scene *)context)->messages, "%.*s|", SLICE_ARGS(message));
}

static void on_closed(void *context, size_t link, const WebsocketEnd *end) {
    (void)link;
    ((Scene *)context)->end = *end;
}

static void turn(Scene *scene) {
    if (scene->group) {
        scene->has_heard |= websocket_group_serve(scene->group);
    } else {
        coffer_poll(scene->client);
    }
    scene->socket = scene->socket < 0 ? accept(scene->listener, NULL, NULL) : scene->socket;
    uint8_t bytes[1024];
    ssize_t size = recv(scene->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    buffer_append(&scene->heard, (Slice){bytes, size > 0 ? (size_t)size : 0});
}

#define TURN_UNTIL(scene, condition)                                                               \
    for (int64_t started_ms = test_now_ms(); turn(scene), !(condition);) {                         \
        test_keep_waiting(started_ms, #condition);                                                 \
    }

// Stops early if the client closes.
static void say(Scene *scene, Slice bytes) {
    while (bytes.size) {
        ssize_t size = send(scene->socket, bytes.data, bytes.size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (size < 0 && errno != EAGAIN) {
            return;
        }
        bytes = slice_from(bytes, size > 0 ? (size_t)size : 0);
        turn(scene);
    }
}

static void listen_for_client(Scene *scene) {
    *scene = (Scene){loopback_socket(SOCK_STREAM, 0), -1};
    assert_int_equal(listen(scene->listener, 1), 0);
    scene->address = alloc_printf("ws://127.0.0.1:%u", loopback_port(scene->listener));
}

static void dial(Scene *scene) {
    listen_for_client(scene);
    WebsocketUrl url;
    Problem problem;
    assert_true(websocket_url_parse(scene->address, &url, &problem));
    scene->group =
        websocket_group_open(&url, 1, (WebsocketEvents){scene, on_opened, on_received, on_closed});
    websocket_group_dial(scene->group);
}

static const char *await_request(Scene *scene) {
    TURN_UNTIL(scene, strstr(buffer_text(&scene->heard), "\r\n\r\n"));
    return buffer_text(&scene->heard);
}

// `more` goes in the same write as the answer.
static void upgrade(Scene *scene, Slice more) {
    const char *key = strstr(await_request(scene), "Sec-WebSocket-Key: ");
    assert_non_null(key);
    char *proof = alloc_printf("%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", strchr(key, ' ') + 1);
    uint8_t digest[20];
    uint8_t accepted[29];
    assert_true(EVP_Digest(proof, strlen(proof), digest, NULL, EVP_sha1(), NULL));
    EVP_EncodeBlock(accepted, digest, sizeof digest);
    Buffer answer = {0};
    buffer_printf(&answer,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  (char *)accepted);
    buffer_append(&answer, more);
    scene->heard.size = 0;
    say(scene, buffer_slice(&answer));
    buffer_free(&answer);
    free(proof);
}

static void finish(Scene *scene) {
    close(scene->socket);
    close(scene->listener);
    websocket_group_close(scene->group);
    coffer_destroy(scene->client);
    buffer_free(&scene->heard);
    buffer_free(&scene->messages);
    free(scene->address);
}

static void a_url_has_a_usual_port_and_path(void **state) {
    (void)state;
    static const char *const URLS[][2] = {
        {"ws://a_b.example", "a_b.example 80 a_b.example /v1/socket"},
        {"wss://a.example/", "a.example 443 a.example /v1/socket"},
        {"wss://[::1]", "::1 443 [::1] /v1/socket"},
        {"ws://[::1]:65535/eu/v1/socket?a=%20", "::1 65535 [::1]:65535 /eu/v1/socket?a=%20"}};
    WebsocketUrl url;
    for (size_t i = 0; i < COUNT_OF(URLS); i++) {
        assert_true(websocket_url_parse(URLS[i][0], &url, &(Problem){""}));
        char *parts = alloc_printf("%s %u %s %s", url.host, url.port, url.authority, url.path);
        assert_string_equal(parts, URLS[i][1]);
        free(parts);
    }
    static const char *const BAD[] = {"http://a",     "ws://",       "ws://a:",       "ws://a:0",
                                      "ws://a:65536", "ws://a:-1",   "ws://::1",      "ws://[::1",
                                      "ws://[a]",     "ws://user@a", "ws://+/socket", "ws://a/b c",
                                      "ws://a/b#c",   "ws://a/\r\nb"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(websocket_url_parse(BAD[i], &url, &(Problem){""}));
    }
}

static void fragments_make_one_message_and_a_close_has_its_reason(void **state) {
    (void)state;
    Scene scene;
    dial(&scene);
    upgrade(&scene, BYTES("\x82\x03one"));
    say(&scene, BYTES("\x02\x01t\x89\x00\x00\x01w\x80\x01o"));
    say(&scene, BYTES("\x88\x02\x0f\xe1")); // 4065
    TURN_UNTIL(&scene, scene.end.reason);
    assert_string_equal(buffer_text(&scene.messages), "opened|one|two|");
    assert_int_equal(scene.end.reason, REASON_BAD_PROOF);
    finish(&scene);
}

static Reason end_after(Slice frames) {
    Scene scene;
    dial(&scene);
    upgrade(&scene, (Slice){0});
    say(&scene, frames);
    shutdown(scene.socket, SHUT_WR);
    TURN_UNTIL(&scene, scene.end.reason);
    assert_string_equal(buffer_text(&scene.messages), "opened|");
    finish(&scene);
    return scene.end.reason;
}

static void what_is_not_the_wire_ends_the_link(void **state) {
    (void)state;
    assert_int_equal(end_after(BYTES("\x88\x02\x03\xe8")), REASON_CONNECTION_LOST); // 1000
    assert_int_equal(end_after(BYTES("\x82\x05par")), REASON_CONNECTION_LOST);
    assert_int_equal(end_after(BYTES("\x81\x02hi")), REASON_BAD_MESSAGE);
    // A frame of 32 MiB and one byte is refused by its first bytes.
    Buffer large = {0};
    buffer_append(&large, BYTES("\x82\x7f\0\0\0\0\x02\0\0\x01"));
    memset(buffer_extend(&large, 100000), 'x', 100000);
    assert_int_equal(end_after(buffer_slice(&large)), REASON_BAD_MESSAGE);
    buffer_free(&large);
}

static void a_redirect_is_not_followed(void **state) {
    (void)state;
    Scene scene;
    dial(&scene);
    assert_true(slice_starts_with(slice_of(await_request(&scene)), "GET /v1/socket HTTP/1.1\r\n"));
    say(&scene, BYTES("HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n"));
    TURN_UNTIL(&scene, scene.end.reason);
    assert_non_null(strstr(scene.end.cause.text, "302"));
    assert_true(scene.end.is_hopeless);
    finish(&scene);
}

static void an_answer_for_another_key_opens_nothing(void **state) {
    (void)state;
    Scene scene;
    dial(&scene);
    await_request(&scene);
    say(&scene, BYTES("HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                      "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n"));
    TURN_UNTIL(&scene, scene.end.reason || scene.messages.size);
    assert_int_equal(scene.end.reason, REASON_UNREACHABLE);
    assert_int_equal(scene.messages.size, 0);
    finish(&scene);
}

static void a_pong_is_a_sign_of_life(void **state) {
    (void)state;
    Scene scene;
    dial(&scene);
    upgrade(&scene, (Slice){0});
    TURN_UNTIL(&scene, scene.messages.size);
    assert_false(scene.has_heard);
    say(&scene, BYTES("\x8a\x00"));
    TURN_UNTIL(&scene, scene.has_heard);
    finish(&scene);
}

static void a_client_pings_a_quiet_server(void **state) {
    (void)state;
    Scene scene;
    DialTrouble trouble;
    char ticket[COFFER_TICKET_BYTES];
    listen_for_client(&scene);
    scene.client = client_for_address(scene.address, &trouble);
    coffer_make_ticket(ticket, coffer_dev_secret(), "alice", COFFER_PLAYER, time(NULL) + 600);
    assert_int_equal(coffer_connect(scene.client, scene.address, ticket), COFFER_OK);
    upgrade(&scene, (Slice){0});
    TURN_UNTIL(&scene, scene.heard.size);
    assert_int_equal(scene.heard.data[0], 0x89);
    finish(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_has_a_usual_port_and_path),
        cmocka_unit_test(fragments_make_one_message_and_a_close_has_its_reason),
        cmocka_unit_test(what_is_not_the_wire_ends_the_link),
        cmocka_unit_test(a_redirect_is_not_followed),
        cmocka_unit_test(an_answer_for_another_key_opens_nothing),
        cmocka_unit_test(a_pong_is_a_sign_of_life),
        cmocka_unit_test(a_client_pings_a_quiet_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
