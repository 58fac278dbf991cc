// Which local address a datagram came to, on Winsock. Wine 8 picks the source address by itself, so
// sending from a chosen one is not checked.
#include "cmocka_all.h"
#include "net/local_address.h"
#include "test_server.h"

static ENetSocket server;
static ENetSocket client;
static ENetAddress place;

static int open_sockets(void **state) {
    (void)state;
    assert_int_equal(enet_initialize(), 0);
    server = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    client = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    assert_true(local_address_enable(server));
    enet_address_set_host_ip(&place, "127.0.0.1");
    assert_int_equal(enet_socket_bind(server, &place), 0);
    enet_socket_get_address(server, &place);
    return enet_socket_set_option(server, ENET_SOCKOPT_NONBLOCK, 1);
}

static void send_bytes(int size) {
    static char bytes[2 * ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer part = {.data = bytes, .dataLength = (size_t)size};
    assert_int_equal(enet_socket_send(client, &place, &part, 1), size);
}

static uint32_t await_datagram(void) {
    uint32_t local = 0;
    for (int64_t started_ms = test_now_ms(); !local_address_peek(server, &local);) {
        test_keep_waiting(started_ms, "a datagram");
    }
    return local;
}

static int receive(ENetSocket socket, ENetAddress *from) {
    char bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    return enet_socket_receive(socket, from,
                               &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
}

static void a_datagram_is_seen_left_and_answered(void **state) {
    (void)state;
    assert_false(local_address_peek(server, &(uint32_t){0}));
    send_bytes(10);
    assert_int_equal(await_datagram(), place.host);
    ENetAddress from;
    assert_int_equal(receive(server, &from), 10);
    assert_false(local_address_peek(server, &(uint32_t){0}));

    char bytes[] = "abc";
    ENetBuffer parts[] = {{.data = bytes, .dataLength = 2}, {.data = bytes, .dataLength = 3}};
    local_address_send(server, place.host, from, parts, 2);
    assert_int_equal(receive(client, &from), 5);
    assert_int_equal(from.port, place.port);
}

static void a_datagram_that_is_too_long_holds_up_no_other(void **state) {
    (void)state;
    send_bytes(ENET_PROTOCOL_MAXIMUM_MTU + 1);
    send_bytes(20);
    await_datagram();
    assert_true(receive(server, &(ENetAddress){0}) < 0);
    await_datagram();
    assert_int_equal(receive(server, &(ENetAddress){0}), 20);
}

static void a_child_process_does_not_inherit_the_socket(void **state) {
    (void)state;
    DWORD flags = 0;
    assert_true(GetHandleInformation(LongToHandle((long)server), &flags));
    assert_false(flags & HANDLE_FLAG_INHERIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_datagram_is_seen_left_and_answered),
        cmocka_unit_test(a_datagram_that_is_too_long_holds_up_no_other),
        cmocka_unit_test(a_child_process_does_not_inherit_the_socket),
    };
    return cmocka_run_group_tests(tests, open_sockets, NULL);
}
