// The fixture of these tests: a real server, the game and one player.
#ifndef COFFER_TABLE_H
#define COFFER_TABLE_H

#include "cmocka_all.h"
#include "test_client.h"

enum { EVENTS_MAX = 64, KEYS_MAX = 4 };

typedef struct {
    TestServer *server;
    TestClient game;
    TestClient alice;
} Table;

int sit_down_with(void **state, const char *catalog);
int sit_down(void **state);
int sit_down_with_loot(void **state);
int leave(void **state);
#define TABLE_TEST(test) cmocka_unit_test_setup_teardown(test, sit_down, leave)
#define LOOT_TEST(test) cmocka_unit_test_setup_teardown(test, sit_down_with_loot, leave)

CofferReason reason_of(TestClient *asker, CofferRequest request);
// The request must succeed.
int64_t value_of(TestClient *asker, CofferRequest request);

#endif
