// The server's transport against stock ENet clients: the size of its datagrams, and the address
// that they leave from. This is built once for each pool of hosts.
#include "cmocka_all.h"
#include "narrow_path.h"
#include "net/udp_server.h"
#include "proto/wire_limits.h"
#include "test_server.h"

enum { PEERS = 100, PROMISED_MTU = 1200 };

// What one end of a link has seen.
typedef struct {
    LinkId link; // at the server's end
    bool is_open;
    bool is_closed;
    uint32_t reason;
    Buffer received;
} End;

// A server on every address, and one socket from which all its clients dial.
typedef struct {
    Transport *server;
    End accepted[PEERS];
    size_t accepted_count;
    ENetHost *client;
    End dialled[PEERS];
    NarrowPath path;
    bool is_client_deaf;
} Rig;

static void on_opened(void *context, LinkId link) {
    Rig *rig = context;
    REQUIRE(rig->accepted_count < PEERS);
    rig->accepted[rig->accepted_count++] = (End){link, .is_open = true};
}

static End *server_end(Rig *rig, LinkId link) {
    End *end = rig->accepted;
    while (end->link != link) {
        end++;
    }
    return end;
}

static void on_received(void *context, LinkId link, Slice message) {
    Rig *rig = context;
    buffer_append(&server_end(rig, link)->received, message);
    rig->server->send(rig->server, link, message);
}

static void on_closed(void *context, LinkId link) {
    server_end(context, link)->is_closed = true;
}

static int set_up(void **state) {
    Rig *rig = *state = NEW(Rig);
    rig->server = udp_server_open(
        (Address){0}, PEERS, (LinkEvents){rig, on_opened, on_received, on_closed}, &(Problem){""});
    ENetAddress own = nth_loopback(1, 0);
    rig->client = enet_host_create(&own, PEERS, 1, 0, 0);
    REQUIRE(rig->server && rig->client);
    rig->path = narrow_path_open(nth_loopback(1, 0), rig->server->address.port);
    return 0;
}

static int tear_down(void **state) {
    Rig *rig = *state;
    narrow_path_close(&rig->path);
    enet_host_destroy(rig->client);
    rig->server->destroy(rig->server);
    for (size_t i = 0; i < PEERS; i++) {
        buffer_free(&rig->accepted[i].received);
        buffer_free(&rig->dialled[i].received);
    }
    free(rig);
    return 0;
}

static void serve_client(Rig *rig) {
    for (ENetEvent event; enet_host_service(rig->client, &event, 0) > 0;) {
        End *end = &rig->dialled[event.peer - rig->client->peers];
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            end->is_open = true;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            end->is_closed = true;
            end->reason = event.data;
        } else {
            buffer_append(&end->received, (Slice){event.packet->data, event.packet->dataLength});
            enet_packet_destroy(event.packet);
        }
    }
}

static void step(Rig *rig) {
    if (!rig->is_client_deaf) {
        serve_client(rig);
    }
    narrow_path_relay(&rig->path);
    rig->server->read(rig->server);
    rig->server->tick(rig->server);
    rig->server->flush(rig->server);
    narrow_path_relay(&rig->path);
}

#define AWAIT(rig, condition)                                                                      \
    for (int64_t started_ms = test_now_ms(); step(rig), !(condition);) {                           \
        test_keep_waiting(started_ms, #condition);                                                 \
    }

static ENetPeer *dial(Rig *rig, ENetAddress address) {
    ENetPeer *peer = enet_host_connect(rig->client, &address, 1, 0);
    REQUIRE(peer != NULL);
    enet_peer_timeout(peer, 0, TEST_PATIENCE_MS, TEST_PATIENCE_MS);
    return peer;
}

static void send_up(ENetPeer *peer, Slice message) {
    ENetPacket *packet = enet_packet_create(message.data, message.size, ENET_PACKET_FLAG_RELIABLE);
    assert_int_equal(enet_peer_send(peer, 0, packet), 0);
}

static Buffer counted_bytes(size_t size) {
    Buffer bytes = {0};
    for (size_t i = 0; i < size; i++) {
        buffer_put(&bytes, i % 251, 1);
    }
    return bytes;
}

// Sends the largest message each way, for a client that asks for one MTU and should get another.
static void exchange_the_largest(Rig *rig, uint32_t asked_mtu, size_t mtu) {
    rig->client->mtu = rig->client->peers[0].mtu = asked_mtu;
    ENetPeer *peer = dial(rig, rig->path.entrance);
    End *client = &rig->dialled[0];
    End *server = &rig->accepted[0];
    AWAIT(rig, client->is_open);

    Buffer up = counted_bytes(CLIENT_MESSAGE_BYTES_MAX);
    send_up(peer, buffer_slice(&up));
    AWAIT(rig, client->received.size || rig->path.longest_up > mtu);
    assert_int_equal(rig->path.longest_up, mtu);
    assert_true(slice_equal(buffer_slice(&server->received), buffer_slice(&up)));
    buffer_free(&up);

    Buffer down = counted_bytes(SERVER_MESSAGE_BYTES_MAX);
    client->received.size = 0;
    rig->path.longest_down = 0;
    rig->server->send(rig->server, server->link, buffer_slice(&down));
    AWAIT(rig, client->received.size || rig->path.longest_down > mtu);
    assert_int_equal(rig->path.longest_down, mtu);
    assert_true(slice_equal(buffer_slice(&client->received), buffer_slice(&down)));
    buffer_free(&down);
}

static void a_stock_client_gets_through_a_narrow_path(void **state) {
    exchange_the_largest(*state, ENET_HOST_DEFAULT_MTU, PROMISED_MTU);
}

static void a_client_that_asks_for_less_keeps_less(void **state) {
    exchange_the_largest(*state, ENET_PROTOCOL_MINIMUM_MTU, ENET_PROTOCOL_MINIMUM_MTU);
}

// Reads one datagram behind the back of the client's ENet, if there is one.
static bool steal_datagram(const Rig *rig, ENetAddress *from, uint8_t *first_command) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer room = {.data = bytes, .dataLength = sizeof bytes};
    if (enet_socket_receive(rig->client->socket, from, &room, 1) <= 0) {
        return false;
    }
    bool has_time = bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    *first_command = bytes[has_time ? 4 : 2] & ENET_PROTOCOL_COMMAND_MASK;
    return true;
}

// The client never answers, so the server resends, and at last says that it gives up.
static void all_of_a_handshake_leaves_from_the_address_that_was_dialled(void **state) {
    Rig *rig = *state;
    ENetAddress second = nth_loopback(2, rig->server->address.port);
    dial(rig, second);
    enet_host_flush(rig->client);
    rig->is_client_deaf = true;
    int datagrams = 0;
    for (uint8_t command = 0; command != ENET_PROTOCOL_COMMAND_DISCONNECT; datagrams++) {
        ENetAddress from;
        AWAIT(rig, steal_datagram(rig, &from, &command));
        assert_int_equal(from.host, second.host);
    }
    assert_true(datagrams >= 2);
}

// They come from one socket, so the sender's address does not tell them apart. ENet ignores a
// datagram that is not from the address that it dialled.
static void each_link_keeps_the_address_that_it_dialled(void **state) {
    Rig *rig = *state;
    for (size_t round = 0; round < 2; round++) { // the second gives the slots other addresses
        for (size_t i = 0; i < PEERS; i++) {
            dial(rig, nth_loopback((uint8_t)(1 + round + i), rig->server->address.port));
        }
        AWAIT(rig, rig->accepted_count == PEERS);
        for (size_t i = 0; i < PEERS; i++) {
            uint8_t number = (uint8_t)i;
            send_up(&rig->client->peers[i], (Slice){&number, 1});
        }
        for (size_t i = 0; i < PEERS; i++) {
            AWAIT(rig, rig->dialled[i].received.size);
            assert_int_equal(rig->dialled[i].received.data[0], i);
        }
        rig->server->hang_up_all(rig->server, REASON_KICKED);
        for (size_t i = 0; i < PEERS; i++) {
            AWAIT(rig, rig->dialled[i].is_closed);
            assert_int_equal(rig->dialled[i].reason, REASON_KICKED);
            buffer_free(&rig->dialled[i].received);
            buffer_free(&rig->accepted[i].received);
            rig->dialled[i] = (End){0};
        }
        rig->accepted_count = 0;
    }
}

static void a_lost_message_is_sent_again_from_that_address(void **state) {
    Rig *rig = *state;
    dial(rig, nth_loopback(2, rig->server->address.port));
    AWAIT(rig, rig->accepted_count == 1);
    rig->is_client_deaf = true;
    rig->server->send(rig->server, rig->accepted[0].link, slice_of("once"));
    ENetAddress from;
    uint8_t command = 0;
    AWAIT(rig,
          steal_datagram(rig, &from, &command) && command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE);
    rig->is_client_deaf = false;
    AWAIT(rig, rig->dialled[0].received.size);
    assert_true(slice_is(buffer_slice(&rig->dialled[0].received), "once"));
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_stock_client_gets_through_a_narrow_path),
        RIG_TEST(a_client_that_asks_for_less_keeps_less),
        RIG_TEST(all_of_a_handshake_leaves_from_the_address_that_was_dialled),
        RIG_TEST(each_link_keeps_the_address_that_it_dialled),
        RIG_TEST(a_lost_message_is_sent_again_from_that_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
