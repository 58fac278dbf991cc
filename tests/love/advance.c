// Moves a server's test clock, as only the game may, which the Lua client cannot be.
// Usage: love-advance HOST:PORT SECONDS
#include "test_client.h"

static void advance(TestClient *game, int64_t seconds) {
    CofferRequest request = coffer_advance_clock(game->client, seconds);
    REQUIRE(test_client_answer(game, request)->reason == COFFER_OK);
}

int main(int count, char **arguments) {
    REQUIRE(count == 3);
    TestServer server = {0};
    slice_copy_text(slice_of(arguments[1]), server.address, sizeof server.address);
    TestClient game = test_client_log_in(&server, "clock", COFFER_GAME);
    advance(&game, strtoll(arguments[2], NULL, 10));
    advance(&game, 0); // which waits for all that is now due
    coffer_destroy(game.client);
    return EXIT_SUCCESS;
}
