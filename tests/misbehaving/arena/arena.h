// The fixture of this suite: a cofferd, and a well-behaved player who clicks over ENet all through
// the test. The teardown fails if that player was refused or lost the link, or if the server's
// memory grew beyond a bound at any time.
#ifndef COFFER_ARENA_H
#define COFFER_ARENA_H

#include "cmocka_all.h"
#include "coffer.h"
#include "raw_client.h"
#include "test_server.h"

// Of the sample catalog.
enum { WOOD = 1, SWORD = 12, MAIN_SLOTS = 50 };

typedef struct Bystander Bystander;

typedef struct {
    TestServer *server;
    RawDoor enet;
    RawDoor websocket;
    RawDoor door; // the one of those that is being tested
    Bystander *bystander;
} Arena;

// The second form gives the server one or two options, such as "--rate-limit=5".
#define ARENA_TEST(test) ARENA_TEST_WITH(test, NULL)
#define ARENA_TEST_WITH(test, ...)                                                                 \
    cmocka_unit_test_prestate_setup_teardown(test, arena_set_up, arena_tear_down,                  \
                                             ((const char *[2]){__VA_ARGS__}))

int arena_set_up(void **state);
int arena_tear_down(void **state);

// Whether TEST_TRANSPORT is "websocket", and that transport's door to a server with --web.
bool arena_tests_websocket(void);
RawDoor arena_door(const TestServer *server);

// Waits until a click that the well-behaved player makes after this call is answered.
void arena_await_service(const Arena *arena);
void arena_await_log(const Arena *arena, const char *text);

// Logged in and joined.
RawClient arena_player(const Arena *arena, const char *name);
RawClient arena_game(const Arena *arena);
// A new link for that player's session, joined too.
RawClient arena_resume(const Arena *arena, const char *name, const RawClient *earlier);
// A player's good ticket whose claims have this size.
RawTicket arena_ticket_of_size(size_t size);

// Both read to the disconnect. The first demands that no goodbye came before it, the second that
// one did.
void expect_bare_disconnect(RawClient *client, CofferReason reason);
void expect_goodbye(RawClient *client, CofferReason reason, bool final);

#endif
