#include "table.h"

int sit_down_with(void **state, const char *catalog) {
    Table *table = NEW(Table);
    table->server = test_server_create((const char *[]){
        "--dev", "--rate-limit=0", "--max-events=64", "--max-keys=4", "--catalog", catalog, NULL});
    test_server_start(table->server);
    table->game = test_client_log_in(table->server, "game", COFFER_GAME);
    table->alice = test_client_log_in(table->server, "alice", COFFER_PLAYER);
    *state = table;
    return 0;
}

int sit_down(void **state) {
    return sit_down_with(state, LAYOUTS_CATALOG);
}

int sit_down_with_loot(void **state) {
    return sit_down_with(state, IDENTITY_CATALOG);
}

int leave(void **state) {
    Table *table = *state;
    coffer_destroy(table->alice.client);
    coffer_destroy(table->game.client);
    test_server_destroy(table->server);
    free(table);
    return 0;
}

CofferReason reason_of(TestClient *asker, CofferRequest request) {
    return test_client_answer(asker, request)->reason;
}

int64_t value_of(TestClient *asker, CofferRequest request) {
    const CofferEvent *answer = test_client_answer(asker, request);
    assert_int_equal(answer->reason, COFFER_OK);
    return answer->value;
}
