// How the library finds a server by its name. The server is at 127.0.0.1, a relay makes it appear
// at 127.0.0.2 too, and nobody is at the addresses above that.
#include "cmocka_all.h"
#include "narrow_path.h"
#include "resolver.h"
#include "test_client.h"

#include <netdb.h>
#include <signal.h>
#include <time.h>

enum { DIRECT = 1, RELAYED = 2, NOBODY = 3 };
enum { SHORT_TIMEOUT_MS = 200, LOOKUPS_OF_A_NAME_MAX = 2, LOOKUPS_MAX = 16 };

static TestServer *server;
static NarrowPath relay;
static bool is_relaying;
static CofferClient *client;
static CofferReason ending; // the reason of the last COFFER_EVENT_ENDED

static CofferReason connect_to(CofferClient *caller, const char *host) {
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), "alice", COFFER_PLAYER, time(NULL) + 600);
    char *address = alloc_printf("%s:%u", host, server->port);
    CofferReason reason = coffer_connect(caller, address, ticket);
    free(address);
    return reason;
}

static void step(void) {
    if (is_relaying) {
        narrow_path_relay(&relay);
    }
    for (const CofferEvent *event; (event = coffer_poll(client));) {
        ending = event->type == COFFER_EVENT_ENDED ? event->reason : ending;
    }
}

#define AWAIT(condition)                                                                           \
    for (int64_t started_ms = test_now_ms(); step(), !(condition);) {                              \
        test_keep_waiting(started_ms, #condition);                                                 \
    }

static void await_ready(void) {
    AWAIT(coffer_state(client) != COFFER_CONNECTING);
    assert_int_equal(ending, COFFER_OK);
    assert_int_equal(coffer_state(client), COFFER_READY);
}

static void log_in(ResolverAnswer answer) {
    resolver_answer(answer);
    assert_int_equal(connect_to(client, "game.test"), COFFER_OK);
    await_ready();
}

static void reconnect(ResolverAnswer answer) {
    resolver_answer(answer);
    coffer_reconnect(client);
    await_ready();
}

static int start_server(void **state) {
    (void)state;
    server = test_server_create((const char *[]){"--dev", "--rate-limit=0", NULL});
    test_server_start(server);
    return 0;
}

static int stop_server(void **state) {
    (void)state;
    test_server_destroy(server);
    return 0;
}

static int set_up(void **state) {
    (void)state;
    relay = narrow_path_open(nth_loopback(RELAYED, server->port), server->port);
    is_relaying = true;
    ending = COFFER_OK;
    client = coffer_create();
    coffer_set_timeout(client, TEST_PATIENCE_MS);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    coffer_destroy(client);
    narrow_path_close(&relay);
    resolver_reset();
    return 0;
}

static void numbers_are_not_looked_up(void **state) {
    (void)state;
    assert_int_equal(connect_to(client, "127.0.0.1"), COFFER_OK);
    await_ready();
    assert_int_equal(resolver_log().calls, 0);
}

static void malformed_text_is_refused_at_once(void **state) {
    (void)state;
    const char *hosts[] = {"",    ".",   ".a",    "a..b",    "a.b..",
                           "a b", "a\n", "[::1]", "udp://a", "é.test"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        assert_int_equal(connect_to(client, hosts[i]), COFFER_BAD_ADDRESS);
    }
    const char *addresses[] = {"a.test", "a.test:", "a.test:0", "a.test:65536", "a.test:80x"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        assert_int_equal(coffer_connect(client, addresses[i], "x"), COFFER_BAD_ADDRESS);
    }
    char host[256];
    snprintf(host, sizeof host, "%064d.test", 0);
    assert_int_equal(connect_to(client, host), COFFER_BAD_ADDRESS);
    snprintf(host, sizeof host, "%063d.%063d.%063d.%062d", 0, 0, 0, 0);
    assert_int_equal(connect_to(client, host), COFFER_BAD_ADDRESS);
    snprintf(host, sizeof host, "%063d.%063d.%063d.%061d.", 0, 0, 0, 0);
    assert_int_equal(connect_to(client, host), COFFER_OK);
    assert_int_equal(resolver_log().calls, 0);
}

static void a_name_may_have_an_underscore(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{DIRECT}});
    assert_int_equal(connect_to(client, "my_world-1.test"), COFFER_OK);
    await_ready();
    assert_string_equal(resolver_log().last_name, "my_world-1.test");
}

static void a_name_that_does_not_exist_ends_the_first_login(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){.error = EAI_NONAME});
    assert_int_equal(connect_to(client, "typo.test"), COFFER_OK);
    AWAIT(ending || resolver_log().calls > 1);
    assert_int_equal(ending, COFFER_BAD_ADDRESS);
}

static void a_failed_look_up_is_retried(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){.error = EAI_AGAIN});
    connect_to(client, "game.test");
    AWAIT(ending || resolver_log().calls >= 2);
    resolver_answer((ResolverAnswer){{DIRECT}});
    await_ready();
}

static void polls_return_while_a_look_up_hangs(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{DIRECT}, .is_held = true});
    assert_int_equal(connect_to(client, "game.test"), COFFER_OK);
    AWAIT(resolver_log().held == 1);
    step();
    assert_int_equal(coffer_state(client), COFFER_CONNECTING);
    assert_int_equal(coffer_socket(client), -1);
    resolver_release();
    await_ready();
}

static void the_thread_takes_no_signal_and_the_game_still_does(void **state) {
    (void)state;
    sigset_t blocked;
    sigemptyset(&blocked);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    log_in((ResolverAnswer){{DIRECT}});
    assert_false(resolver_log().could_take_signal);
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGINT));
}

static void a_server_that_has_moved_is_followed(void **state) {
    (void)state;
    log_in((ResolverAnswer){{RELAYED}});
    resolver_reset();
    is_relaying = false;
    reconnect((ResolverAnswer){{DIRECT}});
    assert_int_equal(resolver_log().calls, 1);
}

static void a_late_answer_replaces_the_address_that_is_being_dialled(void **state) {
    (void)state;
    log_in((ResolverAnswer){{RELAYED}});
    resolver_reset();
    is_relaying = false;
    resolver_answer((ResolverAnswer){{DIRECT}, .is_held = true});
    coffer_reconnect(client);
    AWAIT(resolver_log().held == 1 && coffer_socket(client) >= 0);
    resolver_release();
    await_ready();
    assert_int_equal(resolver_log().calls, 1);
}

static void the_last_address_serves_while_the_resolver_is_down(void **state) {
    (void)state;
    log_in((ResolverAnswer){{DIRECT}});
    reconnect((ResolverAnswer){.error = EAI_AGAIN});
    reconnect((ResolverAnswer){.error = EAI_NONAME});
    reconnect((ResolverAnswer){.error = EAI_AGAIN, .is_held = true});
    AWAIT(resolver_log().calls == 4);
}

static void each_address_has_its_turn(void **state) {
    (void)state;
    log_in((ResolverAnswer){{NOBODY, NOBODY, NOBODY + 1, DIRECT}});
    assert_int_equal(resolver_log().calls, 1);
}

// Whether the relay has been dialled since it was last asked. It passes nothing on.
static bool was_relay_dialled(void) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer room = {.data = bytes, .dataLength = sizeof bytes};
    bool was_dialled = false;
    for (ENetAddress from; enet_socket_receive(relay.socket, &from, &room, 1) > 0;) {
        was_dialled |= from.port != server->port; // the server may still write to an old link
    }
    return was_dialled;
}

// A poll dials one address at most.
static void await_first_dial(void) {
    AWAIT(coffer_socket(client) >= 0);
}

static void the_address_that_worked_is_dialled_first(void **state) {
    (void)state;
    is_relaying = false;
    log_in((ResolverAnswer){{DIRECT}});
    resolver_answer((ResolverAnswer){{RELAYED, DIRECT}});
    coffer_reconnect(client);
    await_first_dial();
    assert_false(was_relay_dialled());
    await_ready();
}

static void an_address_that_refused_the_login_is_dialled_last(void **state) {
    (void)state;
    is_relaying = false;
    resolver_answer((ResolverAnswer){{DIRECT, RELAYED}});
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, "another secret, which is long enough too", "alice", COFFER_PLAYER,
                       time(NULL) + 600);
    char *address = alloc_printf("game.test:%u", server->port);
    coffer_connect(client, address, ticket);
    free(address);
    AWAIT(ending);
    assert_int_equal(ending, COFFER_BAD_PROOF);
    was_relay_dialled();
    connect_to(client, "game.test");
    await_first_dial();
    assert_true(was_relay_dialled());
}

static void await_failed_login(const char *host) {
    ending = COFFER_OK;
    connect_to(client, host);
    AWAIT(ending);
    assert_int_equal(ending, COFFER_UNREACHABLE);
}

static void a_look_up_that_hangs_is_retried(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{NOBODY}, .is_held = true});
    coffer_set_timeout(client, SHORT_TIMEOUT_MS);
    int64_t dialled_ms = test_now_ms();
    connect_to(client, "game.test");
    AWAIT(resolver_log().held == 1);
    int64_t held_ms = test_now_ms();
    AWAIT(ending);
    // One dead nameserver takes a whole default timeout, so a look-up gets more than that.
    assert_true(test_now_ms() - dialled_ms >= 3 * (int64_t)SHORT_TIMEOUT_MS);
    AWAIT(ending && test_now_ms() - held_ms > 1000); // until then, a dial would wait for that one
    assert_int_equal(ending, COFFER_UNREACHABLE);
    ending = COFFER_OK;
    coffer_set_timeout(client, TEST_PATIENCE_MS);
    log_in((ResolverAnswer){{DIRECT}});
    assert_int_equal(resolver_log().held, 1);
}

// Each client is destroyed while its look-up hangs.
static void dial_and_leave(const char *host) {
    CofferClient *other = coffer_create();
    connect_to(other, host);
    assert_null(coffer_poll(other));
    coffer_destroy(other);
}

static void many_dials_of_one_name_take_few_threads(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{DIRECT}, .is_held = true});
    for (int64_t started_ms = test_now_ms(); test_now_ms() - started_ms < 2200;) {
        dial_and_leave("game.test");
        test_keep_waiting(started_ms, "the time for one more look-up");
    }
    AWAIT(resolver_log().held > 0);
    assert_in_range(resolver_log().held, 1, LOOKUPS_OF_A_NAME_MAX);
}

static void many_names_take_few_threads(void **state) {
    (void)state;
    resolver_answer((ResolverAnswer){{DIRECT}, .is_held = true});
    for (int i = 0; i < 2 * LOOKUPS_MAX; i++) {
        char host[32];
        snprintf(host, sizeof host, "world%d.test", i);
        dial_and_leave(host);
    }
    coffer_set_timeout(client, SHORT_TIMEOUT_MS);
    await_failed_login("game.test");
    AWAIT(resolver_log().held >= LOOKUPS_MAX);
    assert_int_equal(resolver_log().calls, LOOKUPS_MAX);

    resolver_reset();
    ending = COFFER_OK;
    coffer_set_timeout(client, TEST_PATIENCE_MS);
    log_in((ResolverAnswer){{DIRECT}});
}

#define NAME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        NAME_TEST(numbers_are_not_looked_up),
        NAME_TEST(malformed_text_is_refused_at_once),
        NAME_TEST(a_name_may_have_an_underscore),
        NAME_TEST(a_name_that_does_not_exist_ends_the_first_login),
        NAME_TEST(a_failed_look_up_is_retried),
        NAME_TEST(polls_return_while_a_look_up_hangs),
        NAME_TEST(the_thread_takes_no_signal_and_the_game_still_does),
        NAME_TEST(a_server_that_has_moved_is_followed),
        NAME_TEST(a_late_answer_replaces_the_address_that_is_being_dialled),
        NAME_TEST(the_last_address_serves_while_the_resolver_is_down),
        NAME_TEST(each_address_has_its_turn),
        NAME_TEST(the_address_that_worked_is_dialled_first),
        NAME_TEST(an_address_that_refused_the_login_is_dialled_last),
        NAME_TEST(a_look_up_that_hangs_is_retried),
        NAME_TEST(many_dials_of_one_name_take_few_threads),
        NAME_TEST(many_names_take_few_threads),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
