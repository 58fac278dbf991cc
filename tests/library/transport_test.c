// A game's own transport, through coffer.h: a relay whose far end is a real server, and which
// breaks when it is told to.
#include "cmocka_all.h"
#include "test_client.h"

#include <enet/enet.h>
#include <time.h>

#define LOBBY "lobby 42"

typedef struct {
    uint16_t port; // the server's
    ENetHost *host;
    ENetPeer *peer;
    ENetPacket *lent;
    bool is_open;

    CofferLinkEvent forced; // is reported in place of what the server says, while it has a type
    bool loses_next_message;
    bool is_silent;

    int dials;
    int messages;
    bool is_destroyed;
} Relay;

// Each call ends the loan, as the header allows. The message is spoiled, so that any use shows.
static Relay *called(void *context) {
    Relay *relay = context;
    assert_false(relay->is_destroyed);
    if (relay->lent) {
        memset(relay->lent->data, 0xff, relay->lent->dataLength);
        enet_packet_destroy(relay->lent);
        relay->lent = NULL;
    }
    return relay;
}

static void dial(void *context, const char *address) {
    Relay *relay = called(context);
    assert_string_equal(address, LOBBY);
    assert_null(relay->host);
    relay->dials++;
    relay->host = enet_host_create(NULL, 1, 1, 0, 0);
    ENetAddress server = {.port = relay->port};
    enet_address_set_host_ip(&server, "127.0.0.1");
    relay->peer = enet_host_connect(relay->host, &server, 1, 0);
}

static void hang_up(void *context) {
    Relay *relay = called(context);
    assert_non_null(relay->host);
    enet_host_destroy(relay->host);
    relay->host = NULL;
    relay->is_open = false;
}

static void send_message(void *context, const uint8_t *bytes, size_t size) {
    Relay *relay = called(context);
    assert_true(relay->is_open);
    enet_peer_send(relay->peer, 0, enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(relay->host);
}

static void next_event(void *context, CofferLinkEvent *event) {
    Relay *relay = called(context);
    assert_non_null(relay->host);
    ENetEvent far;
    if (relay->forced.type) {
        *event = relay->forced;
    } else if (relay->is_silent || enet_host_service(relay->host, &far, 0) <= 0) {
        return;
    } else if (far.type == ENET_EVENT_TYPE_CONNECT) {
        relay->is_open = true;
        event->type = COFFER_LINK_OPENED;
    } else if (far.type == ENET_EVENT_TYPE_DISCONNECT || relay->loses_next_message) {
        relay->lent = far.packet;
        relay->loses_next_message = false;
        *event = (CofferLinkEvent){COFFER_LINK_CLOSED, (CofferReason)far.data};
    } else {
        relay->lent = far.packet;
        relay->messages++;
        *event = (CofferLinkEvent){COFFER_LINK_MESSAGE, .bytes = far.packet->data,
                                   .size = far.packet->dataLength};
    }
}

static int32_t read_link(void *context, int64_t ping_ms) {
    assert_true(ping_ms > 0);
    return !called(context)->is_silent;
}

static int64_t socket_of(void *context) {
    return called(context)->host->socket;
}

static CofferReason check_address(void *context, const char *address) {
    called(context);
    return strcmp(address, LOBBY) == 0 ? COFFER_OK : COFFER_BAD_ADDRESS;
}

static void destroy(void *context) {
    Relay *relay = called(context);
    assert_null(relay->host);
    relay->is_destroyed = true;
}

static const CofferTransport FULL = {sizeof FULL, dial, hang_up,   send_message,  next_event,
                                     read_link,   NULL, socket_of, check_address, destroy};
// The functions past its size must never be called.
static CofferTransport least(void) {
    CofferTransport transport = FULL;
    transport.size = offsetof(CofferTransport, read);
    return transport;
}

static TestClient connect_over(CofferTransport transport, Relay *relay, const char *secret) {
    TestClient self = {coffer_create_with_transport(&transport, relay)};
    coffer_set_timeout(self.client, TEST_PATIENCE_MS);
    coffer_make_ticket(self.ticket, secret, "game", COFFER_GAME, time(NULL) + 600);
    assert_int_equal(coffer_connect(self.client, LOBBY, self.ticket), COFFER_OK);
    return self;
}

static TestClient log_in(void **state, CofferTransport transport, Relay *relay) {
    *relay = (Relay){((TestServer *)*state)->port};
    TestClient self = connect_over(transport, relay, coffer_dev_secret());
    test_client_await(&self, COFFER_EVENT_CONNECTED);
    return self;
}

static int64_t wood_of(TestClient *game, const char *player) {
    const CofferEvent *answer =
        test_client_answer(game, coffer_inspect(game->client, coffer_player(player)));
    return coffer_count(answer->inspected, coffer_find_item(game->client, "wood"));
}

static void a_request_runs_once_though_its_answer_is_lost_with_the_link(void **state) {
    Relay relay;
    TestClient game = log_in(state, least(), &relay);
    for (int i = 0; i < 3; i++) {
        relay.loses_next_message = true;
        CofferRequest add = coffer_add(game.client, coffer_player("alice"), "wood", 5);
        assert_int_equal(test_client_await(&game, COFFER_EVENT_DISCONNECTED)->reason,
                         COFFER_CONNECTION_LOST);
        assert_int_equal(test_client_answer(&game, add)->reason, COFFER_OK);
    }
    assert_int_equal(wood_of(&game, "alice"), 15);
    assert_int_equal(relay.dials, 4);
    assert_int_equal(coffer_socket(game.client), -1);
    coffer_destroy(game.client);
    assert_null(relay.host);
    assert_false(relay.is_destroyed);
}

static void a_message_waits_until_the_events_of_the_last_are_seen(void **state) {
    Relay relay;
    TestClient game = log_in(state, FULL, &relay);
    relay.is_silent = true;
    CofferRequest adds[2];
    for (size_t i = 0; i < COUNT_OF(adds); i++) {
        adds[i] = coffer_add(game.client, coffer_player("bob"), "wood", 1);
        for (int64_t started_ms = test_now_ms();
             enet_list_size(&relay.peer->dispatchedCommands) <= i;
             test_keep_waiting(started_ms, "the answer to reach the relay")) {
            coffer_poll(game.client);
            enet_host_service(relay.host, NULL, 0);
        }
    }
    int before = relay.messages;
    relay.is_silent = false;
    test_client_answer(&game, adds[0]);
    assert_int_equal(relay.messages, before + 1);
    test_client_answer(&game, adds[1]);
    coffer_destroy(game.client);
}

static void silence_ends_a_link_only_if_the_transport_can_hear(void **state) {
    Relay relay;
    TestClient game = log_in(state, FULL, &relay);
    assert_int_equal(coffer_socket(game.client), relay.host->socket);
    relay.is_silent = true;
    coffer_set_timeout(game.client, 1);
    assert_int_equal(test_client_await(&game, COFFER_EVENT_DISCONNECTED)->reason,
                     COFFER_CONNECTION_LOST);
    assert_int_equal(coffer_socket(game.client), -1);
    coffer_destroy(game.client);
    assert_true(relay.is_destroyed);

    game = log_in(state, least(), &relay);
    relay.is_silent = true;
    coffer_set_timeout(game.client, 1);
    for (int64_t started_ms = test_now_ms(); test_now_ms() - started_ms < 20;
         test_keep_waiting(started_ms, "many timeouts")) {
        coffer_poll(game.client);
    }
    assert_int_equal(coffer_state(game.client), COFFER_READY);
    coffer_destroy(game.client);
}

static void the_reason_of_a_close_reaches_the_game(void **state) {
    Relay relay = {((TestServer *)*state)->port};
    TestClient game = connect_over(least(), &relay, "another secret, which is long enough too");
    assert_int_equal(test_client_await(&game, COFFER_EVENT_ENDED)->reason, COFFER_BAD_PROOF);
    coffer_destroy(game.client);

    const CofferReason given_and_told[][2] = {{COFFER_BAD_ADDRESS, COFFER_BAD_ADDRESS},
                                              {COFFER_OK, COFFER_UNREACHABLE},
                                              {COFFER_NO_ROOM, COFFER_UNREACHABLE}};
    for (size_t i = 0; i < COUNT_OF(given_and_told); i++) {
        relay.forced = (CofferLinkEvent){COFFER_LINK_CLOSED, given_and_told[i][0]};
        game = connect_over(least(), &relay, coffer_dev_secret());
        coffer_set_timeout(game.client, 20);
        assert_int_equal(test_client_await(&game, COFFER_EVENT_ENDED)->reason,
                         given_and_told[i][1]);
        coffer_destroy(game.client);
    }
}

static void an_event_that_makes_no_sense_costs_only_the_link(void **state) {
    const CofferLinkEvent nonsense[] = {{COFFER_LINK_OPENED},
                                        {COFFER_LINK_MESSAGE},
                                        {COFFER_LINK_MESSAGE, .size = 32 * 1024 * 1024 + 1}};
    Relay relay;
    TestClient game = log_in(state, FULL, &relay);
    for (size_t i = 0; i < COUNT_OF(nonsense); i++) {
        relay.forced = nonsense[i];
        assert_int_equal(test_client_await(&game, COFFER_EVENT_DISCONNECTED)->reason,
                         COFFER_BAD_MESSAGE);
        relay.forced.type = COFFER_LINK_NOTHING;
        test_client_await(&game, COFFER_EVENT_CONNECTED);
    }
    assert_int_equal(coffer_connect(game.client, "lobby 43", game.ticket), COFFER_BAD_ADDRESS);
    assert_int_equal(coffer_state(game.client), COFFER_READY);
    coffer_destroy(game.client);
}

static void a_table_that_lacks_something_is_refused(void **state) {
    (void)state;
    CofferTransport unsized = FULL;
    unsized.size = 0;
    CofferTransport mute = FULL;
    mute.send = NULL;
    assert_null(coffer_create_with_transport(NULL, NULL));
    assert_null(coffer_create_with_transport(&unsized, NULL));
    assert_null(coffer_create_with_transport(&mute, NULL));
}

static int start_server(void **state) {
    *state = test_server_create((const char *[]){"--dev", NULL});
    test_server_start(*state);
    return enet_initialize();
}

static int stop_server(void **state) {
    test_server_destroy(*state);
    enet_deinitialize();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_runs_once_though_its_answer_is_lost_with_the_link),
        cmocka_unit_test(a_message_waits_until_the_events_of_the_last_are_seen),
        cmocka_unit_test(silence_ends_a_link_only_if_the_transport_can_hear),
        cmocka_unit_test(the_reason_of_a_close_reaches_the_game),
        cmocka_unit_test(an_event_that_makes_no_sense_costs_only_the_link),
        cmocka_unit_test(a_table_that_lacks_something_is_refused),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
